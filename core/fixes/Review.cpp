#include "core/fixes/Review.h"

#include "core/base/Wording.h"

#include <fmt/format.h>

namespace warplens::fixes {

std::vector<const Revision*> Review::revisions() const
{
    std::vector<const Revision*> all;
    all.reserve(shared.fixes.size() + advice.size());
    for (const Fix& fix : shared.fixes)
        all.push_back(&fix.revision);
    for (const Advice& each : advice) {
        if (each.revision)
            all.push_back(&*each.revision);
    }
    return all;
}

Expected<Review> review(const Original& original)
{
    Expected<FixReport> shared = findFixes(original);
    if (!shared)
        return std::unexpected(shared.error());
    Expected<std::vector<Advice>> advice = findAdvice(original);
    if (!advice)
        return std::unexpected(advice.error());
    return findLostWrites(original.kernel, original.options.stop).transform([&](std::vector<LostWrite> lostWrites) {
        return Review{std::move(*shared), std::move(*advice), std::move(lostWrites)};
    });
}

std::string priceText(const Analysis& before, const Analysis& after)
{
    const std::int64_t extra = after.sharedBytes - before.sharedBytes;
    std::string text = extra == 0 ? "no extra memory" : (extra > 0 ? "+" : "−") + byteSize(std::abs(extra));
    if (before.occupancy && after.occupancy && before.occupancy->warps != after.occupancy->warps)
        text += fmt::format(", occupancy {:.0f}% → {:.0f}%", 100 * before.occupancy->fraction(),
                            100 * after.occupancy->fraction());
    return text;
}

std::string caveatOf(const Analysis& analysis)
{
    if (!analysis.isComplete())
        return "The figures are estimates from some of the blocks.";
    if (std::ranges::contains(analysis.accesses, Status::Assumed, &Access::status))
        return "The figures and the fixes rest on assumptions.";
    if (!std::ranges::all_of(analysis.accesses, &Access::hasCounts))
        return "The figures leave out the accesses whose addresses are unknown.";
    return {};
}

} // namespace warplens::fixes
