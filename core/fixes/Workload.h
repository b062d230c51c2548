#pragma once

#include "core/fixes/Layout.h"
#include "core/hardware/Gpu.h"
#include "core/hardware/Request.h"

#include <algorithm>
#include <unordered_map>

namespace warplens::fixes {

/// A request whose addresses count from the start of its array, and how often it is made.
struct WeightedRequest {
    Request request;
    std::int64_t start = 0; ///< Of the array in shared memory.
    std::int64_t weight = 0;

    /// What it becomes when its array has this layout.
    Request under(const Layout& layout) const;
};

/// The distinct requests that reach an array. Past a few thousand, new ones are left out, so memory is bounded.
class Workload {
public:
    /// Takes the `lanes` of a request to the array that begins at `start`.
    void add(const Request& request, LaneMask lanes, std::int64_t start);
    void add(const Workload& other);
    /// For an access whose addresses are not seen.
    void allowFor(int width) { m_widest = std::max(m_widest, width); }

    const std::vector<WeightedRequest>& requests() const { return m_requests; }
    /// The most bytes that one lane moves at once. A layout must keep that many whole and aligned.
    int widest() const { return m_widest; }
    /// Where the last byte that is reached ends.
    std::int64_t reach() const { return m_reach; }

    /// The same requests to an array that has this layout.
    Workload under(const Layout& layout) const;
    /// The same bytes, in requests of at most this width.
    Workload split(int width) const;
    /// Whether each lane's bytes stay together and aligned.
    bool survives(const Layout& layout) const;

private:
    std::vector<WeightedRequest> m_requests;
    std::unordered_map<std::uint64_t, std::size_t> m_byHash;
    int m_widest = 1;
    std::int64_t m_reach = 0;
};

/// Spreads every bit of a number over all bits of the result.
constexpr std::uint64_t mixed(std::uint64_t value)
{
    value = (value ^ value >> 32) * 0x9E3779B97F4A7C15;
    value = (value ^ value >> 29) * 0xBF58476D1CE4E5B9;
    return value ^ value >> 32;
}

/// An odd number for each lane, so that a sum of products tells apart which lane has which value.
inline constexpr auto kLaneKeys = [] {
    std::array<std::uint64_t, kMaxLanes> keys{};
    for (int lane = 0; lane < kMaxLanes; ++lane)
        keys[lane] = mixed(lane + 1) | 1;
    return keys;
}();

/// Of some lanes and their values.
inline std::uint64_t checksumOf(LaneMask lanes, const std::array<std::int64_t, kMaxLanes>& values)
{
    std::uint64_t sum = mixed(lanes);
    forEachLane(lanes, [&](int lane) { sum += kLaneKeys[lane] * static_cast<std::uint64_t>(values[lane]); });
    return sum;
}

} // namespace warplens::fixes
