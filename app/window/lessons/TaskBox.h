#pragma once

#include "app/window/lessons/LessonRun.h"

#include <QWidget>

class QPushButton;

namespace warplens::ui {

class ProseLabel;

/// How a step's question was answered, or how far its goal has come, and then the step's conclusion.
class TaskBox : public QWidget {
public:
    TaskBox(LessonRun& run, int pixels);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void showAnswer(const lessons::Question& question);
    void showGoal(const lessons::Goal& goal);

    LessonRun& m_run;
    ProseLabel* m_heading;
    ProseLabel* m_details;
    ProseLabel* m_objection;
    ProseLabel* m_text;
    QPushButton* m_hint;
    QPushButton* m_solution;
    bool m_isSuccess = false;
};

} // namespace warplens::ui
