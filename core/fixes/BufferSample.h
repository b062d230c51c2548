#pragma once

#include "core/fixes/Revision.h"

#include <map>
#include <set>

namespace warplens::fixes {

/// A request whose addresses count from the start of its buffer.
struct SampledRequest {
    int block = 0; ///< Among those that were run.
    int warp = 0;
    Request request;
};

/// By block and warp, and then in the order that they run.
using BufferSample = std::vector<SampledRequest>;

/// The first requests to each of these buffers in some blocks. One run serves them all.
std::map<int, BufferSample> sampleBuffers(const Original& original, const std::set<int>& buffers);

} // namespace warplens::fixes
