#pragma once

#include "core/execution/Drift.h"
#include "core/execution/Registers.h"

namespace warplens {

/// How the result of an arithmetic step drifts across a range of blocks, given its inputs' values in the first block
/// and their drifts, each uniform over `lanes`. A result that is not opaque is also proved never to be undefined,
/// unless no input drifts at all.
Drift driftOf(const Step& step, const Instruction& instruction, const Registers& registers, LaneMask lanes,
              const std::array<Drift, 3>& inputs, const BlockRange& range);

} // namespace warplens
