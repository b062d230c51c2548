#pragma once

#include "core/base/Diagnostic.h"
#include "core/source/Source.h"

#include <vector>

namespace warplens {

/// The options --gpu, --block and so on, as they were typed; empty where they were not.
struct TypedOverrides {
    std::string gpu;
    std::string block;
    std::string grid;
    std::string kernel;
    std::string mode;
    std::vector<std::string> values; ///< Each is NAME=VALUE.
};

Expected<Overrides> readOverrides(const TypedOverrides& typed);

} // namespace warplens
