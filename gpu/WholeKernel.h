#pragma once

#include "gpu/driver/Context.h"
#include "gpu/emit/LaunchPlan.h"

namespace warplens::measuring {

/// A text as one real kernel: the matching kernel of a sketch, or in compiled mode the user's own.
class WholeKernel {
public:
    /// Needs no GPU, but for a sketch it needs NVRTC. The kernel must outlive the result.
    static Expected<WholeKernel> prepare(const Kernel& kernel, const Analysis& analysis, int capability);

    /// Launches it with the user's grid, after a warm-up.
    Expected<KernelTiming> time(Context& context) const;

private:
    KernelTiming timeOrRefuse(Context& context) const;

    std::string m_image;
    std::string m_entry;
    Launch m_launch;
    matching::LaunchPlan m_plan;
};

} // namespace warplens::measuring
