#pragma once

#include "core/analysis/Analysis.h"

namespace warplens {

/// Findings for the features that the chosen GPU lacks.
std::vector<Finding> findUnsupported(const Kernel& kernel, std::span<const Access> accesses);

} // namespace warplens
