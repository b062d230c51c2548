#pragma once

#include "core/execution/LaneLoops.h"

namespace warplens {

/// What an atomic operation leaves in memory.
class Atomic {
public:
    Atomic(AtomicOp op, Type type);

    /// Updates a value with the operands `b` and `c`, and returns whether the result is known.
    bool apply(std::uint64_t& value, bool isKnown, std::uint64_t b, std::uint64_t c) const;

private:
    AtomicOp m_op;
    Instruction m_arithmetic;
    LaneLoops m_loops; ///< Only for the operations whose result depends on the type.
};

} // namespace warplens
