#pragma once

#include "core/analysis/Places.h"
#include "core/load/Kernel.h"

namespace warplens {

/// For each site, whether described data reaches its address, so that blocks are unlikely to repeat there. Sites that
/// must be run together count alike: those of one place, whose steps are numbered as one, and all the shared ones,
/// among which races are found. It is empty unless there are some of each kind, and data decides no branch.
std::vector<bool> findIrregularSites(const Kernel& kernel, const Places& places);

} // namespace warplens
