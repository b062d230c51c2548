#include "core/ptx/Loops.h"

#include <algorithm>

namespace warplens::ptx {
namespace {

/// The code before a `break` joins the way out of the loop soon after it, or not at all.
constexpr int kFarthestJoin = 64;
constexpr std::size_t kLongestCopy = 256;

bool leadsTo(const Graph& graph, int from, int to)
{
    if (from < 0 || to < from || to - from > kFarthestJoin)
        return false;
    std::vector<bool> isReached(to - from + 1);
    isReached[0] = true;
    for (int block = from; block < to; ++block)
        for (const int successor : graph.blocks[block].successors())
            if (isReached[block - from] && successor > block && successor <= to)
                isReached[successor - from] = true;
    return isReached.back();
}

/// Where lanes go when the loop's own test fails: the other way from the block that jumps back.
std::optional<int> mainExitOf(const Graph& graph, const Loop& loop)
{
    const Block& last = graph.blocks[loop.last];
    const int other = last.next == loop.first ? last.otherwise : last.next;
    return other == Block::kReturn || other > loop.last ? std::optional(other) : std::nullopt;
}

bool isSideExit(const Graph& graph, int target, int mainExit)
{
    const Block& block = graph.blocks[target];
    const auto isBarrier = [](const Step& step) { return step.instruction.op >= Op::Barrier; };
    return block.condition.isAbsent() && block.steps.size() <= kLongestCopy &&
           std::ranges::any_of(block.steps, &Step::isAccess) && std::ranges::none_of(block.steps, isBarrier) &&
           target - mainExit <= kFarthestJoin && !leadsTo(graph, mainExit, target) &&
           (block.next == Block::kReturn || leadsTo(graph, mainExit, block.next));
}

} // namespace

void runSideExitsInLoops(Graph& graph, const Structure& structure)
{
    std::vector<std::pair<int, int Block::*>> edges;
    for (int number = 0; number < std::ssize(graph.blocks); ++number) {
        if (structure.loopOf[number] == kNone)
            continue;
        const Loop& loop = structure.loops[structure.loopOf[number]];
        const auto mainExit = mainExitOf(graph, loop);
        for (const auto way : {&Block::next, &Block::otherwise})
            if (const int target = graph.blocks[number].*way;
                mainExit && target > loop.last && isSideExit(graph, target, *mainExit))
                edges.emplace_back(number, way);
    }
    for (const auto& [number, way] : edges) {
        Block copy = graph.blocks[graph.blocks[number].*way];
        copy.followsItsBranch = true;
        graph.blocks[number].*way = static_cast<int>(graph.blocks.size());
        graph.blocks.push_back(std::move(copy));
    }
}

} // namespace warplens::ptx
