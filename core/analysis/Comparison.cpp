#include "core/analysis/Comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace warplens {

std::vector<const Gpu*> generations(const Gpu& chosen)
{
    const auto rulesOf = [](const Gpu* gpu) { return std::pair(gpu->sharedRule, gpu->globalRule); };
    std::vector<const Gpu*> gpus;
    for (const char* id : {"sm_11", "sm_13", "sm_20", "sm_35", "sm_90", "gfx942", "gfx1100"})
        gpus.push_back(findGpu(id));
    if (const auto same = std::ranges::find(gpus, rulesOf(&chosen), rulesOf); same != gpus.end())
        *same = &chosen;
    else
        gpus.insert(std::ranges::upper_bound(gpus, &chosen), &chosen);
    return gpus;
}

Expected<Comparison> compare(const Source& source, std::span<const Gpu* const> gpus, const Loader& load,
                             const AnalysisOptions& options)
{
    Comparison comparison;
    std::map<std::tuple<std::uint32_t, std::string, std::string, int>, std::size_t> rowNumbers;
    for (std::size_t number = 0; number < gpus.size(); ++number) {
        Comparison::Column& column = comparison.columns.emplace_back(Comparison::Column{gpus[number]});
        Source variant = source;
        variant.overrides.gpu = column.gpu->id;
        const Expected<Kernel> kernel = load(variant);
        const Expected<Analysis> analysis =
            kernel.and_then([&](const Kernel& loaded) { return analyze(loaded, options); });
        if (options.stop.stop_requested())
            return cancelled();
        if (!analysis) {
            column.refusal = analysis.error().message;
            continue;
        }
        column.isEstimate = !analysis->isComplete();
        std::ranges::copy_if(analysis->findings, std::back_inserter(column.errors), &Finding::isError);
        for (const Access& access : analysis->accesses) {
            const Site& site = access.site(kernel->program);
            const std::string label = fmt::format("{} {}", nameOf(site.operation), site.text);
            const auto [row, isNew] = rowNumbers.try_emplace(
                {site.span.begin, label, access.arrayName(kernel->program), site.width}, comparison.rows.size());
            if (isNew)
                comparison.rows.push_back(
                    {site.span, access.space, label, std::vector<std::optional<Comparison::Cell>>(gpus.size())});
            comparison.rows[row->second].cells[number] = {badgeOf(*kernel, access), access.status, access.basis,
                                                          access.counts};
        }
    }
    std::ranges::stable_sort(comparison.rows, {}, [](const Comparison::Row& row) { return row.span.line; });
    return comparison;
}

} // namespace warplens
