#pragma once

#include "core/analysis/Analysis.h"
#include "core/fixes/Workload.h"

namespace warplens::fixes {

/// Whether an access is to one of these shared arrays, or to one that cannot be told.
bool mayReach(const Access& access, const std::vector<int>& arrays);

/// Why the layout of these arrays must be left alone; empty if it can be changed.
std::string whyUnchangeable(const Kernel& kernel, const Analysis& analysis, const std::vector<int>& arrays);

/// Why conflicts remain even under the best layout that was found.
std::string whyConflictsRemain(const Workload& workload, const Layout& best, const Gpu& gpu);

} // namespace warplens::fixes
