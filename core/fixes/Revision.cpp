#include "core/fixes/Revision.h"

#include <algorithm>

namespace warplens::fixes {
namespace {

bool isWorse(const Analysis& before, const Analysis& after)
{
    const auto isNew = [&](const Finding& finding) {
        return std::ranges::count(after.findings, finding.kind, &Finding::kind) >
               std::ranges::count(before.findings, finding.kind, &Finding::kind);
    };
    return std::ranges::any_of(after.findings, isNew) ||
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
    Expected<Analysis> analysis = analyze(kernel, options);
    if (!analysis || isWorse(original.analysis, *analysis))
        return std::nullopt;
    return Revision{std::move(edits), std::make_shared<const Kernel>(std::move(kernel)),
                    std::make_shared<const Analysis>(std::move(*analysis))};
}

} // namespace warplens::fixes
