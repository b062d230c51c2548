#pragma once

#include "core/execution/Registers.h"

namespace warplens {

/// Runs a shuffle, a ballot, a match or a reduction. Lanes that may not be running make what they feed unknown.
void runCrossLane(const Step& step, const Instruction& instruction, Registers& registers, LaneMask lanes,
                  LaneMask uncertain);

} // namespace warplens
