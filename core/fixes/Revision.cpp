#include "core/fixes/Revision.h"

#include <algorithm>
#include <map>

namespace warplens::fixes {
namespace {

bool isWorse(const Analysis& before, const Analysis& after)
{
    std::map<Finding::Kind, int> added;
    for (const Finding& finding : after.findings)
        ++added[finding.kind];
    for (const Finding& finding : before.findings)
        --added[finding.kind];
    return std::ranges::any_of(added, [](const auto& entry) { return entry.second > 0; }) ||
           std::ranges::count(after.accesses, false, &Access::hasCounts) >
               std::ranges::count(before.accesses, false, &Access::hasCounts);
}

} // namespace

Source editedSource(const Source& source, const std::vector<TextEdit>& edits)
{
    return {applyEdits(source.text, edits), source.path, source.overrides};
}

std::optional<Revision> analyzeRevision(const Original& original, std::vector<TextEdit> edits, Kernel kernel)
{
    AnalysisOptions options = original.options;
    options.progress = nullptr;
    // Its figures are shown as exact wherever those of the original are.
    if (original.analysis.isComplete())
        options.sample.reset();
    Expected<Analysis> analysis = analyze(kernel, options);
    if (!analysis || isWorse(original.analysis, *analysis))
        return std::nullopt;
    return Revision{std::move(edits), std::make_shared<const Kernel>(std::move(kernel)),
                    std::make_shared<const Analysis>(std::move(*analysis))};
}

} // namespace warplens::fixes
