#pragma once

#include "core/ptx/Symbols.h"

namespace warplens::ptx {

/// Writes the ordered blocks as the Program's code, with their transfers and sites.
void emit(const Module& module, const Graph& graph, const Structure& structure, const Symbols& symbols,
          Program& program);

} // namespace warplens::ptx
