#pragma once

#include "app/window/lessons/LessonRun.h"
#include "app/window/widgets/PanelColumn.h"

namespace warplens::ui {

/// The text of the present step, with its task below it.
class LessonCard : public PanelColumn {
public:
    LessonCard(LessonRun& run, int pixels, const QMargins& margins);
};

} // namespace warplens::ui
