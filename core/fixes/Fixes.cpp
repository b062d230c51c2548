#include "core/fixes/Fixes.h"

#include "core/analysis/Inspection.h"
#include "core/base/Wording.h"
#include "core/fixes/Obstacles.h"
#include "core/fixes/Prover.h"
#include "core/fixes/Search.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <set>

namespace warplens::fixes {
namespace {

std::string namesOf(const Program& program, const std::vector<int>& arrays)
{
    std::vector<std::string> names;
    names.reserve(arrays.size());
    for (const int array : arrays)
        names.push_back(program.buffers[array].name);
    return listed(names);
}

Fix makeFix(const Original& original, std::vector<Change> changes, LayoutText text, Revision revision)
{
    std::vector<int> arrays;
    for (const Change& change : changes)
        arrays.append_range(change.arrays);
    const Counts after = revision.analysis->total(Space::Shared);
    const std::int64_t extraBytes = revision.analysis->sharedBytes - original.analysis.sharedBytes;
    return {std::move(changes), namesOf(original.kernel.program, arrays), std::move(text), std::move(revision), after,
            extraBytes};
}

auto rankOf(const Fix& fix)
{
    int complexity = 0;
    for (const Change& change : fix.changes)
        complexity += complexityOf(change.layout);
    return std::tuple(fix.after.conflicts, fix.extraBytes, fix.after.transactions, complexity);
}

/// A fix with the patch that made it, so that it can be merged with others.
struct Part {
    Fix fix;
    Patch patch;
};

LayoutText combinedText(const std::vector<const Part*>& parts, const std::string& title)
{
    LayoutText text{.kind = "combined", .title = title};
    const auto append = [](std::string& all, const std::string& piece, const char* separator) {
        all += (all.empty() || piece.empty() ? "" : separator) + piece;
    };
    for (const Part* part : parts) {
        const LayoutText& each = part->fix.text;
        append(text.code, each.code, "\n");
        append(text.description, each.description, " ");
        append(text.cpp, each.cpp, "\n");
        append(text.cute, each.cute.empty() ? "" : fmt::format("{} ({})", each.cute, part->fix.array), "\n");
        append(text.tma, each.tma.empty() ? "" : fmt::format("{} ({})", each.tma, part->fix.array), "\n");
    }
    return text;
}

class Finder {
public:
    Finder(const Original& original, const Prover& prover) : m_original(original), m_prover(prover) {}

    FixReport run(const std::set<int>& conflicted)
    {
        m_report.before = m_original.analysis.total(Space::Shared);
        std::set<std::vector<int>> groups;
        for (const int array : conflicted)
            groups.insert(m_prover.sameText(array));
        for (const std::vector<int>& group : groups)
            fixGroup(group, conflicted);
        std::ranges::stable_sort(m_parts, {}, [](const Part& part) { return rankOf(part.fix); });
        const std::vector<const Part*> best = bestForEachArray(false);
        combine(best, "Fix every array");
        if (const std::vector<const Part*> padded = bestForEachArray(true); padded != best)
            combine(padded, "Pad every array");
        for (Part& part : m_parts)
            m_report.fixes.push_back(std::move(part.fix));
        std::ranges::stable_sort(m_report.fixes, {}, rankOf);
        return std::move(m_report);
    }

private:
    /// Arrays that go through one helper may still be padded one by one; most other layouts they must share.
    void fixGroup(const std::vector<int>& group, const std::set<int>& conflicted)
    {
        for (const int array : group) {
            if (const std::vector<int> alone = m_prover.sameMemory(array); alone != group && conflicted.contains(array))
                fixTogether(alone);
        }
        const Leftovers leftovers = fixTogether(group);
        if (leftovers.suggestion)
            m_report.suggestions.push_back(*leftovers.suggestion);
        if (!leftovers.obstacle.empty())
            m_report.obstacles.push_back({namesOf(m_original.kernel.program, group), leftovers.obstacle});
    }

    struct Leftovers {
        std::optional<Suggestion> suggestion;
        std::string obstacle;
    };

    Leftovers fixTogether(const std::vector<int>& arrays)
    {
        const Kernel& kernel = m_original.kernel;
        if (std::string reason = whyUnchangeable(kernel, m_original.analysis, arrays); !reason.empty())
            return {.obstacle = std::move(reason)};
        Leftovers leftovers;
        for (const Workload& workload : m_prover.workloadsOf(arrays)) {
            leftovers = fixWorkload(arrays, workload);
            if (leftovers.obstacle.empty())
                break;
        }
        return leftovers;
    }

    Leftovers fixWorkload(const std::vector<int>& arrays, const Workload& workload)
    {
        const Kernel& kernel = m_original.kernel;
        const Buffer array = m_prover.described(arrays);
        const std::vector<Candidate> candidates = searchLayouts(
            workload, array, *kernel.launch.gpu, roomFor(array) / std::ssize(arrays), m_original.options.stop);
        if (m_original.options.stop.stop_requested())
            return {};
        const std::optional<std::int64_t> provedConflicts = writeAll(arrays, candidates);
        Leftovers leftovers;
        if (candidates.empty() || candidates.front().conflicts > 0) {
            const Layout best = candidates.empty() ? Layout{XorMap{}} : candidates.front().layout;
            leftovers.obstacle = whyConflictsRemain(workload, best, *kernel.launch.gpu);
        }
        // A library that is handed a pointer can be told another pitch, but no swizzle.
        const auto suggested = std::ranges::find_if(candidates, [&](const Candidate& candidate) {
            return m_prover.isFollowed(arrays) || candidate.layout.as<RowPadding>() || array.shape.size() < 2;
        });
        if (suggested != candidates.end() && suggested->conflicts < provedConflicts.value_or(INT64_MAX))
            leftovers.suggestion = {namesOf(kernel.program, arrays), describe(suggested->layout, array),
                                    suggested->conflicts == 0};
        return leftovers;
    }

    /// Returns the conflicts that the search expected of the best candidate that held.
    std::optional<std::int64_t> writeAll(const std::vector<int>& arrays, const std::vector<Candidate>& candidates)
    {
        std::vector<std::optional<Proved>> written(candidates.size());
        tbb::parallel_for(std::size_t{0}, candidates.size(), [&](std::size_t index) {
            written[index] = m_prover.write({arrays, candidates[index].layout});
        });
        std::optional<std::int64_t> best;
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            if (!written[index])
                continue;
            const Layout& layout = candidates[index].layout;
            Fix fix = makeFix(m_original, {{arrays, layout}}, describe(layout, m_prover.described(arrays)),
                              std::move(written[index]->revision));
            const bool isNew =
                std::ranges::none_of(m_parts, [&](const Part& part) { return part.fix.text.cpp == fix.text.cpp; });
            if (isNew && fix.after.conflicts < m_report.before.conflicts &&
                fix.after.transactions < m_report.before.transactions)
                m_parts.push_back({std::move(fix), std::move(written[index]->patch)});
            best = best.value_or(candidates[index].conflicts);
        }
        return best;
    }

    std::int64_t roomFor(const Buffer& array) const
    {
        const Gpu& gpu = *m_original.kernel.launch.gpu;
        const std::int64_t room = gpu.maxSharedBytes - m_original.analysis.sharedBytes;
        const std::int64_t staticRoom = kMaxStaticSharedBytes - m_original.kernel.program.staticSharedBytes();
        const bool isStaticLimited = !array.isDynamic && !gpu.isAmd() && staticRoom >= 0;
        return std::max<std::int64_t>(isStaticLimited ? std::min(room, staticRoom) : room, 0);
    }

    std::vector<const Part*> bestForEachArray(bool onlyPadding) const
    {
        std::vector<const Part*> chosen;
        std::set<int> covered;
        for (const Part& part : m_parts) {
            const Change& change = part.fix.changes.front();
            if ((onlyPadding && !change.layout.isPadding()) ||
                std::ranges::any_of(change.arrays, [&](int array) { return covered.contains(array); }))
                continue;
            covered.insert(change.arrays.begin(), change.arrays.end());
            chosen.push_back(&part);
        }
        std::ranges::sort(chosen, {}, [](const Part* part) { return part->fix.changes.front().arrays; });
        return chosen;
    }

    void combine(const std::vector<const Part*>& parts, const std::string& title)
    {
        if (parts.size() < 2)
            return;
        Patch patch;
        std::vector<Change> changes;
        for (const Part* part : parts) {
            patch.add(part->patch);
            changes.push_back(part->fix.changes.front());
        }
        if (std::optional<Revision> revision = m_prover.prove(patch, changes))
            m_report.fixes.push_back(makeFix(m_original, changes, combinedText(parts, title), std::move(*revision)));
    }

    const Original& m_original;
    const Prover& m_prover;
    std::vector<Part> m_parts;
    FixReport m_report;
};

} // namespace

std::string Suggestion::remark() const
{
    return fmt::format(
        "This should remove {} conflicts, but no edit of the text could be proved right. Paste the code, "
        "and change every access and pitch to match.",
        expectsNoConflicts ? "all its" : "some of its");
}

Expected<FixReport> findFixes(const Original& original)
{
    std::set<int> conflicted;
    for (const Access& access : original.analysis.accesses) {
        if (access.space == Space::Shared && access.buffer != kNone && access.hasCounts() &&
            access.counts.conflicts > 0)
            conflicted.insert(access.buffer);
    }
    if (conflicted.empty())
        return FixReport{.before = original.analysis.total(Space::Shared)};
    const Prover prover(original);
    if (prover.failure())
        return std::unexpected(*prover.failure());
    FixReport report = Finder(original, prover).run(conflicted);
    if (original.options.stop.stop_requested())
        return cancelled();
    return report;
}

Expected<Fix> fixWithLayout(const Original& original, int array, const Layout& layout)
{
    const Prover prover(original);
    if (prover.failure())
        return std::unexpected(*prover.failure());
    const std::vector<int> arrays = prover.sameText(array);
    const Buffer buffer = prover.described(arrays);
    if (const std::string reason = whyUnchangeable(original.kernel, original.analysis, arrays); !reason.empty())
        return failure(buffer.span, reason);
    if (const auto collision = findCollision(layout, *buffer.bytes))
        return failure(buffer.span, fmt::format("This is not one-to-one: {} and {} would lie in the same place.",
                                                elementText(buffer, collision->first * layout.unitBytes),
                                                elementText(buffer, collision->second * layout.unitBytes)));
    if (const Workload workload = prover.workloadsOf(arrays).back(); !workload.survives(layout))
        return failure(buffer.span,
                       fmt::format("This would split or misalign the {}-byte accesses.", workload.widest()));
    const Change change{arrays, layout};
    std::optional<Proved> proved = prover.write(change);
    if (!proved)
        return failure(buffer.span, "No edit that gives this layout could be proved to keep the kernel's results.");
    return makeFix(original, {change}, describe(layout, buffer), std::move(proved->revision));
}

} // namespace warplens::fixes
