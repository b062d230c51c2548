#pragma once

#include "core/hardware/Gpu.h"
#include "core/hardware/Request.h"

namespace warplens {

/// What one request costs. docs/hardware.md defines the figures; those of another space are 0.
struct Cost {
    int transactions = 0;
    int ideal = 0;
    int conflicts = 0;
    int worst = 0;
    int cycles = 0; ///< How long a shared or constant request occupies the SM.
    int lines = 0;
    int bytesUsed = 0;
    int bytesMoved = 0;
    /// The colour, from 1 up: the depth (constant memory: the passes), or bytes moved over bytes asked for.
    float severity = 1;
    /// Which of two requests is worse: the depth beyond 1, or the bytes moved beyond those asked for. By severity
    /// alone, a few lanes at the edge of an array would outrank the full warps that waste far more.
    int excess = 0;

    bool operator==(const Cost&) const = default;
};

Cost costOf(const Request& request, const Gpu& gpu);

/// Moving every address of a request by a multiple of this many bytes cannot change its cost.
int costPeriod(const Gpu& gpu, Space space);

} // namespace warplens
