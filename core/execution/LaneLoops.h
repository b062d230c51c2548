#pragma once

#include "core/execution/Cells.h"
#include "core/program/Instruction.h"

namespace warplens {

/// An arithmetic instruction as machine code.
struct LaneLoops {
    /// Computes all `count` lanes, and returns those whose result is undefined.
    LaneMask (*vector)(void* result, const void* a, const void* b, const void* c, int count,
                       const Instruction&) = nullptr;
    /// For inputs that are the same in all lanes. It returns false if the result is undefined.
    bool (*scalar)(std::uint64_t& result, std::uint64_t a, std::uint64_t b, std::uint64_t c,
                   const Instruction&) = nullptr;
};

LaneLoops loopsFor(const Instruction& instruction);

/// Combines a value with the operands of some lanes, one after another.
using Fold = std::uint64_t (*)(std::uint64_t value, const std::uint64_t* operands, LaneMask lanes);
/// Combines each lane's cell with its operand, as `updateCells` does. `met` gets the value that each lane met.
using Update = bool (*)(const LaneCells& cells, const std::uint64_t* operands, LaneMask lanes, std::uint64_t* met);

// These are null unless reductions and atomics can combine with `op`.
Fold foldFor(Op op, Type type);
Update updateFor(Op op, Type type);

} // namespace warplens
