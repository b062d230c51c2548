#pragma once

#include "core/load/Kernel.h"

namespace warplens {

/// For each site, whether described data reaches its address, so that blocks are unlikely to repeat there. Races are
/// found among all the shared sites, so those count alike. It is empty unless the other sites could be run apart from
/// these: there are some of each kind, and data decides no branch.
std::vector<bool> findIrregularSites(const Kernel& kernel);

} // namespace warplens
