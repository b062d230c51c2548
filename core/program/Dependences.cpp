#include "core/program/Dependences.h"

#include "core/base/Lanes.h"

#include <numeric>

namespace warplens {

Dependences::Dependences(const Program& program, const Flow& flow, const Targets& targets, Through through)
    : m_program(program), m_flow(flow), m_nodeCount(branchesNode(static_cast<int>(flow.blocks().size())))
{
    m_edges.reserve(2 * program.code.size());
    for (int at = 0; at < std::ssize(program.code); ++at) {
        const Instruction& instruction = program.code[at];
        if (instruction.op == Op::Access) {
            connectAccess(instruction, flow.blockOf(at), targets);
        } else if (instruction.result != kNone) {
            for (const Operand input : instruction.in)
                connect(input, instruction.result);
            if (through == Through::ValuesAndBranches)
                connect(branchesNode(flow.blockOf(at)), instruction.result);
        }
    }
    if (through == Through::ValuesAndBranches)
        for (int block = 0; block < std::ssize(flow.blocks()); ++block)
            connectBranch(block);
}

inline void Dependences::connect(Operand from, int to)
{
    if (from.isRegister())
        connect(from.asRegister(), to);
}

void Dependences::connectAccess(const Instruction& instruction, int block, const Targets& targets)
{
    const Transfer& transfer = m_program.transfers[instruction.target];
    const BufferSet buffers = targets.ofTransfer(instruction.target);
    if (!isStore(transfer.operation)) {
        for (const Part& part : transfer.parts) {
            if (!part.value.isRegister())
                continue;
            const Register loaded = part.value.asRegister();
            connect(instruction.in[0], loaded);
            connect(branchesNode(block), loaded);
            forEachLane(buffers, [&](int bit) { connect(contentsNode(bit), loaded); });
        }
    }
    if (isLoad(transfer.operation))
        return;
    forEachLane(buffers, [&](int bit) {
        for (const Operand input : instruction.in)
            connect(input, contentsNode(bit));
        if (isStore(transfer.operation))
            for (const Part& part : transfer.parts)
                connect(part.value, contentsNode(bit));
        connect(branchesNode(block), contentsNode(bit));
        connect(exitsNode(block), contentsNode(bit));
    });
}

void Dependences::connectBranch(int block)
{
    const std::vector<BasicBlock>& blocks = m_flow.blocks();
    const BasicBlock& source = blocks[block];
    for (const int next : source.successors)
        if (next != kNone)
            connect(exitsNode(block), exitsNode(next));
    if (source.successors[0] == kNone || source.successors[1] == kNone)
        return;

    const Operand condition = m_program.code[source.end - 1].in[0];
    const auto decide = [&](int node) {
        connect(condition, node);
        connect(branchesNode(block), node);
    };
    for (const int side : source.successors) {
        for (int next = side; next != kNone && next != source.join; next = blocks[next].join)
            decide(branchesNode(next));
        // The lanes that take this side never come back, which decides who runs everything after the other side.
        if (blocks[side].destination != source.destination && source.join != kNone)
            decide(exitsNode(source.join));
    }
}

void Dependences::markContents(Marks& marks, BufferSet buffers, std::uint64_t mark) const
{
    forEachLane(buffers, [&](int bit) { marks[contentsNode(bit)] |= mark; });
}

std::uint64_t Dependences::marksOnContents(const Marks& marks, BufferSet buffers) const
{
    std::uint64_t found = 0;
    forEachLane(buffers, [&](int bit) { found |= marks[contentsNode(bit)]; });
    return found;
}

std::uint64_t Dependences::marksOnInstruction(const Marks& marks, int instruction) const
{
    const int block = m_flow.blockOf(instruction);
    std::uint64_t found = marks[branchesNode(block)] | marks[exitsNode(block)];
    const Instruction& code = m_program.code[instruction];
    for (int input = 0; input < (code.op == Op::Access ? 1 : 3); ++input)
        if (code.in[input].isRegister())
            found |= marks[code.in[input].asRegister()];
    return found;
}

void Dependences::spread(Marks& marks, bool isForward) const
{
    std::vector<int> open;
    for (int node = 0; node < m_nodeCount; ++node)
        if (marks[node] != 0)
            open.push_back(node);
    if (open.empty())
        return;

    // The edges, sorted by the node that they leave.
    std::vector<int> firstEdge(m_nodeCount + 1);
    for (const auto& [from, to] : m_edges)
        ++firstEdge[isForward ? from : to];
    std::partial_sum(firstEdge.begin(), firstEdge.end(), firstEdge.begin());
    std::vector<int> reached(m_edges.size());
    for (const auto& [from, to] : m_edges)
        reached[--firstEdge[isForward ? from : to]] = isForward ? to : from;

    while (!open.empty()) {
        const int node = open.back();
        open.pop_back();
        for (int edge = firstEdge[node]; edge < firstEdge[node + 1]; ++edge) {
            if ((marks[node] & ~marks[reached[edge]]) != 0) {
                marks[reached[edge]] |= marks[node];
                open.push_back(reached[edge]);
            }
        }
    }
}

} // namespace warplens
