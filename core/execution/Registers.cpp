#include "core/execution/Registers.h"

#include "core/base/Vectorised.h"

#include <utility>

namespace warplens {

Registers::Registers(const Plan& plan, int lanes) : m_plan(plan), m_lanes(lanes)
{
    const auto bytesFor = [lanes](bool isWide) -> std::size_t { return lanes * (isWide ? 8 : 4); };
    std::size_t size = 2 * kCacheLineBytes + bytesFor(false) + bytesFor(true);
    for (const SlotInfo& slot : plan.slots)
        size += bytesFor(slot.isWide);
    // Left untouched, the vectors of values that stay scalar take no memory.
    m_memory = std::make_unique_for_overwrite<std::byte[]>(size);
    void* start = m_memory.get();
    auto* next = static_cast<std::byte*>(std::align(kCacheLineBytes, 1, start, size));
    const auto take = [&](bool isWide) { return std::exchange(next, next + bytesFor(isWide)); };

    m_spare = {take(false), take(true)};
    m_values.reserve(plan.slots.size());
    for (const SlotInfo& slot : plan.slots)
        m_values.push_back({.lanes = take(slot.isWide),
                            .unknown = slot.constant ? 0 : ~LaneMask{0},
                            .scalar = slot.constant.value_or(0),
                            .isWide = slot.isWide,
                            .isScratch = slot.isScratch});
}

void Registers::reset(LaneMask live)
{
    m_live = live;
    for (const Slot slot : m_plan.variables)
        m_values[slot].unknown = ~LaneMask{0};
}

void Registers::readAll(Slot slot, LaneValues& values)
{
    withLanes(slot, [&values, count = m_lanes](const auto* from) {
        forAllLanes(count, [&](int lane) { values[lane] = from[lane]; });
    });
}

LaneMask Registers::equalLanes(const Value& value, std::uint64_t bits) const
{
    return visitLanes(value.lanes, value.isWide, [bits, count = m_lanes]<typename T>(const T* lanes) {
        return lanesWhere(count, [&](int lane) { return lanes[lane] == static_cast<T>(bits); });
    });
}

std::optional<std::uint64_t> Registers::variable(Register number, int lane) const
{
    const Slot slot = m_plan.slotOfRegister[number];
    return slot == kNone || hasLane(unknown(slot), lane) ? std::nullopt : std::optional(read(slot, lane));
}

void Registers::describe(BlockState& state) const
{
    for (Slot slot = 0; slot < std::ssize(m_values); ++slot) {
        const LaneMask known = m_live & ~unknown(slot);
        state.insert(state.end(), {known, isUniform(slot) ? 1U : 0U});
        forEachLane(isUniform(slot) ? known & -known : known, [&](int lane) { state.push_back(read(slot, lane)); });
    }
}

void Registers::write(Slot slot, LaneMask lanes, const LaneValues& values, LaneMask unknown)
{
    Value& value = m_values[slot];
    visitLanes(m_spare[value.isWide], value.isWide, [&values, count = m_lanes]<typename T>(T* to) {
        forAllLanes(count, [&](int lane) { to[lane] = static_cast<T>(values[lane]); });
    });
    takeSpare(value, lanes, unknown);
}

void Registers::spread(Value& value) const
{
    visitLanes(value.lanes, value.isWide, [bits = value.scalar, count = m_lanes]<typename T>(T* to) {
        forAllLanes(count, [&](int lane) { to[lane] = static_cast<T>(bits); });
    });
    value.isSpread = true;
}

WARPLENS_APART void Registers::blendSpare(Value& value, LaneMask lanes, LaneMask unknown)
{
    if (!value.isSpread)
        spread(value);
    vectorised([&value, lanes, spare = m_spare[value.isWide], count = m_lanes] {
        visitLanes(value.lanes, value.isWide, [&]<typename T>(T* to) {
            assignLanes(to, count, lanes, [&](int lane) { return static_cast<const T*>(spare)[lane]; });
        });
    });
    value.unknown = (value.unknown & ~lanes) | (unknown & lanes);
    value.isUniform = false;
}

/// A selection needs only the input that it selects, and an And only an input that is 0.
WARPLENS_APART LaneMask Registers::unknownResult(const Step& step) const
{
    const auto [a, b, c] = step.in;
    if (step.op == Op::Select)
        return unknown(a) | (nonZero(a) & unknown(b)) | (~nonZero(a) & unknown(c));
    return (unknown(a) | nonZero(a)) & (unknown(b) | nonZero(b));
}

} // namespace warplens
