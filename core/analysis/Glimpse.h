#pragma once

#include "core/load/Kernel.h"

namespace warplens {

/// How little of a block to run for a first picture.
struct Glimpse {
    /// A block is left in its loops once its warps have each run about this many.
    std::int64_t instructions = 0;
    /// If present, it stands in for the kernel's plan, and reports the accesses of only some lines.
    std::shared_ptr<const Plan> partialPlan;
};

/// The lines that hold about `count` accesses nearest to a line, if the kernel has more than a glimpse can run.
std::optional<LineRange> linesToGlimpse(const Kernel& kernel, int line, int count);
/// One that takes about a millisecond.
Glimpse glimpseOf(const Kernel& kernel, std::optional<LineRange> excerpt);

// What an `Executor` takes, with or without a glimpse.
const Plan& planFor(const Kernel& kernel, const std::optional<Glimpse>& glimpse);
std::optional<std::int64_t> lengthOf(const std::optional<Glimpse>& glimpse);

} // namespace warplens
