#include "core/execution/Atomic.h"

namespace warplens {

Atomic::Atomic(const Step& step, const Transfer& transfer, Registers& registers, LaneMask uncertain)
    : m_op(transfer.atomic),
      m_type(transfer.parts.empty() ? Type::U32 : transfer.parts[0].type),
      m_hasOperands(~(registers.unknown(step.in[1]) | registers.unknown(step.in[2]) | uncertain))
{
    if (const std::optional<Op> combiner = combinerOf(m_op); combiner && sizeOf(m_type) >= 4)
        m_fold = foldFor(*combiner, m_type);
    registers.readAll(step.in[1], m_b);
    if (m_op == AtomicOp::CompareAndSwap)
        registers.readAll(step.in[2], m_c);
}

void Atomic::apply(std::optional<std::uint64_t>& value, LaneMask lanes)
{
    if (m_fold != nullptr && value) {
        const LaneMask lacking = lanes & ~m_hasOperands;
        const LaneMask folded = lanes & firstLanes(lowestLane(lacking));
        value = m_fold(*value, m_b.data(), folded, m_found.data());
        m_known |= folded;
        lanes &= ~folded;
    }
    forEachLane(lanes, [&](int lane) {
        m_found[lane] = value.value_or(0);
        m_known |= value ? laneBit(lane) : 0;
        value = after(value, lane);
    });
}

/// For the operations that are no fold.
std::optional<std::uint64_t> Atomic::after(std::optional<std::uint64_t> value, int lane) const
{
    const std::uint64_t b = m_b[lane];
    if (!hasLane(m_hasOperands, lane) || (!value && m_op != AtomicOp::Exchange))
        return std::nullopt;
    const std::uint64_t old = value.value_or(0);
    switch (m_op) {
    case AtomicOp::Exchange: return b;
    case AtomicOp::Increment: return old >= b ? 0 : old + 1;
    case AtomicOp::Decrement: return old == 0 || old > b ? b : old - 1;
    case AtomicOp::CompareAndSwap: return old == b ? m_c[lane] : old;
    default: return std::nullopt;
    }
}

} // namespace warplens
