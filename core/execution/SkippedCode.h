#pragma once

#include "core/execution/Plan.h"

namespace warplens {

/// What lanes pass over when they branch on an unknown value and go straight to the join.
struct SkippedCode {
    std::vector<const Step*> accesses;
    std::vector<Slot> written;
    int join = kNone; ///< The step; kNone if they never come back.
    bool hasExit = false;
    bool hasBarrier = false;
    bool hasWarpBarrier = false;
};

SkippedCode findSkippedCode(const Program& program, const Plan& plan, const Step& branch);

} // namespace warplens
