#pragma once

#include "core/analysis/Incident.h"
#include "core/analysis/Places.h"
#include "core/base/Unshared.h"

#include <map>

namespace warplens {

/// What the requests from one place to one buffer add up to.
struct Row {
    int buffer = kNone;
    Counts counts;
    Moment worstAt;
    std::int64_t worstBlock = 0; ///< The flat index of `worstAt.block`.

    /// Whether `worstAt` should move to a request of this rank; ask before adding the counts. Of equally bad requests,
    /// the one in the earliest block stays.
    bool takesWorst(std::pair<int, float> rank, std::int64_t block)
    {
        const bool isWorst =
            counts.requests == 0 || (block < worstBlock ? rank >= rankOf(counts) : rank > rankOf(counts));
        if (isWorst)
            worstBlock = block;
        return isWorst;
    }
};

struct PlaceTotals {
    UnsharedVector<Row> rows; ///< Nearly always one.
    bool isDataDependent = false;

    Row& rowFor(int buffer);
};

/// The sums over some blocks. They come out the same in whatever order blocks are added.
struct Totals {
    /// Incidents with one key are one finding: the kind, the two lines, and the buffer or operation.
    using IncidentKey = std::tuple<Finding::Kind, int, int, int>;

    Totals(const Kernel& kernel, const Places& places);

    /// Adds sums that stand for `times` blocks each.
    void add(const Totals& other, std::int64_t times);
    void note(const IncidentKey& key, const Incident& incident);

    Dim3 grid;
    std::vector<PlaceTotals> places;
    UnsharedVector<Divergence> divergence;
    UnsharedVector<Extent> extents;
    std::map<IncidentKey, Incident> incidents;
};

/// Grows an extent to hold another.
inline void widen(Extent& extent, Extent other)
{
    if (other.end <= other.begin)
        return;
    const bool isEmpty = extent.end <= extent.begin;
    extent.begin = isEmpty ? other.begin : std::min(extent.begin, other.begin);
    extent.end = isEmpty ? other.end : std::max(extent.end, other.end);
}

} // namespace warplens
