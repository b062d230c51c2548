#include "app/window/model/Result.h"

#include "app/window/model/Padding.h"

#include <algorithm>

namespace warplens::ui {
namespace {

/// Pills would flash as provisional between a first look and the whole launch, a few milliseconds later.
Access asShown(Access access, bool isFirstLook)
{
    if (isFirstLook && access.status == Status::Estimated)
        access.status = access.assumptions.empty() ? Status::Exact : Status::Assumed;
    return access;
}

bool showsSameArray(const Scene& scene, const Scene* earlier)
{
    return earlier != nullptr && earlier->hasAccess() && earlier->kernel == scene.kernel &&
           earlier->access().buffer == scene.access().buffer;
}

Expected<void> inspectInto(Scene& scene, Moment at, const Scene* earlier, const std::stop_token& stop)
{
    if (showsSameArray(scene, earlier) && earlier->access().sites == scene.access().sites &&
        earlier->inspection->at == at) {
        scene.inspection = earlier->inspection;
        return {};
    }
    return inspect(*scene.kernel, scene.access(), at, stop).map([&](Inspection&& inspection) {
        // Its few known requests would pass for the whole story.
        if (!scene.access().hasCounts())
            std::ranges::fill(inspection.warps, WarpStep());
        scene.inspection = std::make_shared<const Inspection>(std::move(inspection));
    });
}

const Finding* faultyAddressOf(const Scene& scene)
{
    const auto found = std::ranges::find_if(scene.analysis->findings, [&](const Finding& finding) {
        return finding.access == scene.accessIndex &&
               (finding.kind == Finding::Kind::OutOfBounds || finding.kind == Finding::Kind::Misaligned);
    });
    return found == scene.analysis->findings.end() ? nullptr : &*found;
}

int companionOf(const Scene& scene)
{
    if (!scene.isOnChip())
        return kNone;
    const auto& accesses = scene.analysis->accesses;
    const auto found = std::ranges::find_if(accesses, [&](const Access& other) {
        return other.space == Space::Global && other.hasCounts() &&
               other.site(scene.program()).span.line == scene.site().span.line;
    });
    return found == accesses.end() ? kNone : static_cast<int>(found - accesses.begin());
}

} // namespace

Badge Result::badge(int access) const
{
    return badgeOf(kernel(), asShown(analysis().accesses[access], isFirstLook));
}

bool Result::isOnlyARemark(const Finding& finding) const
{
    const Program& program = kernel().program;
    if (finding.kind != Finding::Kind::UninitializedRead || finding.access == kNone || !program.name.empty())
        return false;
    const Access& read = analysis().accesses[finding.access];
    return std::ranges::all_of(analysis().accesses, [&](const Access& access) {
        return access.buffer != read.buffer || isLoad(access.site(program).operation);
    });
}

Expected<Result> makeResult(std::shared_ptr<const Kernel> kernel, std::shared_ptr<const Analysis> analysis,
                            const Focus& focus, bool isFirstLook, const Result* earlier, const std::stop_token& stop)
{
    const int index = findAccess(kernel->program, *analysis, focus);
    Result result{.scene = {kernel, analysis, index}, .isFirstLook = isFirstLook};
    result.companion = {std::move(kernel), std::move(analysis)};
    if (index == kNone)
        return result;

    Scene& scene = result.scene;
    const Scene* earlierScene = earlier != nullptr ? &earlier->scene : nullptr;
    Moment at = focus.moment.value_or(scene.access().worstAt);
    at.block = scene.kernel->launch.nearestBlock(at.block);
    if (auto done = inspectInto(scene, at, earlierScene, stop); !done)
        return tl::unexpected(done.error());
    if (const Finding* fault = focus.moment ? nullptr : faultyAddressOf(scene)) {
        // Among equally costly requests, a faulty one is the worst.
        Scene faulty = scene;
        if (inspectInto(faulty, fault->at, earlierScene, stop) &&
            faulty.step().cost.severity >= scene.step().cost.severity)
            scene = faulty;
    }
    at = scene.inspection->at;

    const bool knowsPadding = showsSameArray(scene, earlierScene) && earlierScene->inspection->at.block == at.block;
    scene.padding = knowsPadding ? earlierScene->padding : paddingOf(scene, stop);
    result.explanation = explain(*scene.kernel, asShown(scene.access(), isFirstLook), *scene.inspection);

    result.companion.accessIndex = companionOf(scene);
    if (result.companion.accessIndex != kNone) {
        if (auto done = inspectInto(result.companion, at, earlier != nullptr ? &earlier->companion : nullptr, stop);
            !done)
            return tl::unexpected(done.error());
    }
    return result;
}

Expected<Result> firstLookAt(const Source& source, const Loader& loader, const Focus& focus, Dim3 block,
                             bool expectsWholeLaunch, const std::stop_token& stop)
{
    return loader(source).and_then([&](Kernel&& loaded) {
        const auto kernel = std::make_shared<const Kernel>(std::move(loaded));
        const Dim3 only = kernel->launch.nearestBlock(focus.moment ? focus.moment->block : block);
        return analyze(*kernel, {.onlyBlock = only, .stop = stop}).and_then([&](Analysis&& analysis) {
            const bool isFirstLook = expectsWholeLaunch && !analysis.isComplete();
            return makeResult(kernel, std::make_shared<const Analysis>(std::move(analysis)), focus, isFirstLook,
                              nullptr, stop);
        });
    });
}

} // namespace warplens::ui
