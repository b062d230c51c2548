#pragma once

#include "core/fixes/Workload.h"
#include "core/program/Program.h"

#include <stop_token>

namespace warplens::fixes {

/// A layout, and what it is expected to give. Only analysing the rewritten text proves that.
struct Candidate {
    Layout layout;
    std::int64_t conflicts = 0; ///< In the requests of the workload.
    std::int64_t extraBytes = 0;
};

/// Searches over all the requests to an array together. Every candidate is one-to-one, keeps each lane's bytes whole
/// and aligned, and takes at most `room` more bytes.
///
/// The result is the best of each kind that removes conflicts: fewest conflicts first, then least memory, then the
/// simplest. It is incomplete after a stop.
std::vector<Candidate> searchLayouts(const Workload& workload, const Buffer& array, const Gpu& gpu, std::int64_t room,
                                     const std::stop_token& stop);

/// The array as a layout's rule sees it.
Buffer withoutPadding(Buffer array, const Layout& layout);

/// Orders layouts of the same cost.
int complexityOf(const Layout& layout);

} // namespace warplens::fixes
