#include "core/analysis/Coverage.h"

#include "core/analysis/Irregular.h"
#include "core/analysis/RaceDetector.h"
#include "core/analysis/Tally.h"
#include "core/base/Sorted.h"
#include "core/execution/Equivalence.h"
#include "core/execution/Executor.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <atomic>
#include <chrono>
#include <mutex>

namespace warplens {
namespace {

/// Smaller ranges are run block by block, since a failed proof wastes a run.
constexpr std::int64_t kLeastProvedRange = 4;
/// Deeper than this, ranges are halved, so that a diagonal edge cannot peel off one row at a time.
constexpr int kDeepestExactCut = 8;
/// A proof that takes more runs than this share of the blocks is not worth a pass of its own.
constexpr std::int64_t kBlocksForEachProvingRun = 8;
constexpr std::chrono::milliseconds kProgressInterval{50};

/// What one thread needs to run blocks.
class alignas(kCacheLineBytes) Worker {
public:
    Worker(const Kernel& kernel, const Plan& plan, const Places& places, const AnalysisOptions& options,
           const std::stop_token& stop)
        : m_kernel(kernel),
          m_places(places),
          m_totals(kernel, places),
          m_races(options.checksMemory ? std::optional<RaceDetector>(kernel) : std::nullopt),
          m_tally(kernel, places, m_races ? &*m_races : nullptr),
          m_executor(kernel.program, plan, kernel.launch, stop, lengthOf(options.glimpse))
    {
    }

    const Totals& totals() const { return m_totals; }
    bool isCutShort() const { return m_executor.isCutShort(); }

    Expected<void> runBlock(Dim3 block)
    {
        m_tally.startBlock(block, m_totals);
        return m_executor.run(block, m_tally);
    }

    /// Counts the whole range from its first block, or else returns how to split it.
    Expected<std::optional<Split>> runRange(const BlockRange& range)
    {
        Totals trial(m_kernel, m_places);
        Equivalence proof(m_kernel.program, m_executor.plan(), m_kernel.launch, range);
        m_tally.startBlock(range.first, trial);
        return m_executor.run(range.first, m_tally, &proof).transform([&] {
            const bool restsOnValues = m_races && m_races->hasExcusedEqualWrites();
            const std::optional<Split> split =
                !proof.failure() && restsOnValues ? proof.sharedValuesCure() : proof.failure();
            if (!split)
                m_totals.add(trial, range.shape.count());
            return split;
        });
    }

private:
    const Kernel& m_kernel;
    const Places& m_places;
    Totals m_totals;
    std::optional<RaceDetector> m_races;
    Tally m_tally;
    Executor m_executor;
};

class GridRun {
public:
    GridRun(const Kernel& kernel, const Plan& plan, const Places& places, const AnalysisOptions& options,
            std::int64_t mostRuns = INT64_MAX)
        : m_kernel(kernel),
          m_plan(plan),
          m_places(places),
          m_options(options),
          m_runsLeft(mostRuns),
          m_forwardStop(options.stop, [this] { fail(cancelled().error()); })
    {
    }

    void cover(const BlockRange& range, int depth = 0)
    {
        const std::int64_t blocks = range.shape.count();
        if (blocks < kLeastProvedRange || !m_options.provesEquivalence)
            return runEach(blocks, [&](std::int64_t number) { return range.blockAt(number); });
        if (!spend(1))
            return;
        const Expected<std::optional<Split>> outcome = worker().runRange(range);
        if (!outcome)
            return fail(outcome.error());
        if (!*outcome)
            return advance(blocks);

        Split split = **outcome;
        if (split.kind == Split::Kind::Cut && depth > kDeepestExactCut)
            split.at = range.shape[split.axis] / 2;
        const std::int64_t parts = range.partCount(split);
        if (blocks / parts < kLeastProvedRange)
            return runEach(blocks, [&](std::int64_t number) { return range.blockAt(number); });
        forEach(parts, [&](std::int64_t number) { cover(range.part(split, number), depth + 1); });
    }

    void runEach(std::int64_t count, const std::function<Dim3(std::int64_t)>& blockAt)
    {
        if (!spend(count))
            return;
        forEachRun(count, [&](std::int64_t begin, std::int64_t end) {
            Worker& mine = worker();
            for (std::int64_t number = begin; number < end; ++number) {
                if (const Expected<void> ran = mine.runBlock(blockAt(number)); !ran)
                    return fail(ran.error());
                if ((number - begin) % kBlocksBetweenReports == kBlocksBetweenReports - 1)
                    advance(kBlocksBetweenReports);
            }
            advance((end - begin) % kBlocksBetweenReports);
        });
    }

    bool isOverBudget() const { return m_runsLeft < 0; }

    Expected<Coverage> result()
    {
        if (const std::scoped_lock lock(m_mutex); m_failure)
            return std::unexpected(*m_failure);
        Coverage coverage{Totals(m_kernel, m_places), m_covered, m_options.glimpse && m_options.glimpse->partialPlan};
        for (const std::unique_ptr<Worker>& one : m_workers) {
            coverage.totals.add(one->totals(), 1);
            coverage.isCutShort |= one->isCutShort();
        }
        return coverage;
    }

private:
    static constexpr std::int64_t kBlocksBetweenReports = 16;

    Worker& worker()
    {
        std::unique_ptr<Worker>& mine = m_workers.local();
        if (!mine)
            mine = std::make_unique<Worker>(m_kernel, m_plan, m_places, m_options, m_stop.get_token());
        return *mine;
    }

    /// Divides the numbers below `count` into runs for the cores. A single one starts no thread.
    void forEachRun(std::int64_t count, const std::function<void(std::int64_t, std::int64_t)>& visit)
    {
        if (count == 1)
            return visit(0, 1);
        tbb::parallel_for(tbb::blocked_range<std::int64_t>(0, count),
                          [&](const tbb::blocked_range<std::int64_t>& run) { visit(run.begin(), run.end()); });
    }

    void forEach(std::int64_t count, const std::function<void(std::int64_t)>& visit)
    {
        forEachRun(count, [&](std::int64_t begin, std::int64_t end) {
            for (std::int64_t number = begin; number < end && !m_stop.stop_requested(); ++number)
                visit(number);
        });
    }

    bool spend(std::int64_t runs)
    {
        if (!m_stop.stop_requested() && m_runsLeft.fetch_sub(runs) < runs)
            fail(cancelled().error());
        return !m_stop.stop_requested();
    }

    void fail(const Diagnostic& diagnostic)
    {
        if (const std::scoped_lock lock(m_mutex); !m_failure)
            m_failure = diagnostic;
        m_stop.request_stop();
    }

    void advance(std::int64_t blocks)
    {
        m_covered += blocks;
        if (!m_options.progress)
            return;
        const std::unique_lock lock(m_mutex, std::try_to_lock);
        if (const auto now = std::chrono::steady_clock::now(); lock && now - m_lastReport >= kProgressInterval) {
            m_lastReport = now;
            m_options.progress(m_covered, m_kernel.launch.grid.count());
        }
    }

    const Kernel& m_kernel;
    const Plan& m_plan;
    const Places& m_places;
    const AnalysisOptions& m_options;
    tbb::enumerable_thread_specific<std::unique_ptr<Worker>> m_workers;
    std::atomic<std::int64_t> m_covered = 0;
    std::atomic<std::int64_t> m_runsLeft;
    std::recursive_mutex m_mutex; ///< The progress function may ask to stop.
    std::optional<Diagnostic> m_failure;
    std::chrono::steady_clock::time_point m_lastReport = std::chrono::steady_clock::now();
    std::stop_source m_stop;
    std::stop_callback<std::function<void()>> m_forwardStop;
};

/// One block from each of `count` equal stretches of the grid, at a place within it that follows no period of the grid.
Dim3 sampledBlock(Dim3 grid, std::int64_t number, std::int64_t count)
{
    const std::int64_t stretch = grid.count() / count;
    const std::int64_t start = number * stretch + std::min(number, grid.count() % count);
    const std::uint64_t scrambled = static_cast<std::uint64_t>(number) * 0x9E3779B97F4A7C15U >> 20;
    return grid.indexAt(start + static_cast<std::int64_t>(scrambled % stretch));
}

/// Where data scatters some accesses, the others may still repeat from block to block. Those are proved apart, so that
/// each block runs for the scattered ones alone. It gives nothing if that does not pay.
std::optional<Expected<Coverage>> coverInTwo(const Kernel& kernel, const Places& places, const AnalysisOptions& options)
{
    const std::vector<bool> isIrregular = findIrregularSites(kernel, places);
    if (isIrregular.empty())
        return {};
    const BlockRange grid{.shape = kernel.launch.grid};
    const AnalysisOptions quiet{.checksMemory = options.checksMemory, .stop = options.stop};
    const Plan regularPlan(kernel.program, [&](int site) { return !isIrregular[site]; });
    GridRun regularRun(kernel, regularPlan, places, quiet, grid.shape.count() / kBlocksForEachProvingRun);
    regularRun.cover(grid);
    Expected<Coverage> regular = regularRun.result();
    if (regularRun.isOverBudget())
        return {};
    return catchRefusal([&] {
        Totals totals = orRefuse(std::move(regular)).totals;
        const Plan irregularPlan(kernel.program, [&](int site) { return isIrregular[site]; });
        GridRun irregularRun(kernel, irregularPlan, places, options);
        irregularRun.cover(grid);
        Coverage irregular = orRefuse(irregularRun.result());
        std::ranges::fill(irregular.totals.divergence, Divergence()); // Both runs have counted them.
        totals.add(irregular.totals, 1);

        // Which of two incidents in one block comes first shows only when it runs whole.
        std::vector<std::int64_t> blocks;
        blocks.reserve(totals.incidents.size());
        for (const auto& [key, incident] : totals.incidents)
            blocks.push_back(grid.shape.flatten(incident.at.block));
        sortUniquely(blocks);
        GridRun whole(kernel, kernel.plan(), places, quiet);
        whole.runEach(std::ssize(blocks), [&](std::int64_t number) { return grid.shape.indexAt(blocks[number]); });
        totals.incidents = orRefuse(whole.result()).totals.incidents;
        return Coverage{std::move(totals), irregular.blocks};
    });
}

} // namespace

Expected<Coverage> coverGrid(const Kernel& kernel, const Places& places, const AnalysisOptions& options)
{
    const Dim3 grid = kernel.launch.grid;
    const std::int64_t sample = std::max<std::int64_t>(options.sample.value_or(grid.count()), 1);
    if (options.provesEquivalence && !options.onlyBlock && !options.glimpse && sample >= grid.count() &&
        grid.count() >= kBlocksForEachProvingRun)
        if (std::optional<Expected<Coverage>> coverage = coverInTwo(kernel, places, options))
            return std::move(*coverage);
    const Plan& plan = planFor(kernel, options.glimpse);
    GridRun exact(kernel, plan, places, options, sample < grid.count() ? sample : INT64_MAX);
    exact.cover(options.onlyBlock ? BlockRange{.first = kernel.launch.nearestBlock(*options.onlyBlock)}
                                  : BlockRange{.shape = grid});
    if (!exact.isOverBudget())
        return exact.result();

    GridRun sampled(kernel, plan, places, options);
    sampled.runEach(sample, [&](std::int64_t number) { return sampledBlock(grid, number, sample); });
    return sampled.result();
}

} // namespace warplens
