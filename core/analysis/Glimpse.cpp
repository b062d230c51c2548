#include "core/analysis/Glimpse.h"

#include "core/execution/Plan.h"

#include <algorithm>
#include <ranges>

namespace warplens {
namespace {

constexpr std::int64_t kInstructionsOfGlimpse = 1 << 15;
constexpr std::int64_t kRequestsOfGlimpse = 6000;
/// The first request of an access takes as long as this many more, since nothing is known of its cost.
constexpr int kFirstRequestSurcharge = 4;

} // namespace

std::optional<LineRange> linesToGlimpse(const Kernel& kernel, int line, int count)
{
    const std::vector<Site>& sites = kernel.program.sites;
    const int warps = kernel.launch.warps();
    if (std::ssize(sites) <= std::max<std::int64_t>(count, kRequestsOfGlimpse / (warps + kFirstRequestSurcharge)))
        return {};
    auto distances = sites |
                     std::views::transform([line](const Site& site) { return std::abs(site.span.line - line); }) |
                     std::ranges::to<std::vector>();
    std::ranges::nth_element(distances, distances.begin() + count);
    const int reach = distances[count];
    return reach < std::ranges::max(distances) ? std::optional(LineRange{line - reach, line + reach}) : std::nullopt;
}

Glimpse glimpseOf(const Kernel& kernel, std::optional<LineRange> excerpt)
{
    const auto isInExcerpt = [&](int site) { return excerpt->holds(kernel.program.sites[site].span.line); };
    return {kInstructionsOfGlimpse / kernel.launch.warps(),
            excerpt ? std::make_shared<const Plan>(kernel.program, isInExcerpt) : nullptr};
}

const Plan& planFor(const Kernel& kernel, const std::optional<Glimpse>& glimpse)
{
    return glimpse && glimpse->partialPlan ? *glimpse->partialPlan : kernel.plan();
}

std::optional<std::int64_t> lengthOf(const std::optional<Glimpse>& glimpse)
{
    return glimpse ? std::optional(glimpse->instructions) : std::nullopt;
}

} // namespace warplens
