#pragma once

#include <array>
#include <cstdint>
#include <ranges>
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

/// Tells by its first letter and its length that a name is none of those added, which spares most look-ups that fail.
class NameFilter {
public:
    NameFilter() = default;
    explicit NameFilter(std::ranges::input_range auto&& names)
    {
        for (const std::string_view name : names)
            add(name);
    }

    void add(std::string_view name) { m_lengths[slotOf(name)] |= bitOf(name); }
    bool mayHold(std::string_view name) const { return (m_lengths[slotOf(name)] & bitOf(name)) != 0; }

private:
    static std::size_t slotOf(std::string_view name) { return name.empty() ? 0 : name[0] & 0x7F; }
    static std::uint32_t bitOf(std::string_view name) { return std::uint32_t{1} << name.size() % 32; }

    std::array<std::uint32_t, 0x80> m_lengths{};
};

template <typename T>
using NameTable = std::unordered_map<std::string_view, T, NameHash>;

using NameSet = std::unordered_set<std::string_view, NameHash>;

} // namespace warplens
