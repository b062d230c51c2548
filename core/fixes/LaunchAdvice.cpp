#include "core/base/Wording.h"
#include "core/execution/Executor.h"
#include "core/fixes/AdviceSources.h"
#include "core/fixes/Patch.h"
#include "core/fixes/Workload.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_invoke.h>

#include <numeric>

namespace warplens::fixes {
namespace {

constexpr std::int64_t kScreeningBlocks = 4;

/// Another way to deal the same threads out to blocks.
struct Arrangement {
    bool swapsAxes = false;
    Dim3 block;
    Dim3 grid;
};

/// A checksum of each thread's accesses in their order, summed so that it does not matter which thread makes them.
class WorkObserver : public Observer {
public:
    explicit WorkObserver(const Launch& launch) : m_lanes(launch.gpu->lanes), m_threads(launch.threads()) {}

    void onRequest(const RequestEvent& event) override
    {
        forEachLane(event.request.active, [&](int lane) {
            std::uint64_t& work = m_threads[event.warp * m_lanes + lane];
            work = mixed(work + event.request.address[lane] * 2 + 1);
        });
    }

    std::uint64_t finishBlock()
    {
        const std::uint64_t sum = std::reduce(m_threads.begin(), m_threads.end());
        std::ranges::fill(m_threads, 0);
        return sum;
    }

private:
    int m_lanes;
    std::vector<std::uint64_t> m_threads;
};

Dim3 swapped(Dim3 shape)
{
    return {shape.y, shape.x, shape.z};
}

bool lanesCooperate(const Program& program)
{
    return std::ranges::any_of(program.code, [](const Instruction& each) {
        return (each.op >= Op::Shuffle && each.op <= Op::Reduce) || each.op == Op::WarpBarrier;
    });
}

void swapAxesInText(Patch& patch, const Code& code)
{
    const auto isDeclared = [&](std::string_view name) {
        return std::ranges::any_of(code.declarationsOf(name), [&](int token) { return code.main().contains(token); });
    };
    for (int token = 0; token < code.all().end; ++token) {
        const bool isAxis = code.isOneOf(token, {"x", "y"}) && code[token - 1].is(".") &&
                            code.isOneOf(token - 2, {"threadIdx", "blockIdx", "blockDim", "gridDim"});
        if (isAxis || (code.isOneOf(token, {"tx", "ty", "bx", "by"}) && !isDeclared(code[token].text))) {
            std::string name(code[token].text);
            name.back() = name.back() == 'x' ? 'y' : 'x';
            patch.replace(code, {token, token + 1}, name);
        }
    }
}

class LaunchAdviser {
public:
    LaunchAdviser(const Original& original, const Code& code) : m_original(original), m_code(code) {}

    std::optional<Advice> best(bool swapsAxes) const
    {
        const std::vector<Arrangement> all = arrangements(swapsAxes);
        std::vector<std::int64_t> costs(all.size());
        tbb::parallel_for(std::size_t{0}, all.size(), [&](std::size_t index) { costs[index] = glanceAt(all[index]); });
        // Comparing the work takes longest, so only a winner gets that far.
        while (const std::optional<std::size_t> winner = cheapest(costs)) {
            if (keepsWork(all[*winner]))
                return adviceFor(all[*winner]);
            costs[*winner] = kRuledOut;
        }
        return std::nullopt;
    }

private:
    static constexpr std::int64_t kRuledOut = INT64_MAX;

    /// The launch's global transactions, as a few blocks suggest.
    std::int64_t glanceAt(const Arrangement& arrangement) const
    {
        const AnalysisOptions options{.sample = kScreeningBlocks,
                                      .checksMemory = false,
                                      .provesEquivalence = false,
                                      .stop = m_original.options.stop};
        const Expected<Analysis> glance =
            load(arrangement).and_then([&](const Kernel& kernel) { return analyze(kernel, options); });
        return glance ? glance->total(Space::Global).transactions : kRuledOut;
    }

    /// A later one is a greater change, so it must be clearly cheaper.
    std::optional<std::size_t> cheapest(const std::vector<std::int64_t>& costs) const
    {
        std::optional<std::size_t> winner;
        std::int64_t least = m_original.analysis.total(Space::Global).transactions;
        for (std::size_t index = 0; index < costs.size(); ++index) {
            if (isWorthwhile(least, costs[index])) {
                winner = index;
                least = costs[index];
            }
        }
        return winner;
    }

    /// The shapes that cover the same threads, the least change first.
    std::vector<Arrangement> arrangements(bool swapsAxes) const
    {
        const Launch& launch = m_original.kernel.launch;
        const Dim3 block = swapsAxes ? swapped(launch.block) : launch.block;
        const Dim3 grid = swapsAxes ? swapped(launch.grid) : launch.grid;
        std::vector<Arrangement> result;
        if (swapsAxes)
            result.push_back({true, block, grid});
        if (m_original.analysis.sharedBytes > 0)
            return result;
        for (const std::int64_t x : {32, 16, 8, 4, 64}) {
            const std::int64_t y = block.x * block.y / x;
            if (x != block.x && x * y == block.x * block.y && block.x * grid.x % x == 0 && block.y * grid.y % y == 0)
                result.push_back({swapsAxes, {x, y, block.z}, {block.x * grid.x / x, block.y * grid.y / y, grid.z}});
        }
        return result;
    }

    std::vector<TextEdit> editsFor(const Arrangement& arrangement) const
    {
        const Launch& launch = m_original.kernel.launch;
        Patch patch;
        if (arrangement.swapsAxes)
            swapAxesInText(patch, m_code);
        if (arrangement.block != launch.block)
            patch.add(editSetting(m_code.text(), "block", shapeSetting(arrangement.block)));
        if (arrangement.grid != launch.grid)
            patch.add(editSetting(m_code.text(), "grid", shapeSetting(arrangement.grid)));
        return patch.edits().value_or(std::vector<TextEdit>());
    }

    Expected<Kernel> load(const Arrangement& arrangement) const
    {
        Source source = editedSource(m_original.kernel.source, editsFor(arrangement));
        source.overrides.block = arrangement.block;
        source.overrides.grid = arrangement.grid;
        return m_original.load(source);
    }

    /// The same corner of the grid before and after, two blocks across or more in both shapes.
    std::pair<Arrangement, Arrangement> cornersFor(Arrangement after) const
    {
        const Launch& launch = m_original.kernel.launch;
        Arrangement before{false, launch.block, launch.grid};
        for (int axis = 0; axis < 3; ++axis) {
            const int other = after.swapsAxes && axis < 2 ? 1 - axis : axis;
            const std::int64_t threads =
                std::min(2 * std::lcm(before.block[axis], after.block[other]), before.block[axis] * before.grid[axis]);
            before.grid[axis] = threads / before.block[axis];
            after.grid[other] = threads / after.block[other];
        }
        return {before, after};
    }

    bool keepsWork(const Arrangement& arrangement) const
    {
        const std::pair corners = cornersFor(arrangement);
        std::optional<std::uint64_t> before;
        std::optional<std::uint64_t> after;
        tbb::parallel_invoke([&] { before = workOf(corners.first); }, [&] { after = workOf(corners.second); });
        return before && before == after;
    }

    std::optional<std::uint64_t> workOf(const Arrangement& arrangement) const
    {
        const Expected<Kernel> kernel = load(arrangement);
        if (!kernel)
            return std::nullopt;
        WorkObserver observer(kernel->launch);
        Executor executor(kernel->program, kernel->plan(), kernel->launch, m_original.options.stop);
        std::uint64_t work = 0;
        for (std::int64_t block = 0; block < arrangement.grid.count(); ++block) {
            if (!executor.run(arrangement.grid.indexAt(block), observer))
                return std::nullopt;
            work += observer.finishBlock();
        }
        return work;
    }

    std::optional<Advice> adviceFor(const Arrangement& arrangement) const
    {
        Expected<Kernel> kernel = load(arrangement);
        auto revision = kernel ? analyzeRevision(m_original, editsFor(arrangement), std::move(*kernel)) : std::nullopt;
        if (!revision)
            return std::nullopt;
        const std::string launch = fmt::format("blocks of {} threads in a grid of {}", shapeText(arrangement.block),
                                               shapeText(arrangement.grid));
        Advice advice{.kind = "block-shape",
                      .title = fmt::format("Use {} blocks", shapeText(arrangement.block)),
                      .description = fmt::format("Launch {}, so that a warp covers longer runs of memory.", launch),
                      .before = m_original.analysis.total(Space::Global).transactions,
                      .after = revision->analysis->total(Space::Global).transactions,
                      .revision = std::move(revision)};
        if (arrangement.swapsAxes) {
            advice.kind = "swap-xy";
            advice.title = "Swap x and y";
            advice.description = fmt::format(
                "Swap the roles of x and y, so that neighbouring lanes take neighbouring elements, and launch {}.",
                launch);
        }
        if (cornersFor(arrangement).second.grid != arrangement.grid)
            advice.description += " That each thread keeps its work was checked on a corner of the grid only.";
        return isWorthwhile(advice.before, advice.after) ? std::optional(advice) : std::nullopt;
    }

    const Original& m_original;
    const Code& m_code;
};

} // namespace

std::vector<Advice> adviseOnLaunch(const Original& original, const Code& code)
{
    const Launch& launch = original.kernel.launch;
    const bool isAllKnown = std::ranges::all_of(original.analysis.accesses, &Access::hasCounts);
    if (launch.block.y * launch.grid.y == 1 || !isAllKnown || lanesCooperate(original.kernel.program))
        return {};
    std::vector<Advice> advice;
    for (const bool swapsAxes : {true, false}) {
        if (std::optional<Advice> best = LaunchAdviser(original, code).best(swapsAxes))
            advice.push_back(std::move(*best));
    }
    return advice;
}

} // namespace warplens::fixes
