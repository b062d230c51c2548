#pragma once

#include "core/base/Lanes.h"

#include <array>
#include <cstring>

namespace warplens {

/// For each lane, where its scalar is kept.
using LaneCells = std::array<std::uint8_t*, kMaxLanes>;

/// Calls `visit` with an unsigned integer of 1, 2, 4 or 8 bytes.
template <typename Visit>
void withSize(int size, Visit visit)
{
    switch (size) {
    case 1: return visit(std::uint8_t{});
    case 2: return visit(std::uint16_t{});
    case 4: return visit(std::uint32_t{});
    default: return visit(std::uint64_t{});
    }
}

template <typename T>
T loadFrom(const std::uint8_t* bytes)
{
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// Lane by lane, replaces a scalar with `next(scalar, lane)`. It returns whether any has changed.
template <typename T, typename Next>
bool updateCells(const LaneCells& cells, LaneMask lanes, Next next)
{
    T differences = 0;
    forEachLane(lanes, [&](int lane) {
        const T old = loadFrom<T>(cells[lane]);
        const auto fresh = static_cast<T>(next(old, lane));
        differences |= old ^ fresh;
        std::memcpy(cells[lane], &fresh, sizeof fresh);
    });
    return differences != 0;
}

} // namespace warplens
