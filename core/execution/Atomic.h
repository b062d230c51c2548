#pragma once

#include "core/execution/Registers.h"

namespace warplens {

/// One warp's atomic operation.
class Atomic {
public:
    Atomic(const Step& step, const Transfer& transfer, Registers& registers, LaneMask uncertain);

    Type type() const { return m_type; }
    /// Lanes take their turns at a value in memory, which is absent while it is unknown.
    void apply(std::optional<std::uint64_t>& value, LaneMask lanes);

    /// What each lane found in memory, and the lanes for which that is known.
    const LaneValues& found() const { return m_found; }
    LaneMask known() const { return m_known; }

private:
    std::optional<std::uint64_t> after(std::optional<std::uint64_t> value, int lane) const;

    AtomicOp m_op;
    Type m_type;
    Fold m_fold = nullptr;
    LaneMask m_hasOperands;
    LaneMask m_known = 0;
    LaneValues m_b;
    LaneValues m_c;
    LaneValues m_found{};
};

} // namespace warplens
