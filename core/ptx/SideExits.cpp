#include "core/ptx/Loops.h"

#include <algorithm>

namespace warplens::ptx {
namespace {

// The code before a `break` is short, and soon joins the other ways out of the loop.
constexpr int kFarthestJoin = 64;
constexpr std::size_t kLongestCopy = 256;
constexpr std::size_t kMostExits = 16;

bool leadsTo(const Graph& graph, int from, int to)
{
    if (to < from || to - from > kFarthestJoin)
        return false;
    std::vector<bool> isReached(to - from + 1);
    isReached[0] = true;
    for (int block = from; block < to; ++block)
        for (const int successor : {graph.blocks[block].next, graph.blocks[block].otherwise})
            if (isReached[block - from] && successor > block && successor <= to)
                isReached[successor - from] = true;
    return isReached.back();
}

/// Whether lanes that leave for `other` pass `target` by, and meet those from there just after it.
bool isPassedBy(const Graph& graph, int target, int other)
{
    const Block& block = graph.blocks[target];
    const auto isBarrier = [](const Step& step) { return step.instruction.op >= Op::Barrier; };
    return block.condition.isAbsent() && block.steps.size() <= kLongestCopy &&
           std::ranges::any_of(block.steps, &Step::isAccess) && std::ranges::none_of(block.steps, isBarrier) &&
           !leadsTo(graph, other, target) && leadsTo(graph, other, block.next);
}

struct Exit {
    int block = 0;
    int Block::* way = nullptr;
    int target = 0;
};

} // namespace

void runSideExitsInLoops(Graph& graph, const Structure& structure)
{
    std::vector<std::vector<Exit>> exitsOf(structure.loops.size());
    for (int number = 0; number < std::ssize(graph.blocks); ++number)
        for (const auto way : {&Block::next, &Block::otherwise})
            if (const int loop = structure.loopOf[number];
                loop != kNone && graph.blocks[number].*way > structure.loops[loop].last)
                exitsOf[loop].push_back({number, way, graph.blocks[number].*way});

    std::vector<Exit> sideExits;
    for (const std::vector<Exit>& exits : exitsOf)
        if (exits.size() <= kMostExits)
            std::ranges::copy_if(exits, std::back_inserter(sideExits), [&](const Exit& exit) {
                return std::ranges::any_of(
                    exits, [&](const Exit& other) { return isPassedBy(graph, exit.target, other.target); });
            });
    for (const Exit& exit : sideExits) {
        Block copy = graph.blocks[exit.target];
        copy.followsItsBranch = true;
        graph.blocks[exit.block].*exit.way = static_cast<int>(graph.blocks.size());
        graph.blocks.push_back(std::move(copy));
    }
}

} // namespace warplens::ptx
