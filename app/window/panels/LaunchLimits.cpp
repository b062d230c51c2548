#include "app/window/panels/LaunchLimits.h"

#include <algorithm>

namespace warplens::ui {

Launch requestedLaunch(const Settings& settings)
{
    Launch launch;
    if (const Gpu* gpu = settings.gpu ? findGpu(settings.gpu->value) : nullptr)
        launch.gpu = gpu;
    if (settings.block)
        launch.block = settings.block->value;
    if (settings.grid)
        launch.grid = settings.grid->value;
    return launch;
}

Launch fitted(Launch launch)
{
    std::int64_t threads = launch.gpu->maxThreads();
    for (int axis = 0; axis < 3; ++axis) {
        launch.block[axis] =
            std::clamp<std::int64_t>(launch.block[axis], 1, std::min(threads, launch.gpu->maxBlock()[axis]));
        launch.grid[axis] = std::clamp<std::int64_t>(launch.grid[axis], 1, launch.gpu->maxGrid()[axis]);
        threads /= launch.block[axis];
    }
    return launch;
}

} // namespace warplens::ui
