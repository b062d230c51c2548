#pragma once

#include "core/program/Program.h"

namespace warplens {

/// Groups the sites that stand for one access in the text, such as the copies of an inlined function.
struct Places {
    explicit Places(const Program& program);

    std::vector<int> ofSite;
    std::vector<std::vector<int>> sites; ///< For each place. Places are in order of line, then of their first site.
};

} // namespace warplens
