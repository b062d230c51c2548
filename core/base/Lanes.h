#pragma once

#include <bit>
#include <cstdint>

namespace warplens {

constexpr int kMaxLanes = 64;

/// Bit n stands for lane n.
using LaneMask = std::uint64_t;

constexpr LaneMask laneBit(int lane)
{
    return LaneMask{1} << lane;
}

constexpr LaneMask firstLanes(int count)
{
    return count >= kMaxLanes ? ~LaneMask{0} : laneBit(count) - 1;
}

constexpr bool hasLane(LaneMask lanes, int lane)
{
    return (lanes >> lane & 1) != 0;
}

constexpr int lowestLane(LaneMask lanes)
{
    return std::countr_zero(lanes);
}

constexpr int laneCount(LaneMask lanes)
{
    return std::popcount(lanes);
}

template <typename Visit>
constexpr void forEachLane(LaneMask lanes, Visit visit)
{
    for (; lanes != 0; lanes &= lanes - 1)
        visit(lowestLane(lanes));
}

} // namespace warplens
