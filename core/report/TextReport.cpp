#include "core/base/Wording.h"
#include "core/report/Reports.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens {
namespace {

/// Each explanation runs a block again.
constexpr std::size_t kMostExplained = 5;

Page::Cell lineLabel(Span span, Ink ink = Ink::Faint)
{
    return {fmt::format("line {}", span.line), ink};
}

void printAccesses(Page& page, const Kernel& kernel, const Analysis& analysis)
{
    std::vector<Page::Row> rows{
        {{"line"}, {"access"}, {"memory"}, {"verdict"}, {"requests"}, {"cost"}, {"ideal"}, {"rule"}}};
    for (const Access& access : analysis.accesses) {
        const Site& site = access.site(kernel.program);
        rows.push_back({{std::to_string(site.span.line)},
                        {fmt::format("{:5} {}", nameOf(site.operation), shortened(site.text, 34)), Ink::Plain, true},
                        {std::string(nameOf(access.space))},
                        badgeCell(badgeOf(kernel, access))});
        if (!access.hasCounts())
            continue;
        const std::string about = estimateMark(!analysis.isComplete());
        rows.back().insert(rows.back().end(),
                           {{about + grouped(access.counts.requests)},
                            {about + countedTransactions(access.counts.transactions, *kernel.launch.gpu, access.space)},
                            {about + grouped(access.counts.ideal)},
                            {std::string(nameOf(access.basis)), Ink::Faint}});
    }
    page.line();
    if (analysis.accesses.empty())
        page.paragraph("There is no access to shared, global or constant memory.");
    else
        page.table(rows, "rlllrrrl");
}

/// The costliest accesses and those without a count; failing those, one clean shared access.
std::vector<const Access*> worthExplaining(const Analysis& analysis)
{
    std::vector<const Access*> accesses;
    for (const Access& access : analysis.accesses)
        if (!access.hasCounts() || access.counts.severity > 1)
            accesses.push_back(&access);
    std::ranges::stable_sort(accesses, std::greater(),
                             [](const Access* access) { return access->counts.transactions - access->counts.ideal; });
    accesses.resize(std::min(accesses.size(), kMostExplained));
    const auto shared = std::ranges::find(analysis.accesses, Space::Shared, &Access::space);
    if (accesses.empty() && shared != analysis.accesses.end())
        accesses.push_back(&*shared);
    return accesses;
}

void printExplanations(Page& page, const Kernel& kernel, const Analysis& analysis)
{
    for (const Access* access : worthExplaining(analysis)) {
        const Expected<Inspection> inspection = inspect(kernel, *access, access->worstAt);
        if (!inspection)
            continue;
        const Explanation explanation = explain(kernel, *access, *inspection);
        page.heading(fmt::format("Line {}: {}", access->site(kernel.program).span.line, explanation.verdict));
        page.paragraph(explanation.reason);
        if (!explanation.remark.empty())
            page.paragraph(explanation.remark);
    }
}

void printDivergence(Page& page, const Kernel& kernel, const Analysis& analysis)
{
    const auto splits = [](const Divergence& one) { return one.splits != 0 || one.isDataDependent; };
    if (std::ranges::none_of(analysis.divergence, splits))
        return;
    page.heading("Divergent branches (idle lanes, not conflicts)");
    for (const Divergence& one : analysis.divergence) {
        const Condition& condition = kernel.program.conditions[one.condition];
        const std::string outcome =
            one.isDataDependent ? "depends on data"
                                : fmt::format("splits a warp {0}{1} of {0}{2}", estimateMark(!analysis.isComplete()),
                                              grouped(one.splits), counted(one.evaluations, "time"));
        if (splits(one))
            page.paragraph(fmt::format("{} {}", shortened(condition.text, 50), outcome), lineLabel(condition.span));
    }
}

std::string summaryText(const Analysis& analysis)
{
    std::string text = analysis.isComplete() ? counted(analysis.totalBlocks, "block") + " analysed"
                                             : fmt::format("Estimated from {} of {}", grouped(analysis.coveredBlocks),
                                                           counted(analysis.totalBlocks, "block"));
    text += fmt::format(" · {} of shared memory a block", byteSize(analysis.sharedBytes));
    if (analysis.dynamicBytesNeeded)
        text += fmt::format(" (it needs {} dynamic)", counted(*analysis.dynamicBytesNeeded, "byte"));
    return analysis.occupancy ? text + " · occupancy " + describe(*analysis.occupancy) : text;
}

} // namespace

std::string launchText(const Kernel& kernel)
{
    return fmt::format("{} ({}) · {}", kernel.launch.gpu->id, kernel.launch.gpu->title(), shapeAndModeText(kernel));
}

std::string shapeAndModeText(const Kernel& kernel)
{
    return fmt::format("block {} · grid {} · as {}", shapeText(kernel.launch.block), shapeText(kernel.launch.grid),
                       kernel.mode == Mode::Written ? "written" : "compiled");
}

std::string estimateMark(bool isEstimate)
{
    return isEstimate ? "≈" : "";
}

void printEstimateNote(Page& page)
{
    page.line();
    page.paragraph(estimateMark(true) + " Estimated from some of the blocks. Findings in the others are missed.");
}

Page::Cell badgeCell(const Badge& badge)
{
    return {badge.text, badge.tone == Badge::Tone::Cost || badge.severity > 1 ? inkFor(badge.severity) : Ink::Plain};
}

void printFinding(Page& page, const Finding& finding)
{
    page.paragraph(
        fmt::format("{} ({}): {}", finding.isError ? "Error" : "Warning", nameOf(finding.kind), finding.message),
        lineLabel(finding.span, finding.isError ? Ink::Bad : Ink::Warning));
}

void printAssumptions(Page& page, const Kernel& kernel, std::string_view given)
{
    bool isFirst = true;
    for (const Assumption& assumption : kernel.program.assumptions) {
        if (!given.empty() && assumption.name == given)
            continue;
        if (std::exchange(isFirst, false))
            page.heading("Assumptions (a verdict with a ? rests on one)");
        page.paragraph(assumption.message, lineLabel(assumption.span, Ink::Warning));
    }
}

void printAnalysis(Page& page, const Kernel& kernel, const Analysis& analysis)
{
    page.line((kernel.program.name.empty() ? "" : kernel.program.name + " on ") + launchText(kernel), Ink::Bold);
    for (const std::string& note : kernel.notes)
        page.paragraph(note);
    printAccesses(page, kernel, analysis);
    printAssumptions(page, kernel);
    printExplanations(page, kernel, analysis);
    printDivergence(page, kernel, analysis);

    page.heading("Findings");
    if (analysis.findings.empty())
        page.paragraph("None: no race, overrun or misalignment was found.");
    for (const Finding& finding : analysis.findings)
        printFinding(page, finding);
    if (!analysis.unchecked.empty())
        page.paragraph(fmt::format("{}", fmt::join(analysis.unchecked, " ")));
    page.line();
    page.line(summaryText(analysis), Ink::Faint);
}

} // namespace warplens
