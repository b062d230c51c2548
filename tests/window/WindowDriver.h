#pragma once

#include "app/window/MainWindow.h"
#include "app/window/views/GridView.h"

#include <QMessageBox>
#include <QPushButton>
#include <QTest>

namespace warplens::test {

/// The real window, used through its controls' names. Every action waits until the analysis has settled. A control
/// that is missing or hidden throws, which fails the test.
class WindowDriver {
public:
    explicit WindowDriver(const QString& text = {}, Loader loader = {}, QSize size = {1440, 900});

    ui::MainWindow& window() { return m_window; }
    ui::Session& session() { return m_window.session(); }
    QString text();
    void settle();

    /// The visible widget of that name; a button's name is its text.
    template <typename Widget = QWidget>
    Widget& find(const QString& name)
    {
        for (Widget* widget : m_window.findChildren<Widget*>(name)) {
            if (widget->isVisible())
                return *widget;
        }
        throw std::runtime_error("nothing visible is called " + name.toStdString());
    }
    bool shows(const QString& name);

    void click(const QString& name);
    void click(QWidget& widget, QPoint position);
    void clickCell(ui::GridView& view, QPoint cell);
    void hoverCell(ui::GridView& view, QPoint cell);
    /// Replaces what a field or a number box holds, and presses Return.
    void enter(const QString& name, const QString& text);
    /// Drags a slider by its handle, one value at a time.
    void drag(const QString& name, int steps);
    /// Presses keys such as "Ctrl+Z" in the widget that has the focus.
    void press(const QString& keys);
    void type(const QString& text);
    void paste(const QString& text);
    /// Triggers the menu entry with this text, less its ampersand.
    void choose(const QString& entry);

    /// Each deals with the next modal dialog that no earlier call deals with.
    void answerNext(QMessageBox::StandardButton button);
    void nameNextFile(const QString& path);
    /// The text of the last message box that was answered.
    const QString& lastQuestion() const { return m_lastQuestion; }

    /// The text of a label: "Verdict", "Reason", "Basis", "Summary" or "Loop values".
    QString label(const QString& name);
    /// The pill beside the verdict.
    QString badge();
    /// The pill beside a line in the editor; empty if there is none.
    QString badgeOn(int line);
    /// What the findings and the branches say.
    QString remarks();
    QString toolTip();
    /// The texts of a view's cells, row by row; only those that are marked, if so asked.
    static QStringList cellTexts(const ui::GridView& view, bool onlyMarked = false);

private:
    void dealWithDialog();

    ui::MainWindow m_window;
    QList<std::function<void(QWidget&)>> m_answers;
    QTimer m_dialogWatch;
    QString m_lastQuestion;
};

} // namespace warplens::test
