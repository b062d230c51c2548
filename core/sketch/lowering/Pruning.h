#pragma once

#include "core/program/Program.h"

namespace warplens::sketch {

/// Removes what belongs to code that was lowered and then dropped, such as the operand of sizeof.
void pruneUnused(Program& program);

} // namespace warplens::sketch
