#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace warplens {

/// FNV-1a. On names of a few letters it is several times quicker than std::hash, and it is the same on every machine.
struct NameHash {
    constexpr std::uint32_t operator()(std::string_view name) const noexcept
    {
        std::uint32_t hash = 2166136261U;
        for (const char letter : name)
            hash = (hash ^ static_cast<std::uint8_t>(letter)) * 16777619U;
        return hash;
    }
};

template <typename T>
using NameTable = std::unordered_map<std::string_view, T, NameHash>;

using NameSet = std::unordered_set<std::string_view, NameHash>;

} // namespace warplens
