#pragma once

#include "core/load/Kernel.h"
#include "gpu/emit/Expression.h"
#include "gpu/emit/Names.h"

namespace warplens::matching {

/// The indices of a thread and its block, by CUDA's names and by a sketch's short ones: `tx`, `by`, `tid`.
class Indices {
public:
    Indices(const Kernel& kernel, Names& names);

    /// For a `ThreadIndex` or `BlockIndex` instruction.
    Expression of(const Instruction& instruction) const;
    /// Of the short names that the code mentions.
    std::string declarationsFor(std::string_view code) const;

private:
    static constexpr int kFlat = 3;
    static constexpr int kFirstOfBlock = 4;

    std::vector<Expression> m_indices; ///< The thread's x, y, z and flat index, then the block's x, y and z.
    bool m_isOneRow;
};

} // namespace warplens::matching
