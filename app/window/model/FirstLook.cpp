#include "app/window/model/FirstLook.h"

#include "core/load/Load.h"

#include <algorithm>

namespace warplens::ui {
namespace {

/// A block with so few is checked for races within a small part of a frame.
constexpr double kFewRequests = 256;
/// More than a screen lists.
constexpr int kAccessesOfGlimpse = 80;
/// It shows only one, but its neighbours tell what is padding.
constexpr int kAccessesOfPeek = 16;

double requestsOfOneBlock(const Analysis& analysis)
{
    double requests = 0;
    for (const Access& access : analysis.accesses)
        requests += static_cast<double>(access.counts.requests);
    return requests / static_cast<double>(analysis.totalBlocks);
}

std::optional<LineRange> excerptFor(const Kernel& kernel, const Focus& focus, int count)
{
    const bool isOnAccess =
        std::ranges::contains(kernel.program.sites, focus.line, [](const Site& site) { return site.span.line; });
    return linesToGlimpse(kernel, isOnAccess || !focus.access ? focus.line : focus.access->line, count);
}

Analysis analyseBlock(const Kernel& kernel, Dim3 block, const Look& look, std::optional<LineRange> excerpt,
                      const std::stop_token& stop)
{
    if (look.mayGlimpse) {
        Analysis glimpse = orRefuse(analyze(
            kernel, {.onlyBlock = block, .checksMemory = false, .glimpse = glimpseOf(kernel, excerpt), .stop = stop}));
        if (glimpse.isCutShort() || requestsOfOneBlock(glimpse) > kFewRequests) {
            glimpse.coveredBlocks = 0;
            return glimpse;
        }
    }
    return orRefuse(analyze(kernel, {.onlyBlock = block, .stop = stop}));
}

Result lookAt(const std::shared_ptr<const Kernel>& kernel, const Look& look, std::optional<LineRange> excerpt,
              const std::stop_token& stop)
{
    const Dim3 block = kernel->launch.nearestBlock(look.focus.moment ? look.focus.moment->block : look.block);
    const auto analysis = std::make_shared<const Analysis>(analyseBlock(*kernel, block, look, excerpt, stop));
    const bool isFirstLook = look.expectsWholeLaunch && !analysis->isComplete();
    return orRefuse(makeResult(kernel, analysis, look.focus, isFirstLook, nullptr, stop));
}

} // namespace

Expected<Result> firstLookAt(const Source& source, const Kernel* earlier, const Loader& loader, const Look& look,
                             const std::stop_token& stop)
{
    return catchRefusal([&] {
        std::shared_ptr<const Kernel> kernel = earlier != nullptr ? loadVariant(*earlier, source) : nullptr;
        if (!kernel)
            kernel = std::make_shared<const Kernel>(orRefuse(loader(source)));
        return lookAt(kernel, look, excerptFor(*kernel, look.focus, kAccessesOfGlimpse), stop);
    });
}

std::shared_ptr<const Result> peekAt(const Source& source, const Kernel& earlier, const Look& look,
                                     const std::stop_token& stop)
{
    const std::optional<LineRange> excerpt =
        look.mayGlimpse ? excerptFor(earlier, look.focus, kAccessesOfPeek) : std::nullopt;
    const std::shared_ptr<const Kernel> kernel = excerpt ? loadVariant(earlier, source, excerpt) : nullptr;
    if (!kernel)
        return nullptr;
    Expected<Result> result = catchRefusal([&] { return lookAt(kernel, look, excerpt, stop); });
    // A use of the access that the excerpt cannot follow stands beside it, with no count.
    const bool showsFocus = result && result->scene.hasAccess() &&
                            result->key(result->scene.accessIndex) == look.focus.access &&
                            result->analysis().countsAllOn(kernel->program, look.focus.access->line);
    return showsFocus ? std::make_shared<const Result>(std::move(*result)) : nullptr;
}

} // namespace warplens::ui
