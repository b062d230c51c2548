#pragma once

#include "core/load/Kernel.h"

namespace warplens::measuring {

/// What a timing of the whole kernel belongs to: its code, launch, arguments and data. Comments, spacing and the names
/// in a sketch do not count.
std::string fingerprintOf(const Kernel& kernel);

} // namespace warplens::measuring
