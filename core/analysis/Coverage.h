#pragma once

#include "core/analysis/Totals.h"

namespace warplens {

struct Coverage {
    Totals totals;
    std::int64_t blocks = 0; ///< How many the totals stand for.
    bool isCutShort = false;
};

/// Runs the blocks that the options ask for, on all cores. A block that provably stands for others is run once.
Expected<Coverage> coverGrid(const Kernel& kernel, const Places& places, const AnalysisOptions& options);

} // namespace warplens
