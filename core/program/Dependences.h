#pragma once

#include "core/program/Flow.h"
#include "core/program/Targets.h"

namespace warplens {

/// What can influence what, whatever the run. Its nodes are the registers, the contents of the buffers, and the choice
/// of lanes that run each basic block. Up to 64 questions are asked at once, as bits of a mark on each node.
class Dependences {
public:
    using Marks = std::vector<std::uint64_t>;
    enum class Through { Values, ValuesAndBranches };

    Dependences(const Program& program, const Flow& flow, const Targets& targets, Through through);

    /// Indexed by register, and beyond the registers by the other nodes.
    Marks noMarks() const { return Marks(m_nodeCount); }
    void markContents(Marks& marks, BufferSet buffers, std::uint64_t mark) const;
    std::uint64_t marksOnContents(const Marks& marks, BufferSet buffers) const;

    /// Passes each mark on to all that its node influences.
    void spreadForward(Marks& marks) const { spread(marks, true); }
    /// Passes each mark back to all that influences its node.
    void spreadBackward(Marks& marks) const { spread(marks, false); }

    /// The marks on which lanes run an instruction and on its inputs; of an access, only the address counts.
    std::uint64_t marksOnInstruction(const Marks& marks, int instruction) const;

private:
    int contentsNode(int bit) const { return m_program.registerCount + bit; }
    int branchesNode(int block) const { return contentsNode(64) + 2 * block; }
    int exitsNode(int block) const { return branchesNode(block) + 1; }

    void connect(int from, int to) { m_edges.emplace_back(from, to); }
    void connect(Operand from, int to);
    void connectAccess(const Instruction& instruction, int block, const Targets& targets);
    void connectBranch(int block);
    void spread(Marks& marks, bool isForward) const;

    const Program& m_program;
    const Flow& m_flow;
    int m_nodeCount;
    std::vector<std::pair<int, int>> m_edges;
};

} // namespace warplens
