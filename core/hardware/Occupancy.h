#pragma once

#include "core/hardware/Gpu.h"

#include <optional>

namespace warplens {

struct Occupancy {
    int blocks = 0; ///< That fit on one SM.
    int warps = 0;
    int maxWarps = 1;
    /// Which of "warps", "blocks", "shared memory" and "registers" allow no further block.
    std::vector<std::string> limitedBy;
    bool countsRegisters = false; ///< If not, the figures are an upper bound.

    double fraction() const { return static_cast<double>(warps) / maxWarps; }
};

/// Absent for GPUs whose occupancy is not modelled.
std::optional<Occupancy> occupancyOf(const Gpu& gpu, int threads, std::int64_t sharedBytes,
                                     std::optional<int> registers = {});

/// "100%", "at most 50%, limited by shared memory"
std::string describe(const Occupancy& occupancy);

} // namespace warplens
