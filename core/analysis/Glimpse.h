#pragma once

#include "core/base/Limits.h"
#include "core/load/Kernel.h"

#include <stop_token>

namespace warplens {

class Executor;

/// How little of a block to run, as for a first picture.
struct Glimpse {
    /// A block is left in its loops once its warps have each run about this many.
    std::int64_t instructions = 2 * kMaxBlockInstructions;
    /// If present, it stands in for the kernel's plan, and reports only some of the accesses.
    std::shared_ptr<const Plan> excerpt;
};

/// The lines that hold about `count` accesses nearest to a line, if the kernel has more than a glimpse can run.
std::optional<LineRange> excerptAround(const Kernel& kernel, int line, int count);
/// One that takes about a millisecond.
Glimpse glimpseOf(const Kernel& kernel, std::optional<LineRange> excerpt);

const Plan& planFor(const Kernel& kernel, const std::optional<Glimpse>& glimpse);
Executor executorFor(const Kernel& kernel, const std::stop_token& stop, const std::optional<Glimpse>& glimpse = {});

} // namespace warplens
