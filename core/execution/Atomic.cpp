#include "core/execution/Atomic.h"

namespace warplens {

Atomic::Atomic(AtomicOp op, Type type)
    : m_op(op),
      m_arithmetic{.op = op == AtomicOp::Minimum   ? Op::Minimum
                         : op == AtomicOp::Maximum ? Op::Maximum
                                                   : Op::Add,
                   .type = type},
      m_loops(sizeOf(type) < 4 ? LaneLoops{} : loopsFor(m_arithmetic))
{
}

bool Atomic::apply(std::uint64_t& value, bool isKnown, std::uint64_t b, std::uint64_t c) const
{
    switch (m_op) {
    case AtomicOp::Add:
    case AtomicOp::Minimum:
    case AtomicOp::Maximum:
        return isKnown && m_loops.scalar != nullptr && m_loops.scalar(value, value, b, 0, m_arithmetic);
    case AtomicOp::And: value &= b; break;
    case AtomicOp::Or: value |= b; break;
    case AtomicOp::Xor: value ^= b; break;
    case AtomicOp::Increment: value = value >= b ? 0 : value + 1; break;
    case AtomicOp::Decrement: value = value == 0 || value > b ? b : value - 1; break;
    case AtomicOp::CompareAndSwap: value = value == b ? c : value; break;
    case AtomicOp::Exchange: value = b; return true;
    }
    return isKnown;
}

} // namespace warplens
