#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace warplens::sketch {

/// What one pass over a sketch finds out too late to act on. The next pass knows it from the start.
struct Hints {
    std::set<const void*> changed;              ///< Variables that are written through a reference, by their origin.
    std::set<const void*> addressed;            ///< Variables whose address is taken.
    std::set<std::string> shared;               ///< Undeclared arrays that an instruction needs in shared memory.
    std::map<std::string, std::int64_t> values; ///< Assumed values that suit their use better than the usual guess.
    std::vector<std::int64_t> offsets; ///< Of each buffer, where they were not met in the order that they lie in.

    bool operator==(const Hints&) const = default;
};

} // namespace warplens::sketch
