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

Expected<Result> firstLookAt(const Source& source, const Kernel* earlier, const Loader& loader, const Look& look,
                             const std::stop_token& stop)
{
    return catchRefusal([&] {
        std::shared_ptr<const Kernel> kernel = earlier != nullptr ? loadVariant(*earlier, source) : nullptr;
        if (!kernel)
            kernel = std::make_shared<const Kernel>(orRefuse(loader(source)));
        const Dim3 block = kernel->launch.nearestBlock(look.focus.moment ? look.focus.moment->block : look.block);
        const auto analysis = std::make_shared<const Analysis>(analyseBlock(*kernel, block, look, stop));
        const bool isFirstLook = look.expectsWholeLaunch && !analysis->isComplete();
        return orRefuse(makeResult(kernel, analysis, look.focus, isFirstLook, nullptr, stop));
    });
}

} // namespace warplens::ui
