#pragma once

#include "core/base/Lanes.h"
#include "core/base/Memory.h"

#include <array>

namespace warplens {

/// One memory instruction of one warp.
struct Request {
    Space space = Space::Shared;
    Operation operation = Operation::Load;
    int width = 4;
    LaneMask active = 0; ///< For matrices, the lanes that name a row.
    /// Byte addresses; those of idle lanes mean nothing. Shared and constant ones count from the start of their space.
    /// Global ones carry their buffer in the high bits, so that buffers never meet.
    alignas(32) std::array<std::int64_t, kMaxLanes> address{};
};

} // namespace warplens
