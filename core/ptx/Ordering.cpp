#include "core/ptx/Ordering.h"

#include "core/base/Limits.h"
#include "core/source/PastLimits.h"

#include <algorithm>
#include <numeric>

namespace warplens::ptx {
namespace {

/// A depth-first search from block 0. It visits later blocks first, which keeps the order of the text where it can.
class Search {
public:
    explicit Search(const Graph& graph)
        : predecessors(graph.blocks.size()), m_entered(graph.blocks.size(), kNone), m_left(graph.blocks.size(), kNone)
    {
        // Each block on the path, with the successors that are still to be visited; those below 0 are none.
        std::vector<std::pair<int, std::pair<int, int>>> path;
        const auto enter = [&](int block) {
            m_entered[block] = static_cast<int>(preorder.size());
            preorder.push_back(block);
            path.emplace_back(block, std::minmax(graph.blocks[block].next, graph.blocks[block].otherwise));
        };
        enter(0);
        while (!path.empty()) {
            auto& [block, waiting] = path.back();
            const int successor = std::exchange(waiting.second, std::exchange(waiting.first, kNone));
            if (successor < 0) {
                m_left[block] = static_cast<int>(postorder.size());
                postorder.push_back(block);
                path.pop_back();
                continue;
            }
            predecessors[successor].push_back(block);
            if (m_entered[successor] == kNone)
                enter(successor);
        }
    }

    bool isAncestor(int above, int below) const
    {
        return m_entered[above] <= m_entered[below] && m_left[below] <= m_left[above];
    }

    std::vector<int> preorder;
    std::vector<int> postorder;
    std::vector<std::vector<int>> predecessors;

private:
    std::vector<int> m_entered;
    std::vector<int> m_left;
};

class Orderer {
public:
    explicit Orderer(Graph& graph)
        : m_graph(graph),
          m_search(graph),
          m_outermost(graph.blocks.size()),
          m_header(graph.blocks.size(), kNone),
          m_depth(graph.blocks.size()),
          m_members(graph.blocks.size())
    {
        std::ranges::iota(m_outermost, 0);
    }

    Structure run()
    {
        std::for_each(m_search.preorder.rbegin(), m_search.preorder.rend(), [this](int block) { collectLoop(block); });
        std::vector<int> topLevel;
        std::for_each(m_search.postorder.rbegin(), m_search.postorder.rend(), [&](int block) {
            const int header = m_graph.blocks[block].followsItsBranch ? loopAround(m_search.predecessors[block].front())
                                                                      : m_header[block];
            (header == kNone ? topLevel : m_members[header]).push_back(block);
        });
        for (const int block : topLevel)
            place(block);
        renumber();
        return std::move(m_structure);
    }

private:
    int loopAround(int block) const { return m_depth[block] > 0 ? block : m_header[block]; }

    int outermost(int block)
    {
        while (m_outermost[block] != block)
            block = m_outermost[block] = m_outermost[m_outermost[block]];
        return block;
    }

    /// Walks back from the jumps to `header`, if there are any. Inner loops are collapsed into their headers by now.
    void collectLoop(int header)
    {
        std::vector<int> waiting;
        std::ranges::copy_if(m_search.predecessors[header], std::back_inserter(waiting),
                             [&](int block) { return m_search.isAncestor(header, block); });
        m_depth[header] = waiting.empty() ? 0 : 1;
        while (!waiting.empty()) {
            const int block = outermost(waiting.back());
            waiting.pop_back();
            if (block == header)
                continue;
            if (!m_search.isAncestor(header, block)) {
                // A jump into the middle of the loop. The loops further out must still find it.
                m_search.predecessors[header].push_back(block);
                continue;
            }
            m_outermost[block] = m_header[block] = header;
            m_depth[header] = std::max(m_depth[header], m_depth[block] + 1);
            std::ranges::copy(m_search.predecessors[block], std::back_inserter(waiting));
        }
        if (m_depth[header] > kMaxNesting)
            refuseDepth(m_graph.blocks[header].span, "loops");
    }

    void place(int block)
    {
        const int first = static_cast<int>(m_order.size());
        m_order.push_back(block);
        for (const int member : m_members[block])
            place(member);
        if (m_depth[block] > 0)
            m_structure.loops.push_back({first, static_cast<int>(m_order.size()) - 1});
    }

    void renumber()
    {
        const int count = static_cast<int>(m_order.size());
        std::vector<int> numberOf(m_graph.blocks.size());
        for (int number = 0; number < count; ++number)
            numberOf[m_order[number]] = number;
        std::vector<Block> blocks;
        blocks.reserve(count);
        m_structure.predecessors.resize(count);
        for (int number = 0; number < count; ++number) {
            Block& block = blocks.emplace_back(std::move(m_graph.blocks[m_order[number]]));
            for (int* successor : {&block.next, &block.otherwise}) {
                if (*successor >= 0)
                    *successor = numberOf[*successor];
                if (*successor > number)
                    m_structure.predecessors[*successor].push_back(number);
            }
        }
        m_graph.blocks = std::move(blocks);

        m_structure.loopOf.assign(count, kNone);
        for (int loop = static_cast<int>(m_structure.loops.size()) - 1; loop >= 0; --loop)
            std::fill(m_structure.loopOf.begin() + m_structure.loops[loop].first,
                      m_structure.loopOf.begin() + m_structure.loops[loop].last + 1, loop);
    }

    Graph& m_graph;
    Search m_search;
    std::vector<int> m_outermost;
    std::vector<int> m_header; ///< Of the innermost loop around a block, not counting the one that it heads.
    std::vector<int> m_depth;  ///< How deep the loops nest that a block heads; 0 if it heads none.
    std::vector<std::vector<int>> m_members;
    std::vector<int> m_order;
    Structure m_structure;
};

} // namespace

void simplifyBlocks(Graph& graph)
{
    const Search search(graph);
    for (const int number : search.preorder) {
        Block& block = graph.blocks[number];
        while (block.condition.isAbsent() && block.next > 0 && block.next != number &&
               search.predecessors[block.next].size() == 1) {
            Block joined = std::exchange(graph.blocks[block.next], {});
            std::ranges::move(joined.steps, std::back_inserter(block.steps));
            joined.steps = std::move(block.steps);
            joined.forbidsUnrolling |= block.forbidsUnrolling;
            block = std::move(joined);
        }
    }
    for (const int number : search.postorder) {
        for (int* successor : {&graph.blocks[number].next, &graph.blocks[number].otherwise}) {
            const Block* target = *successor >= 0 ? &graph.blocks[*successor] : nullptr;
            if (target != nullptr && target->steps.empty() && target->condition.isAbsent() &&
                target->next == Block::kReturn)
                *successor = Block::kReturn;
        }
    }
}

Structure orderBlocks(Graph& graph)
{
    return Orderer(graph).run();
}

} // namespace warplens::ptx
