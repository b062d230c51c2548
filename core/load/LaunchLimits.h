#pragma once

#include "core/execution/Launch.h"
#include "core/program/Program.h"
#include "core/source/Settings.h"

namespace warplens {

// These `refuse` what the chosen GPU cannot run.

Launch launchOf(const Settings& settings);
void checkSharedMemory(const Program& program, const Settings& settings, const Gpu& gpu);

} // namespace warplens
