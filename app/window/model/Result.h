#pragma once

#include "app/window/model/Focus.h"
#include "core/analysis/Explanation.h"

namespace warplens::ui {

/// One step of one access in one block: all that a picture needs.
struct Scene {
    std::shared_ptr<const Kernel> kernel;
    std::shared_ptr<const Analysis> analysis;
    int accessIndex = kNone;
    std::shared_ptr<const Inspection> inspection; ///< Null if there is no access.
    /// For each element of a shared array: whether it is padding. Empty if there is none.
    std::vector<bool> padding;

    bool hasAccess() const { return inspection != nullptr; }
    const Program& program() const { return kernel->program; }
    const Access& access() const { return analysis->accesses[accessIndex]; }
    const Site& site() const { return access().site(program()); }
    const WarpStep& step() const { return inspection->selected(); }
    /// Whether not even one block has been run with all its checks.
    bool isGlimpse() const { return analysis->coveredBlocks == 0; }
    /// How many steps the selected warp takes: "64", or "64+" if only the start of the block was run.
    std::string stepCount() const;
    /// Whether banks serve the access, and not segments.
    bool isOnChip() const { return access().space == Space::Shared || access().space == Space::Constant; }
    int lanes() const { return kernel->launch.gpu->lanes; }
    /// The flat index of a lane of the selected warp.
    int threadOf(int lane) const { return inspection->at.warp * lanes() + lane; }
    /// Calls `visit(thread, step, lane)` for each thread of the block that takes part in this step.
    template <typename Visit>
    void forEachThread(Visit visit) const
    {
        for (int warp = 0; warp < std::ssize(inspection->warps); ++warp) {
            const WarpStep& step = inspection->warps[warp];
            forEachLane(step.request.active, [&](int lane) { visit(warp * lanes() + lane, step, lane); });
        }
    }
};

/// What the window shows of one text. It never changes once it is shared.
struct Result {
    Scene scene;
    Scene companion; ///< A global access on the line of the selected shared one, if there is one.
    Explanation explanation;
    /// It covers one block, and the whole launch is expected at once. What would flicker should wait for that.
    bool isFirstLook = false;
    std::vector<bool> isStoredTo; ///< For each buffer.

    const Kernel& kernel() const { return *scene.kernel; }
    const Analysis& analysis() const { return *scene.analysis; }
    const Site& site(int access) const { return analysis().accesses[access].site(kernel().program); }
    AccessKey key(int access) const { return keyOf(kernel().program, analysis().accesses[access]); }
    Badge badge(int access) const;
    /// Whether a finding only says that a fragment reads an array that it never fills, as fragments often do.
    bool isOnlyARemark(const Finding& finding) const;
};

/// Finds the request that `focus` means and runs its block. What `earlier` already holds is not computed again.
Expected<Result> makeResult(std::shared_ptr<const Kernel> kernel, std::shared_ptr<const Analysis> analysis,
                            const Focus& focus, bool isFirstLook, const Result* earlier, const std::stop_token& stop);

} // namespace warplens::ui
