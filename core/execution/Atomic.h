#pragma once

#include "core/execution/Registers.h"

namespace warplens {

/// One warp's atomic operation. Lanes take their turns in order, which is one of the orders that the hardware may
/// choose.
class Atomic {
public:
    Atomic(const Step& step, const Transfer& transfer, Registers& registers, LaneMask uncertain);

    Type type() const { return m_type; }
    /// Whether these lanes turn known values into known values.
    bool canUpdate(LaneMask lanes) const { return (lanes & ~m_hasOperands) == 0; }
    /// For known scalars of at least 4 bytes, in lanes that `canUpdate`. It returns whether any has changed.
    bool update(const LaneCells& cells, LaneMask lanes);
    /// One lane's turn at a value, which is absent while it is unknown.
    std::optional<std::uint64_t> after(std::optional<std::uint64_t> value, int lane);

    /// What each lane found in memory, and the lanes for which that is known.
    const LaneValues& found() const { return m_found; }
    LaneMask known() const { return m_known; }

private:
    /// For the operations that have no combiner.
    std::uint64_t replacementOf(std::uint64_t old, int lane) const;

    AtomicOp m_op;
    Type m_type;
    Update m_combine = nullptr;
    LaneMask m_hasOperands;
    LaneMask m_known = 0;
    LaneValues m_b;
    LaneValues m_c;
    LaneValues m_found{};
};

} // namespace warplens
