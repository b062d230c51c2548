#pragma once

#include "app/window/completion/Suggestions.h"

#include <QTimer>

class QListWidget;
class QKeyEvent;
class QPlainTextEdit;

namespace warplens::ui {

class MainWindow;

/// A list of words under the editor's caret. It never takes the keyboard, and changes the text only when asked to:
/// Return stays a new line unless the user has opened the list or moved in it.
class Completer : public QObject {
public:
    explicit Completer(QPlainTextEdit& editor);

    /// Opens the list wherever there is anything to offer.
    void ask();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool takesKey(const QKeyEvent& event);
    Suggestions suggestions() const;
    void refresh();
    void showList();
    void accept();
    void close();
    bool isOpen() const;

    QPlainTextEdit& m_editor;
    QListWidget* m_list = nullptr; ///< Made when first needed.
    Suggestions m_shown;
    bool m_isWanted = false;
    QTimer m_delay;
};

void addCompletion(MainWindow& window);

} // namespace warplens::ui
