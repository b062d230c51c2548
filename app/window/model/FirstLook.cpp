#include "app/window/model/FirstLook.h"

#include "core/load/Load.h"

#include <algorithm>

namespace warplens::ui {
namespace {

/// A block with so few is checked for races within a small part of a frame.
constexpr double kFewRequests = 256;

double requestsOfOneBlock(const Analysis& analysis)
{
    double requests = 0;
    for (const Access& access : analysis.accesses)
        requests += static_cast<double>(access.counts.requests);
    return requests / static_cast<double>(analysis.totalBlocks);
}

int lineInFocus(const Program& program, const Focus& focus)
{
    const bool isOnAccess =
        std::ranges::contains(program.sites, focus.line, [](const Site& site) { return site.span.line; });
    return isOnAccess || !focus.access ? focus.line : focus.access->line;
}

Analysis analyseBlock(const Kernel& kernel, Dim3 block, const Look& look, const std::stop_token& stop)
{
    if (look.mayGlimpse) {
        Analysis glimpse =
            orRefuse(analyze(kernel, {.onlyBlock = block,
                                      .checksMemory = false,
                                      .glimpse = glimpseAround(kernel, lineInFocus(kernel.program, look.focus)),
                                      .stop = stop}));
        if (glimpse.isCutShort() || requestsOfOneBlock(glimpse) > kFewRequests) {
            glimpse.coveredBlocks = 0;
            return glimpse;
        }
    }
    return orRefuse(analyze(kernel, {.onlyBlock = block, .stop = stop}));
}

} // namespace

Expected<std::shared_ptr<const Kernel>> loadAfter(const Kernel* earlier, const Source& source, const Loader& loader)
{
    if (auto variant = earlier != nullptr ? loadVariant(*earlier, source) : nullptr)
        return variant;
    return loader(source).transform([](Kernel&& kernel) { return std::make_shared<const Kernel>(std::move(kernel)); });
}

Expected<Result> firstLookAt(const Source& source, const Loader& loader, const Look& look, const std::stop_token& stop)
{
    return catchRefusal([&] {
        const auto kernel = look.loaded ? look.loaded : orRefuse(loadAfter(look.earlier.get(), source, loader));
        const Dim3 block = kernel->launch.nearestBlock(look.focus.moment ? look.focus.moment->block : look.block);
        const auto analysis = std::make_shared<const Analysis>(analyseBlock(*kernel, block, look, stop));
        const bool isFirstLook = look.expectsWholeLaunch && !analysis->isComplete();
        return orRefuse(makeResult(kernel, analysis, look.focus, isFirstLook, nullptr, stop));
    });
}

} // namespace warplens::ui
