#pragma once

#include "core/ptx/Graph.h"

namespace warplens::ptx {

/// The blocks from `first`, its header, to `last`.
struct Loop {
    int first = 0;
    int last = 0;
};

struct Structure {
    std::vector<Loop> loops;                    ///< Inner loops come before the loops around them.
    std::vector<int> loopOf;                    ///< The innermost loop of each block, or kNone.
    std::vector<std::vector<int>> predecessors; ///< Without the backward jumps.

    bool isHeader(int block) const { return loopOf[block] != kNone && loops[loopOf[block]].first == block; }
};

/// Joins blocks that always run one after the other, and turns jumps to a bare return into returns.
void simplifyBlocks(Graph& graph);

/// Renumbers the blocks so that each comes after all that lead to it and every loop is in one piece, which is the order
/// in which lanes meet again. Blocks that nothing reaches are dropped.
Structure orderBlocks(Graph& graph);

} // namespace warplens::ptx
