#pragma once

#include "app/window/lessons/LessonRun.h"

#include <QWidget>

namespace warplens::ui {

/// Stands in for the views while a step asks for a prediction.
class QuestionPage : public QWidget {
public:
    explicit QuestionPage(LessonRun& run);
};

} // namespace warplens::ui
