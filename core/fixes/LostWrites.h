#pragma once

#include "core/analysis/Analysis.h"

namespace warplens::fixes {

/// A store through a swizzled index that puts two values in one place, so that the first is never read.
struct LostWrite {
    int array = kNone;
    Span span;
    std::string message;
};

/// Runs the first block. It reports each store once.
Expected<std::vector<LostWrite>> findLostWrites(const Kernel& kernel, const std::stop_token& stop = {});

} // namespace warplens::fixes
