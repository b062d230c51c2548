#pragma once

#include "gpu/measurement/Reading.h"

namespace warplens::measuring {

/// What a request to one space took, as the mean over the launch: cycles, or picoseconds for global memory.
/// `readings` has an entry for each access. The mean is absent unless all those that make requests were timed.
std::optional<double> meanCost(const Analysis& analysis, std::span<const std::optional<Reading>> readings, Space space);

} // namespace warplens::measuring
