#pragma once

#include "core/program/Program.h"

namespace warplens {

struct BasicBlock {
    int begin = 0;
    int end = 0;
    std::array<int, 2> successors{kNone, kNone};
    /// The last `End` or `Exit` block that it can reach. An edge between blocks that differ in this is an early exit.
    int destination = kNone;
    int join = kNone; ///< The immediate post-dominator, computed without the early exits.
};

/// The control flow of a program. A barrier ends a block, since other lanes run while these wait.
class Flow {
public:
    explicit Flow(const Program& program);

    const std::vector<BasicBlock>& blocks() const { return m_blocks; }
    int blockOf(int instruction) const { return m_blockOf[instruction]; }
    /// The blocks that lanes may run between the end of a block and its join.
    std::vector<int> regionAfter(int block) const;

private:
    void findBlocks(const std::vector<Instruction>& code);
    std::vector<int> findDestinations(const std::vector<Instruction>& code);
    void findJoins(const std::vector<int>& postOrder);

    std::vector<BasicBlock> m_blocks;
    std::vector<int> m_blockOf;
};

} // namespace warplens
