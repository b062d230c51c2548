#pragma once

#include "core/analysis/Sweep.h"
#include "core/report/Terminal.h"

namespace warplens {

/// What a GPU gave at each point of a sweep. Means are over the requests of the launch.
struct MeasuredSweep {
    struct Point {
        std::optional<double> sharedCycles;
        std::optional<double> globalPicoseconds;
        std::optional<double> kernelMicroseconds;
        std::string refusal;
    };

    std::string device;
    std::string remark; ///< What to know when comparing them with the predictions.
    std::vector<Point> points;
};

void printSweep(Page& page, const Kernel& kernel, const Sweep& sweep, const std::optional<MeasuredSweep>& measured);

std::string sweepJson(const Kernel& kernel, const Sweep& sweep, const std::optional<MeasuredSweep>& measured);

} // namespace warplens
