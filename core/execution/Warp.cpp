#include "core/execution/Warp.h"

namespace warplens {

void Warp::schedule(Path path)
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

} // namespace warplens
