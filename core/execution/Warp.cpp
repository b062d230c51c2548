#include "core/execution/Warp.h"

#include "core/base/Vectorised.h"

namespace warplens {

WARPLENS_APART void Warp::schedule(Path path)
{
    if (path.lanes == 0)
        return;
    auto place = runnable.end();
    while (place != runnable.begin() && std::prev(place)->step <= path.step)
        --place;
    if (place != runnable.end() && place->step == path.step)
        place->lanes |= path.lanes;
    else
        runnable.insert(place, path);
}

void Warp::describe(BlockState& state) const
{
    const auto add = [&state](auto... words) { state.insert(state.end(), {static_cast<std::uint64_t>(words)...}); };
    add(ended, uncertain, runnable.size(), waiting.size());
    for (const Path& path : runnable)
        add(path.step, path.lanes);
    for (const WaitingPath& path : waiting)
        add(path.next.step, path.next.lanes, path.barrier, path.number, path.threads);
    if (!runnable.empty() || !waiting.empty())
        registers->describe(state);
}

} // namespace warplens
