#pragma once

#include "app/window/model/Session.h"

#include <QMainWindow>

class QSplitter;
class QVBoxLayout;

namespace warplens::ui {

class AccessesPanel;
class Editor;
class FileCommands;
class LaunchBar;
class PanelColumn;
class Stage;
class Stepper;

/// Arranges the panels round one session. It holds no logic of theirs; features find their places through it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    enum class Menu { File, Edit, View, Go, Tools, Help, Examples };

    /// It starts with an empty text.
    explicit MainWindow(Loader loader, QWidget* parent = nullptr);

    Session& session() { return *m_session; }
    FileCommands& files() { return *m_files; }
    QMenu& menu(Menu which) { return *m_menus[which]; }
    LaunchBar& toolBar() { return *m_toolBar; }
    Editor& editor() { return *m_editor; }
    AccessesPanel& accesses() { return *m_accesses; }
    Stepper& stepper() { return *m_stepper; }
    Stage& stage() { return *m_stage; }
    /// Under the editor.
    PanelColumn& leftColumn() { return *m_leftColumn; }
    /// Beside the grids. It is hidden until it is shown.
    PanelColumn& rightColumn() { return *m_rightColumn; }
    /// Adds a strip, such as a `NoticeList`, between the verdict and the stepper.
    void addUnderVerdict(QWidget* widget);
    void addUnderStage(QWidget* widget);

    void resetLayout();

signals:
    /// With its text saved, or given up by the user.
    void closed();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void makeMenus();
    QWidget* makeTextPane();
    QWidget* makeResultPane();
    void restoreLayout();

    Session* m_session;
    FileCommands* m_files;
    std::map<Menu, QMenu*> m_menus;
    LaunchBar* m_toolBar = nullptr;
    Editor* m_editor = nullptr;
    AccessesPanel* m_accesses = nullptr;
    Stepper* m_stepper = nullptr;
    Stage* m_stage = nullptr;
    PanelColumn* m_leftColumn = nullptr;
    PanelColumn* m_rightColumn = nullptr;
    QVBoxLayout* m_heading = nullptr;
    QVBoxLayout* m_grids = nullptr;
    QSplitter* m_panes = nullptr;
    QSplitter* m_textPane = nullptr;
};

} // namespace warplens::ui
