#pragma once

#include "core/base/Dim3.h"

#include <optional>
#include <string_view>

namespace warplens {

struct StatedLaunch {
    std::optional<Dim3> block;
    std::optional<Dim3> grid;
};

/// What a text says of its launch outside the settings: in `<<<grid, block>>>`, in a dim3 called block or threads, or
/// in words such as "256 threads per block". It is something to offer the user, and never a default.
StatedLaunch launchStatedIn(std::string_view text);

} // namespace warplens
