#include "core/execution/Atomic.h"

namespace warplens {

Atomic::Atomic(const Step& step, const Transfer& transfer, Registers& registers, LaneMask uncertain)
    : m_op(transfer.atomic),
      m_type(transfer.parts.empty() ? Type::U32 : transfer.parts[0].type),
      m_hasOperands(~(registers.unknown(step.in[1]) | registers.unknown(step.in[2]) | uncertain))
{
    if (const std::optional<Op> combiner = combinerOf(m_op); combiner && sizeOf(m_type) < 4)
        m_hasOperands = 0;
    else if (combiner)
        m_combine = updateFor(*combiner, m_type);
    registers.readAll(step.in[1], m_b);
    if (m_op == AtomicOp::CompareAndSwap)
        registers.readAll(step.in[2], m_c);
}

bool Atomic::update(const LaneCells& cells, LaneMask lanes)
{
    m_known |= lanes;
    if (m_combine != nullptr)
        return m_combine(cells, m_b.data(), lanes, m_found.data());
    bool hasChanged = false;
    withSize(std::max(sizeOf(m_type), 4), [&]<typename T>(T) {
        hasChanged =
            updateCells<T>(cells, lanes, [this](T old, int lane) { return replacementOf(m_found[lane] = old, lane); });
    });
    return hasChanged;
}

std::optional<std::uint64_t> Atomic::after(std::optional<std::uint64_t> value, int lane)
{
    m_found[lane] = value.value_or(0);
    m_known |= value ? laneBit(lane) : 0;
    if (!canUpdate(laneBit(lane)))
        return std::nullopt;
    if (!value)
        return m_op == AtomicOp::Exchange ? std::optional(m_b[lane]) : std::nullopt;
    auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof *value>>(*value);
    LaneCells cells;
    cells[lane] = bytes.data();
    update(cells, laneBit(lane));
    return std::bit_cast<std::uint64_t>(bytes);
}

inline std::uint64_t Atomic::replacementOf(std::uint64_t old, int lane) const
{
    const std::uint64_t b = m_b[lane];
    switch (m_op) {
    case AtomicOp::Increment: return old >= b ? 0 : old + 1;
    case AtomicOp::Decrement: return old == 0 || old > b ? b : old - 1;
    case AtomicOp::CompareAndSwap: return old == b ? m_c[lane] : old;
    default: return b;
    }
}

} // namespace warplens
