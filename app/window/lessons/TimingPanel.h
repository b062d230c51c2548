#pragma once

#include "app/window/lessons/LessonRun.h"
#include "app/window/widgets/Section.h"
#include "core/analysis/Sweep.h"

namespace warplens::ui {

class CostChart;

/// The recorded time of the selected access across the first slider's range, over the prediction. It shows itself in
/// steps that quote a recorded figure, if the lesson's timings cover that range.
class TimingPanel : public Section {
public:
    explicit TimingPanel(LessonRun& run);

private:
    struct Point;

    void follow();
    void showPoints(const std::vector<Point>& points, Space space);
    void markCurrent();

    LessonRun& m_run;
    QLabel* m_caption;
    CostChart* m_chart = nullptr; ///< Made when first needed, as it takes a while.
    SweepAxis m_axis;
    std::pair<std::string, int> m_subject; ///< The text at the start of the range, and the access.
    Job m_job;
};

} // namespace warplens::ui
