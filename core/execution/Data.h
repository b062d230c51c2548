#pragma once

#include "core/program/Program.h"

#include <span>

namespace warplens {

/// Fills `bytes` with what the contents hold from element `first` on, exactly as the executor sees them. An element
/// whose formula is undefined gives 0.
void readContents(const Contents& contents, std::int64_t first, std::span<std::uint8_t> bytes);

} // namespace warplens
