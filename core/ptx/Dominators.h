#pragma once

#include "core/ptx/Ordering.h"

namespace warplens::ptx {

/// Which blocks lie on every way to which.
class Dominators {
public:
    explicit Dominators(const Structure& structure);

    /// Every block dominates itself.
    bool dominates(int above, int below) const { return ancestorAt(below, m_depth[above]) == above; }
    int parentOf(int block) const { return m_parent[block]; }

private:
    int ancestorAt(int block, int depth) const;
    int commonAncestor(int first, int second) const;

    std::vector<int> m_parent;
    std::vector<int> m_depth;
    std::vector<int> m_leap; ///< A farther ancestor, chosen so that any is reached in logarithmic time.
};

} // namespace warplens::ptx
