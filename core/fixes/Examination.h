#pragma once

#include "core/analysis/Analysis.h"

namespace warplens::fixes {

/// The whole grid if that is little work. Otherwise its ends, the worst block of each access, and some others.
std::vector<Dim3> tellingBlocks(const Kernel& kernel, const Analysis& analysis);

/// The blocks in which edits are checked address by address, and what those blocks stand for.
struct Examination {
    Examination(const Kernel& kernel, const Analysis& analysis);

    std::vector<Dim3> blocks;
    /// The shared accesses that may do what these blocks do not show: those that never run or have unknown addresses,
    /// and, unless every block is examined, those whose addresses or lanes depend on the block.
    std::vector<const Access*> unseen;
};

} // namespace warplens::fixes
