#pragma once

#include "core/base/Division.h"
#include "core/base/Lanes.h"
#include "core/hardware/Gpu.h"

#include <algorithm>

namespace warplens {

struct Launch {
    const Gpu* gpu = &defaultGpu();
    Dim3 block{32, 1, 1};
    Dim3 grid;

    int threads() const { return static_cast<int>(block.count()); }
    int warps() const { return dividedUp(threads(), gpu->lanes); }
    /// The last warp of a block may be short.
    LaneMask lanesOf(int warp) const { return firstLanes(std::min(gpu->lanes, threads() - warp * gpu->lanes)); }
    /// Moves an index into the grid.
    Dim3 nearestBlock(Dim3 index) const
    {
        for (int axis = 0; axis < 3; ++axis)
            index[axis] = std::clamp<std::int64_t>(index[axis], 0, grid[axis] - 1);
        return index;
    }
};

} // namespace warplens
