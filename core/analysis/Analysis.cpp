#include "core/analysis/Analysis.h"

#include "core/analysis/Coverage.h"
#include "core/analysis/Findings.h"
#include "core/base/Sorted.h"
#include "core/execution/Plan.h"
#include "core/program/Dependences.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace warplens {
namespace {

/// From the covered blocks to the whole grid.
std::int64_t scaled(std::int64_t count, const Analysis& analysis)
{
    const double factor = static_cast<double>(analysis.totalBlocks) / static_cast<double>(analysis.coveredBlocks);
    const double estimate = static_cast<double>(count) * factor;
    return factor == 1 ? count : estimate >= 0x1p63 ? INT64_MAX : std::llround(estimate);
}

Access accessFor(const Kernel& kernel, const std::vector<int>& sites, const Row& row, bool isDataDependent,
                 const Analysis& analysis)
{
    const Program& program = kernel.program;
    const Site& site = program.sites[sites.front()];
    Access access{
        .sites = sites, .buffer = row.buffer, .space = site.space, .counts = row.counts, .worstAt = row.worstAt};
    if (row.buffer != kNone) {
        access.space = program.buffers[row.buffer].space;
        access.assumptions = program.buffers[row.buffer].assumptions;
    }
    for (const int number : sites)
        std::ranges::copy(program.sites[number].assumptions, std::back_inserter(access.assumptions));
    sortUniquely(access.assumptions);
    access.basis = basisOf(*kernel.launch.gpu, access.space, site.operation, site.width);
    for (const auto sum : Counts::kSums)
        access.counts.*sum = isDataDependent ? 0 : scaled(row.counts.*sum, analysis);
    access.status = !site.notModelled.empty()     ? Status::NotModelled
                    : isDataDependent             ? Status::DataDependent
                    : !access.assumptions.empty() ? Status::Assumed
                    : !analysis.isComplete()      ? Status::Estimated
                    : row.counts.requests == 0    ? Status::NeverExecuted
                                                  : Status::Exact;
    return access;
}

/// Finds the undescribed buffers whose contents reach each data-dependent access.
void traceUnknownData(const Program& program, const Plan& plan, std::vector<Access>& accesses)
{
    if (!std::ranges::contains(accesses, Status::DataDependent, &Access::status))
        return;
    std::vector<int> undescribed;
    for (int number = 0; number < std::ssize(program.buffers) && undescribed.size() < 64; ++number)
        if (const Buffer& buffer = program.buffers[number];
            !buffer.contents && (buffer.space == Space::Global || buffer.space == Space::Constant))
            undescribed.push_back(number);

    const Dependences dependences(program, plan.flow, plan.targets, Dependences::Through::ValuesAndBranches);
    Dependences::Marks marks = dependences.noMarks();
    for (int bit = 0; bit < std::ssize(undescribed); ++bit)
        dependences.markContents(marks, plan.targets.setOf(undescribed[bit]), laneBit(bit));
    dependences.spreadForward(marks);

    std::vector<std::uint64_t> ofSite(program.sites.size());
    for (int at = 0; at < std::ssize(program.code); ++at)
        if (program.code[at].op == Op::Access)
            if (const int site = program.transfers[program.code[at].target].site; site != kNone)
                ofSite[site] |= dependences.marksOnInstruction(marks, at);
    for (Access& access : accesses) {
        std::uint64_t found = 0;
        for (const int site : access.sites)
            found |= access.status == Status::DataDependent ? ofSite[site] : 0;
        forEachLane(found, [&](int bit) { access.unknownData.push_back(undescribed[bit]); });
    }
}

void measureSharedMemory(const Kernel& kernel, Analysis& analysis)
{
    const Program& program = kernel.program;
    const auto& stated = kernel.settings.sharedBytes;
    analysis.sharedBytes = program.staticSharedBytes() + (stated ? stated->value : 0);
    for (int number = 0; number < std::ssize(program.buffers); ++number) {
        const Buffer& buffer = program.buffers[number];
        if (!buffer.isDynamic)
            continue;
        const std::int64_t bytes = buffer.bytes.value_or(std::max<std::int64_t>(analysis.extents[number].end, 0));
        if (!buffer.bytes)
            analysis.dynamicBytesNeeded = std::max(analysis.dynamicBytesNeeded.value_or(0), bytes);
        analysis.sharedBytes = std::max(analysis.sharedBytes, buffer.offset + bytes);
    }
    analysis.occupancy =
        occupancyOf(*kernel.launch.gpu, kernel.launch.threads(), analysis.sharedBytes, kernel.registers);
}

Expected<Analysis> summarise(const Kernel& kernel, const Places& places, Coverage coverage,
                             const AnalysisOptions& options)
{
    Totals& totals = coverage.totals;
    Analysis analysis{.extents = {totals.extents.begin(), totals.extents.end()},
                      .totalBlocks = kernel.launch.grid.count(),
                      .coveredBlocks = coverage.blocks,
                      .cutBy = coverage.isCutShort ? options.glimpse : std::nullopt};
    analysis.accesses.reserve(places.sites.size());
    for (const auto& [sites, ofPlace] : std::views::zip(places.sites, totals.places)) {
        const auto add = [&](const Row& row) {
            analysis.accesses.push_back(accessFor(kernel, sites, row, ofPlace.isDataDependent, analysis));
        };
        if (ofPlace.rows.empty())
            add({kernel.program.sites[sites.front()].buffer});
        std::ranges::sort(ofPlace.rows, {}, &Row::buffer);
        std::ranges::for_each(ofPlace.rows, add);
    }
    for (const Space space : {Space::Shared, Space::Global, Space::Constant, Space::Local})
        if (const Counts total = analysis.total(space); std::max(total.cycles, total.bytesMoved) == INT64_MAX)
            return failure(kernel.settings.grid ? kernel.settings.grid->span : Span{},
                           "the counts for this launch pass the limit of 64 bits; use a smaller grid");

    for (int condition = 0; condition < std::ssize(totals.divergence); ++condition)
        if (const Divergence& one = totals.divergence[condition]; one.evaluations != 0)
            analysis.divergence.push_back(
                {condition, scaled(one.evaluations, analysis), scaled(one.splits, analysis), one.isDataDependent});
    traceUnknownData(kernel.program, planFor(kernel, options.glimpse), analysis.accesses);
    measureSharedMemory(kernel, analysis);
    analysis.findings = describeFindings(kernel, totals, analysis);
    analysis.unchecked = describeUnchecked(kernel, analysis, options.checksMemory);
    return analysis;
}

} // namespace

std::string_view nameOf(Status status)
{
    constexpr std::array kNames{"exact", "assumed", "estimated", "never-executed", "data-dependent", "not-modelled"};
    return kNames[static_cast<std::size_t>(status)];
}

std::string Access::arrayName(const Program& program) const
{
    return buffer == kNone ? "?" : program.buffers[buffer].name;
}

std::vector<std::vector<int>> accessesOfSites(const Program& program, std::span<const Access> accesses)
{
    std::vector<std::vector<int>> ofSite(program.sites.size());
    for (int access = 0; access < std::ssize(accesses); ++access)
        for (const int site : accesses[access].sites)
            ofSite[site].push_back(access);
    return ofSite;
}

bool Analysis::countsAllOn(const Program& program, int line) const
{
    return std::ranges::all_of(
        accesses, [&](const Access& access) { return access.hasCounts() || access.site(program).span.line != line; });
}

Counts Analysis::total(Space space) const
{
    Counts sum;
    for (const Access& access : accesses)
        if (access.space == space && access.hasCounts())
            sum.add(access.counts);
    return sum;
}

Expected<Analysis> analyze(const Kernel& kernel, const AnalysisOptions& options)
{
    return catchRefusal([&] {
        const Places places(kernel.program);
        return orRefuse(summarise(kernel, places, orRefuse(coverGrid(kernel, places, options)), options));
    });
}

} // namespace warplens
