#pragma once

#include "tests/support/Dice.h"
#include "tests/window/WindowDriver.h"

#include <QTemporaryDir>

namespace warplens::test {

/// Uses every window of the program at random, with the mouse, the keys and the menus. It seldom waits, so most of what
/// it does arrives during an analysis. It answers dialogs too, and touches no file outside a folder of its own.
class Monkey {
public:
    Monkey(WindowDriver& driver, unsigned seed);

    void act();
    /// Returns once no dialog or menu waits for an answer.
    void answerAll();

private:
    template <typename Items>
    auto anyOf(const Items& items);
    /// Of those that can be used in the window in front; null if there is none.
    template <typename Widget>
    Widget* any();
    void bringAWindowToTheFront();
    QPoint anywhereIn(QWidget& widget);
    void click(QWidget& widget);
    void press(std::initializer_list<const char*> shortcuts);
    void type(std::initializer_list<const char*> texts);

    void openText();
    void editText();
    void undo();
    void spin();
    void slide();
    void clickButton();
    void useSidePanel();
    void useGrid();
    void useTable();
    void useField();
    void useChart();
    void chooseFromMenu();
    void measure();
    void resize();

    void answer();
    void answerFileDialog(QWidget& dialog);

    ui::MainWindow& m_window;
    QPointer<QWidget> m_front;
    Dice m_dice;
    QTemporaryDir m_folder;
    int m_savedFiles = 0;
    QTimer m_dialogWatch;
};

} // namespace warplens::test
