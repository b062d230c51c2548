#pragma once

#include "core/execution/Launch.h"
#include "core/source/Settings.h"

namespace warplens::ui {

/// What the settings ask for, whether or not the GPU can run it.
Launch requestedLaunch(const Settings& settings);
/// The nearest launch that its GPU can run. The block keeps its width for as long as it can.
Launch fitted(Launch launch);

} // namespace warplens::ui
