#include "core/fixes/Examination.h"

#include "core/execution/Plan.h"
#include "core/fixes/Workload.h"
#include "core/program/Dependences.h"

#include <algorithm>
#include <set>

namespace warplens::fixes {
namespace {

constexpr std::int64_t kTellingRequests = 8192;
constexpr std::int64_t kMaxTellingBlocks = 64;
/// Where blocks differ, a launch with no more requests than this is examined whole.
constexpr std::int64_t kMaxRequestsOfWholeLaunch = 131'072;

/// About the mean, and at least 1.
std::int64_t requestsOfABlock(const Analysis& analysis)
{
    return analysis.total(Space::Shared).requests / analysis.totalBlocks +
           analysis.total(Space::Global).requests / analysis.totalBlocks + 1;
}

/// For each site, whether blockIdx can influence its addresses or the lanes that run it.
std::vector<bool> sitesThatFollowBlock(const Kernel& kernel)
{
    const Program& program = kernel.program;
    const Dependences dependences(program, kernel.plan().flow, kernel.plan().targets,
                                  Dependences::Through::ValuesAndBranches);
    Dependences::Marks marks = dependences.noMarks();
    for (const Instruction& each : program.code) {
        if (each.op == Op::BlockIndex && kernel.launch.grid[each.target] > 1)
            marks[each.result] = 1;
    }
    dependences.spreadForward(marks);
    std::vector<bool> follows(program.sites.size());
    for (int at = 0; at < std::ssize(program.code); ++at) {
        const int site = program.code[at].op == Op::Access ? program.transfers[program.code[at].target].site : kNone;
        if (site != kNone && dependences.marksOnInstruction(marks, at) != 0)
            follows[site] = true;
    }
    return follows;
}

} // namespace

std::vector<Dim3> tellingBlocks(const Kernel& kernel, const Analysis& analysis)
{
    const Dim3 grid = kernel.launch.grid;
    const std::int64_t wanted = std::min(kTellingRequests / requestsOfABlock(analysis), kMaxTellingBlocks);
    std::set<std::int64_t> numbers{0};
    if (wanted > 1)
        numbers.insert(grid.count() - 1);
    for (const Access& access : analysis.accesses)
        numbers.insert(grid.flatten(access.worstAt.block));
    for (std::int64_t each = 0; each < std::min(wanted, grid.count()); ++each)
        numbers.insert(wanted >= grid.count() ? each : static_cast<std::int64_t>(mixed(each) % grid.count()));
    std::vector<Dim3> blocks;
    blocks.reserve(numbers.size());
    for (const std::int64_t number : numbers)
        blocks.push_back(grid.indexAt(number));
    return blocks;
}

Examination::Examination(const Kernel& kernel, const Analysis& analysis) : blocks(tellingBlocks(kernel, analysis))
{
    const Dim3 grid = kernel.launch.grid;
    const std::vector<bool> followsBlock = sitesThatFollowBlock(kernel);
    const auto varies = [&](const Access& access) {
        return access.space == Space::Shared &&
               std::ranges::any_of(access.sites, [&](int site) { return followsBlock[site]; });
    };
    if (grid.count() <= kMaxRequestsOfWholeLaunch / requestsOfABlock(analysis) &&
        std::ranges::any_of(analysis.accesses, varies)) {
        blocks.clear();
        for (std::int64_t number = 0; number < grid.count(); ++number)
            blocks.push_back(grid.indexAt(number));
    }
    for (const Access& access : analysis.accesses) {
        const bool isShown = access.hasCounts() && access.counts.requests > 0;
        if (access.space == Space::Shared && (!isShown || (std::ssize(blocks) < grid.count() && varies(access))))
            unseen.push_back(&access);
    }
}

} // namespace warplens::fixes
