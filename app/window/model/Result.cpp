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
           !earlier->analysis->isCutShort() && earlier->access().buffer == scene.access().buffer;
}

/// A glimpse of the block will do if it reaches the request.
Inspection inspectionOf(const Scene& scene, Moment at, const std::stop_token& stop)
{
    const Kernel& kernel = *scene.kernel;
    if (scene.analysis->isCutShort() && (scene.access().counts.requests > 0 || !scene.access().hasCounts())) {
        Inspection glimpse = orRefuse(inspect(kernel, scene.access(), at, stop, scene.analysis->cutBy));
        if (!scene.access().hasCounts() || at.step < glimpse.selected().steps)
            return glimpse;
    }
    return orRefuse(inspect(kernel, scene.access(), at, stop));
}

void inspectInto(Scene& scene, Moment at, const Scene* earlier, const std::stop_token& stop)
{
    if (showsSameArray(scene, earlier) && earlier->access().sites == scene.access().sites &&
        earlier->inspection->at == at) {
        scene.inspection = earlier->inspection;
        return;
    }
    Inspection inspection = inspectionOf(scene, at, stop);
    // Its few known requests would pass for the whole story.
    if (!scene.access().hasCounts())
        std::ranges::fill(inspection.warps, WarpStep());
    scene.inspection = std::make_shared<const Inspection>(std::move(inspection));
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
               (other.counts.requests > 0 || !scene.analysis->isCutShort()) &&
               other.site(scene.program()).span.line == scene.site().span.line;
    });
    return found == accesses.end() ? kNone : static_cast<int>(found - accesses.begin());
}

std::vector<bool> storedBuffers(const Program& program, const Analysis& analysis)
{
    std::vector<bool> isStoredTo(program.buffers.size());
    for (const Access& access : analysis.accesses) {
        if (access.buffer != kNone && !isLoad(access.site(program).operation))
            isStoredTo[access.buffer] = true;
    }
    return isStoredTo;
}

void showRequest(Scene& scene, const Focus& focus, const Scene* earlier, const std::stop_token& stop)
{
    Moment at = focus.moment.value_or(scene.access().worstAt);
    at.block = scene.kernel->launch.nearestBlock(at.block);
    inspectInto(scene, at, earlier, stop);
    if (const Finding* fault = focus.moment ? nullptr : faultyAddressOf(scene); fault != nullptr && fault->at != at) {
        // Among equally costly requests, a faulty one is the worst.
        Scene faulty = scene;
        inspectInto(faulty, fault->at, earlier, stop);
        if (faulty.step().cost.severity >= scene.step().cost.severity)
            scene = faulty;
    }
    if (showsSameArray(scene, earlier) && !earlier->isGlimpse() &&
        earlier->inspection->at.block == scene.inspection->at.block)
        scene.padding = earlier->padding;
    else
        scene.padding = paddingOf(scene, stop);
}

} // namespace

std::string Scene::stepCount() const
{
    return std::to_string(step().steps) + (inspection->isCutShort ? "+" : "");
}

Badge Result::badge(int access) const
{
    if (const Access& shown = analysis().accesses[access];
        analysis().isCutShort() && shown.hasCounts() && shown.counts.requests == 0)
        return {"…", Badge::Tone::Neutral};
    return badgeOf(kernel(), asShown(analysis().accesses[access], isFirstLook));
}

bool Result::isOnlyARemark(const Finding& finding) const
{
    if (finding.kind != Finding::Kind::UninitializedRead || finding.access == kNone || !kernel().program.name.empty())
        return false;
    const int buffer = analysis().accesses[finding.access].buffer;
    return buffer != kNone && !isStoredTo[buffer];
}

Expected<Result> makeResult(std::shared_ptr<const Kernel> kernel, std::shared_ptr<const Analysis> analysis,
                            const Focus& focus, bool isFirstLook, const Result* earlier, const std::stop_token& stop)
{
    const int index = findAccess(kernel->program, *analysis, focus);
    Result result{.scene = {kernel, analysis, index},
                  .isFirstLook = isFirstLook && !analysis->isCutShort(),
                  .isStoredTo = storedBuffers(kernel->program, *analysis)};
    result.companion = {std::move(kernel), std::move(analysis)};
    if (index == kNone)
        return result;

    return catchRefusal([&] {
        Scene& scene = result.scene;
        showRequest(scene, focus, earlier != nullptr ? &earlier->scene : nullptr, stop);
        result.explanation = explain(*scene.kernel, asShown(scene.access(), result.isFirstLook), *scene.inspection);
        result.companion.accessIndex = companionOf(scene);
        if (result.companion.accessIndex != kNone)
            inspectInto(result.companion, scene.inspection->at, earlier != nullptr ? &earlier->companion : nullptr,
                        stop);
        return std::move(result);
    });
}

} // namespace warplens::ui
