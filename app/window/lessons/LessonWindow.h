#pragma once

#include "app/window/lessons/LessonRun.h"

#include <QMainWindow>

class QPushButton;

namespace warplens::ui {

class LessonPage;
class MainWindow;

/// A lesson in a window of its own, which leaves the user's document as it is. It deletes itself when it is closed.
class LessonWindow : public QMainWindow {
    Q_OBJECT

public:
    LessonWindow(LessonFile file, MainWindow& mainWindow);

    LessonRun& run() { return *m_run; }

private:
    void start(LessonFile file, int step = 0);
    void open(const QString& path, int step = 0);
    void makeMenus();
    QWidget* makeFooter();
    void showButtons();
    void goOn();
    QString nextLesson() const;
    void copyToMainWindow();

    MainWindow& m_mainWindow;
    LessonRun* m_run = nullptr;
    LessonPage* m_page = nullptr;
    QPushButton* m_back = nullptr;
    QPushButton* m_reset = nullptr;
    QPushButton* m_next = nullptr;
};

/// Shows a lesson, in place of any other, or says what is wrong with its file. Returns null in that case.
LessonWindow* openLesson(MainWindow& window, const QString& path);

/// Lets the window open `.warplesson` files.
void addLessons(MainWindow& window);

} // namespace warplens::ui
