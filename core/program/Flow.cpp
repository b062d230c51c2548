#include "core/program/Flow.h"

#include <set>

namespace warplens {
namespace {

bool finishes(Op op)
{
    return op == Op::Exit || op == Op::End;
}

bool jumps(Op op)
{
    return op == Op::Jump || op == Op::Branch;
}

} // namespace

Flow::Flow(const Program& program)
{
    findBlocks(program.code);
    findJoins(findDestinations(program.code));
}

void Flow::findBlocks(const std::vector<Instruction>& code)
{
    const auto size = static_cast<int>(code.size());
    std::vector<bool> startsBlock(size + 1);
    startsBlock[0] = true;
    for (int at = 0; at < size; ++at) {
        const Op op = code[at].op;
        if (jumps(op))
            startsBlock[code[at].target] = true;
        if (jumps(op) || finishes(op) || op == Op::Barrier)
            startsBlock[at + 1] = true;
    }
    m_blockOf.resize(size);
    for (int at = 0; at < size; ++at) {
        if (startsBlock[at])
            m_blocks.push_back({.begin = at});
        m_blocks.back().end = at + 1;
        m_blockOf[at] = static_cast<int>(m_blocks.size()) - 1;
    }
    for (BasicBlock& block : m_blocks) {
        const Instruction& last = code[block.end - 1];
        const bool isDecided = last.op == Op::Branch && last.in[0].isConstant();
        const bool alwaysJumps = last.op == Op::Jump || (isDecided && last.in[0].bits == 0);
        if (!finishes(last.op) && !alwaysJumps)
            block.successors[0] = m_blockOf[block.end];
        if (alwaysJumps || (last.op == Op::Branch && !isDecided))
            block.successors[1] = m_blockOf[last.target];
    }
}

/// Walks backwards from each finishing block, the last one first, and returns the blocks in post-order.
std::vector<int> Flow::findDestinations(const std::vector<Instruction>& code)
{
    const auto count = static_cast<int>(m_blocks.size());
    std::vector<std::vector<int>> unvisitedPredecessors(count);
    for (int block = 0; block < count; ++block)
        for (const int successor : m_blocks[block].successors)
            if (successor != kNone)
                unvisitedPredecessors[successor].push_back(block);

    std::vector<int> postOrder;
    std::vector<int> path;
    for (int destination = count - 1; destination >= 0; --destination) {
        if (!finishes(code[m_blocks[destination].end - 1].op))
            continue;
        m_blocks[destination].destination = destination;
        for (path.push_back(destination); !path.empty();) {
            std::vector<int>& waiting = unvisitedPredecessors[path.back()];
            if (waiting.empty()) {
                postOrder.push_back(path.back());
                path.pop_back();
                continue;
            }
            if (m_blocks[waiting.back()].destination == kNone) {
                m_blocks[waiting.back()].destination = destination;
                path.push_back(waiting.back());
            }
            waiting.pop_back();
        }
    }
    return postOrder;
}

/// The iterative dominator algorithm of Cooper, Harvey and Kennedy, on the reversed graph.
void Flow::findJoins(const std::vector<int>& postOrder)
{
    std::vector<int> rank(m_blocks.size());
    for (int place = 0; place < std::ssize(postOrder); ++place)
        rank[postOrder[place]] = place;
    const auto commonJoin = [&](int a, int b) {
        while (a != b) {
            int& lower = rank[a] < rank[b] ? a : b;
            lower = m_blocks[lower].join;
        }
        return a;
    };

    for (bool changed = true; changed;) {
        changed = false;
        for (auto place = std::ssize(postOrder) - 1; place >= 0; --place) {
            BasicBlock& block = m_blocks[postOrder[place]];
            int join = kNone;
            for (const int next : block.successors) {
                const bool counts = next != kNone && m_blocks[next].destination == block.destination &&
                                    (next == block.destination || m_blocks[next].join != kNone);
                if (counts)
                    join = join == kNone ? next : commonJoin(join, next);
            }
            changed |= join != block.join;
            block.join = join;
        }
    }
}

std::vector<int> Flow::regionAfter(int block) const
{
    std::set<int> region;
    for (std::vector<int> open{block}; !open.empty();) {
        const BasicBlock& current = m_blocks[open.back()];
        open.pop_back();
        for (const int next : current.successors)
            if (next != kNone && next != m_blocks[block].join && region.insert(next).second)
                open.push_back(next);
    }
    return {region.begin(), region.end()};
}

} // namespace warplens
