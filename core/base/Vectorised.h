#pragma once

#include "core/base/Lanes.h"

#include <array>

/// Promises that the next loop writes nothing that it also reads in another lane.
#if defined(__GNUC__) && !defined(__clang__)
#define WARPLENS_INDEPENDENT_LANES _Pragma("GCC ivdep")
#else
#define WARPLENS_INDEPENDENT_LANES
#endif

/// Keeps a rare or long function out of the `vectorised` work that calls it.
#ifdef __GNUC__
#define WARPLENS_APART [[gnu::noinline]]
#else
#define WARPLENS_APART
#endif

namespace warplens {

/// Loops over lanes go in groups of this many, a count that the compiler can unroll into vector code.
constexpr int kLaneGroup = 32;

#if defined(__x86_64__) && defined(__GNUC__)

namespace detail {

inline const bool kHasAvx2 = (__builtin_cpu_init(), __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"));

template <typename Work>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto withAvx2(const Work& work)
{
    // What a copy has captured stays in registers, since no store can change it.
    return Work(work)();
}

} // namespace detail

/// Runs plain loops as AVX2 code where the processor has it. `work` is compiled twice, with all that it calls.
template <typename Work>
auto vectorised(const Work& work)
{
    return detail::kHasAvx2 ? detail::withAvx2(work) : work();
}

#else

template <typename Work>
auto vectorised(const Work& work)
{
    return work();
}

#endif

/// Compilers vectorise a look-up in this table, but not `1 << lane`.
inline constexpr auto kGroupBits = [] {
    std::array<std::uint32_t, kLaneGroup> bits{};
    for (int lane = 0; lane < kLaneGroup; ++lane)
        bits[lane] = std::uint32_t{1} << lane;
    return bits;
}();

/// Calls `visit(lane)` for all `count` lanes (32 or 64).
template <typename Visit>
void forAllLanes(int count, Visit visit)
{
    for (int first = 0; first < count; first += kLaneGroup) {
        WARPLENS_INDEPENDENT_LANES
        for (int lane = 0; lane < kLaneGroup; ++lane)
            visit(first + lane);
    }
}

/// The lanes, of `count` (32 or 64), for which `holds(lane)`. The test runs for all of them and must not branch.
template <typename Test>
LaneMask lanesWhere(int count, Test holds)
{
    LaneMask lanes = 0;
    for (int first = 0; first < count; first += kLaneGroup) {
        std::uint32_t group = 0;
        for (int lane = 0; lane < kLaneGroup; ++lane)
            group |= kGroupBits[lane] & -static_cast<std::uint32_t>(holds(first + lane));
        lanes |= LaneMask{group} << first;
    }
    return lanes;
}

/// Sets `to[lane] = value(lane)` in the chosen lanes, of `count`. `value` runs for all of them and must not branch.
template <typename T, typename Value>
void assignLanes(T* to, int count, LaneMask chosen, Value value)
{
    for (int first = 0; first < count; first += kLaneGroup) {
        const auto group = static_cast<std::uint32_t>(chosen >> first);
        WARPLENS_INDEPENDENT_LANES
        for (int lane = 0; lane < kLaneGroup; ++lane) {
            const T fresh = value(first + lane);
            const T old = to[first + lane];
            to[first + lane] = (group & kGroupBits[lane]) != 0 ? fresh : old;
        }
    }
}

} // namespace warplens
