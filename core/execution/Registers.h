#pragma once

#include "core/base/Unshared.h"
#include "core/execution/Plan.h"
#include "core/execution/Repetition.h"

namespace warplens {

/// One value for each lane. A 32-bit value has a high half of 0.
using LaneValues = std::array<std::uint64_t, kMaxLanes>;

/// Calls `visit` with the lanes as an array of their own type.
template <typename Visit>
auto visitLanes(void* lanes, bool isWide, const Visit& visit)
{
    return isWide ? visit(static_cast<std::uint64_t*>(lanes)) : visit(static_cast<std::uint32_t*>(lanes));
}

/// The registers of one warp. A value that is the same in all lanes stays scalar until a vector of it is wanted.
class alignas(kCacheLineBytes) Registers {
public:
    Registers(const Plan& plan, int lanes);

    /// Makes every variable unknown, for a new warp with these lanes.
    void reset(LaneMask live);
    /// Lanes that have finished need no values kept.
    void retire(LaneMask lanes) { m_live &= ~lanes; }

    int lanes() const { return m_lanes; }
    LaneMask unknown(Slot slot) const { return m_values[slot].unknown; }
    bool isWide(Slot slot) const { return m_values[slot].isWide; }
    bool isUniform(Slot slot) const { return m_values[slot].isUniform; }
    std::uint64_t read(Slot slot, int lane) const;
    void readAll(Slot slot, LaneValues& values);
    /// Every lane's value; its type has the slot's size.
    const void* vector(Slot slot)
    {
        Value& value = m_values[slot];
        if (!value.isSpread)
            spread(value);
        return value.lanes;
    }
    /// `visitLanes` for a slot.
    template <typename Visit>
    auto withLanes(Slot slot, const Visit& visit)
    {
        vector(slot);
        return visitLanes(m_values[slot].lanes, isWide(slot), visit);
    }
    LaneMask lanesHolding(Slot slot, std::uint64_t bits) const
    {
        const Value& value = m_values[slot];
        return !value.isUniform ? equalLanes(value, bits) : value.scalar == bits ? ~LaneMask{0} : 0;
    }
    LaneMask nonZero(Slot slot) const { return ~lanesHolding(slot, 0); }
    /// Absent for a register that the plan dropped, or a value that is unknown.
    std::optional<std::uint64_t> variable(Register number, int lane) const;
    void describe(BlockState& state) const;

    void forget(Slot slot, LaneMask lanes) { m_values[slot].unknown |= lanes; }
    void writeUniform(Slot slot, LaneMask lanes, std::uint64_t bits, LaneMask unknown = 0);
    void write(Slot slot, LaneMask lanes, const LaneValues& values, LaneMask unknown = 0);

    /// Runs an arithmetic step. If a result is undefined, it first calls `onUndefined(lanes)` with the inputs intact.
    template <typename OnUndefined>
    void compute(const Step& step, const Instruction& instruction, LaneMask lanes, const OnUndefined& onUndefined);

private:
    struct Value {
        void* lanes = nullptr;
        LaneMask unknown = ~LaneMask{0};
        std::uint64_t scalar = 0;
        bool isUniform = true;
        bool isSpread = false; ///< `lanes` is up to date.
        bool isWide = false;
        bool isScratch = false;
    };

    /// Whether a write to some lanes may overwrite the others.
    bool mayOverwrite(const Value& value, LaneMask lanes) const
    {
        return value.isScratch || (m_live & ~lanes & ~value.unknown) == 0;
    }
    LaneMask equalLanes(const Value& value, std::uint64_t bits) const;
    void spread(Value& value) const;
    /// Moves the spare vector into the chosen lanes.
    void blendSpare(Value& value, LaneMask lanes, LaneMask unknown);
    void takeSpare(Value& value, LaneMask lanes, LaneMask unknown)
    {
        if (!mayOverwrite(value, lanes))
            return blendSpare(value, lanes, unknown);
        std::swap(value.lanes, m_spare[value.isWide]);
        value.unknown = unknown | ~lanes;
        value.isUniform = false;
        value.isSpread = true;
    }
    LaneMask unknownResult(const Step& step) const;

    const Plan& m_plan;
    int m_lanes;
    LaneMask m_live = 0;
    UnsharedVector<Value> m_values;
    std::unique_ptr<std::byte[]> m_memory;
    /// A narrow and a wide vector. Results are computed there and then swapped into place.
    std::array<void*, 2> m_spare{};
};

template <typename OnUndefined>
void Registers::compute(const Step& step, const Instruction& instruction, LaneMask lanes,
                        const OnUndefined& onUndefined)
{
    const Value& a = m_values[step.in[0]];
    const Value& b = m_values[step.in[1]];
    const Value& c = m_values[step.in[2]];
    Value& result = m_values[step.result];
    LaneMask unknown = (a.unknown | b.unknown | c.unknown) & lanes;
    if (unknown != 0) [[unlikely]] {
        if (step.op == Op::Select || step.op == Op::And)
            unknown &= unknownResult(step);
        if (unknown == lanes)
            return forget(step.result, lanes);
    }

    const bool isUniform = a.isUniform && b.isUniform && c.isUniform;
    std::uint64_t scalar = 0;
    LaneMask undefined = 0;
    if (isUniform)
        undefined = step.loops.scalar(scalar, a.scalar, b.scalar, c.scalar, instruction) ? 0 : lanes;
    else
        undefined = step.loops.vector(m_spare[result.isWide], vector(step.in[0]), vector(step.in[1]),
                                      vector(step.in[2]), m_lanes, instruction);
    undefined &= lanes & ~unknown;
    if (undefined != 0) [[unlikely]]
        onUndefined(undefined);
    if (isUniform)
        writeUniform(step.result, lanes, scalar, unknown | undefined);
    else
        takeSpare(result, lanes, unknown | undefined);
}

inline void Registers::writeUniform(Slot slot, LaneMask lanes, std::uint64_t bits, LaneMask unknown)
{
    Value& value = m_values[slot];
    if (mayOverwrite(value, lanes)) {
        value.scalar = bits;
        value.unknown = unknown | ~lanes;
        value.isUniform = true;
        value.isSpread = false;
        return;
    }
    Value filled{.lanes = m_spare[value.isWide], .scalar = bits, .isWide = value.isWide};
    spread(filled);
    blendSpare(value, lanes, unknown);
}

inline std::uint64_t Registers::read(Slot slot, int lane) const
{
    const Value& value = m_values[slot];
    if (value.isUniform)
        return value.scalar;
    return value.isWide ? static_cast<const std::uint64_t*>(value.lanes)[lane]
                        : static_cast<const std::uint32_t*>(value.lanes)[lane];
}

} // namespace warplens
