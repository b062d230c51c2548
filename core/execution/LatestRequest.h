#pragma once

#include "core/hardware/Cost.h"

#include <new>

namespace warplens {

/// The latest request of one access. The next is often the same but for an offset that cannot change its cost.
struct LatestRequest {
    Request request;
    std::int64_t lowest = 0; ///< Of the active lanes' offsets in their buffers.
    std::int64_t highest = 0;
    bool hasCost = false;
    Cost cost;

    const Cost& costOn(const Gpu& gpu)
    {
        // In place, since copying fields that were only just stored would stall the processor.
        if (!hasCost)
            new (&cost) Cost(costOf(request, gpu));
        hasCost = true;
        return cost;
    }
};

} // namespace warplens
