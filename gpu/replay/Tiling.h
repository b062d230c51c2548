#pragma once

#include "gpu/measurement/Pattern.h"

namespace warplens::measuring {

/// How a global request is repeated across a buffer. Repeating it in one place would time nothing but L1.
struct Tiling {
    int period = 0; ///< Bytes from one copy to the next: a whole number of lines.
    int lines = 0;  ///< How many new lines each copy touches.
};

/// A request over consecutive lines is followed by a copy that starts where it ends, as the next warp's would. Copies
/// of any other request are interleaved as closely as they can be without two sharing a line.
Tiling tilingOf(const Pattern& pattern);

} // namespace warplens::measuring
