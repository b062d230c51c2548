#include "core/execution/DriftRules.h"

#include "core/program/Arithmetic.h"
#include "core/program/Rules.h"

namespace warplens {
namespace {

struct Interval {
    std::int64_t low = kFar;
    std::int64_t high = -kFar;

    void include(std::int64_t value)
    {
        low = std::min(low, value);
        high = std::max(high, value);
    }
    bool isSingle() const { return low == high; }
    Leeway leewayWithin(Interval bounds) const { return {low - bounds.low, bounds.high - high}; }
};

Interval boundsOf(Type type)
{
    const int bits = 8 * sizeOf(type) - (isSigned(type) ? 1 : 0);
    const std::int64_t high = bits >= 60 ? kFar - 1 : (std::int64_t{1} << bits) - 1;
    return {isSigned(type) ? -high - 1 : 0, high};
}

/// The proof for one step. Each requirement that fails leaves the split that may cure it; the first one counts.
class StepProof {
public:
    StepProof(const Step& step, const Instruction& instruction, const Registers& registers, LaneMask lanes,
              const std::array<Drift, 3>& inputs, const BlockRange& range)
        : m_step(step),
          m_instruction(instruction),
          m_registers(registers),
          m_lanes(lanes),
          m_inputs(inputs),
          m_range(range),
          m_types{inputType(instruction, 0), inputType(instruction, 1)}
    {
    }

    Drift prove()
    {
        const Slope result = resultSlope();
        return m_cure ? Drift::unproved(*m_cure) : Drift::along(result);
    }

private:
    const Slope& slope(int input) const { return m_inputs[input].slope; }

    /// The number that an input's bits stand for. One too large to follow comes out just beyond every bound.
    std::int64_t value(int input, int lane) const
    {
        const std::uint64_t bits = m_registers.read(m_step.in[input], lane);
        const Type type = m_types[input];
        if (type == Type::U64)
            return static_cast<std::int64_t>(std::min<std::uint64_t>(bits, kFar));
        const std::int64_t number = type == Type::S64 ? static_cast<std::int64_t>(bits)
                                    : isSigned(type)  ? static_cast<std::int32_t>(bits)
                                                      : static_cast<std::int64_t>(bits);
        return std::clamp(number, -kFar - 1, kFar);
    }

    template <typename Value>
    Interval intervalOf(Value valueIn) const
    {
        Interval interval;
        forEachLane(m_lanes, [&](int lane) { interval.include(valueIn(lane)); });
        return interval;
    }

    Interval values(int input) const
    {
        std::optional<Interval>& known = m_values[input];
        if (!known && m_registers.isUniform(m_step.in[input]))
            known = {value(input, 0), value(input, 0)};
        else if (!known)
            known = intervalOf([&](int lane) { return value(input, lane); });
        return *known;
    }

    void require(std::optional<Split> cure)
    {
        if (!m_cure)
            m_cure = cure;
    }

    Slope giveUp()
    {
        for (const Drift& input : m_inputs)
            require(input.toBeStill(m_range));
        return {};
    }

    void requireWithin(Interval interval, const Slope& moves, Interval bounds)
    {
        const Leeway leeway = interval.leewayWithin(bounds);
        if (leeway.down < 0 || leeway.up < 0)
            giveUp();
        else
            require(moves.toStayWithin(leeway, m_range));
    }

    /// Proves that an input never wraps, so that it can be read as a number and not only as bits.
    Interval number(int input)
    {
        const Interval interval = values(input);
        requireWithin(interval, slope(input), boundsOf(m_types[input]));
        return interval;
    }

    Slope combined(const Slope& base, const Slope& other, std::int64_t factor)
    {
        const std::optional<Slope> sum = base.plus(other, factor, m_range);
        return sum ? *sum : giveUp();
    }

    /// An input that is one number in all lanes and all blocks.
    std::optional<std::int64_t> constant(int input) const
    {
        const Interval interval = values(input);
        const bool isConstant = slope(input).isZero() && interval.isSingle() && std::abs(interval.low) < kFar;
        return isConstant ? std::optional(interval.low) : std::nullopt;
    }

    bool isOverflowUndefined() const { return m_instruction.isChecked && isSigned(m_instruction.type); }

    Slope sum(int sign)
    {
        const Slope result = combined(slope(0), slope(1), sign);
        if (isOverflowUndefined()) {
            const Interval a = number(0);
            const Interval b = number(1);
            const Interval added = sign > 0 ? b : Interval{-b.high, -b.low};
            requireWithin(a.isSingle() || b.isSingle()
                              ? Interval{a.low + added.low, a.high + added.high}
                              : intervalOf([&](int lane) { return value(0, lane) + sign * value(1, lane); }),
                          result, boundsOf(m_instruction.type));
        }
        return result;
    }

    Slope product()
    {
        const int moving = slope(0).isZero() ? 1 : 0;
        const std::optional<std::int64_t> factor = constant(1 - moving);
        if (!factor)
            return giveUp();
        if (isOverflowUndefined()) {
            const std::int64_t most = boundsOf(m_instruction.type).high / std::max<std::int64_t>(std::abs(*factor), 1);
            requireWithin(values(moving), slope(moving), {-most, most});
        }
        return combined({}, slope(moving), *factor);
    }

    /// The slope of input a divided by a positive constant, and rounded down.
    Slope quotient(std::int64_t divisor, bool mayBeNegative)
    {
        const Interval bounds = boundsOf(m_instruction.type);
        requireWithin(values(0), slope(0), {mayBeNegative ? bounds.low : 0, bounds.high});
        const std::optional<Split> interleave = slope(0).toBeMultipleOf(divisor);
        if (!interleave) {
            const auto [x, y, z] = slope(0).along;
            return {{x / divisor, y / divisor, z / divisor}};
        }
        // The quotient is no line, so it must be the same throughout. Choose the cure that makes fewer parts.
        const Interval remainders =
            intervalOf([&](int lane) { return (value(0, lane) % divisor + divisor) % divisor; });
        const std::optional<Split> cut = slope(0).toStayWithin(remainders.leewayWithin({0, divisor - 1}), m_range);
        const Leeway reach = slope(0).reach(m_range);
        if (cut)
            require((reach.down + reach.up) / divisor < m_range.partCount(*interleave) / 2 ? cut : interleave);
        return {};
    }

    Slope remainder(std::int64_t divisor, bool mayBeNegative)
    {
        return slope(0).toBeMultipleOf(divisor) || !mayBeNegative
                   ? combined(slope(0), quotient(divisor, mayBeNegative), -divisor)
                   : Slope{};
    }

    Slope division()
    {
        const std::optional<std::int64_t> divisor = constant(1);
        if (!divisor || *divisor <= 0)
            return giveUp();
        return m_step.op == Op::Divide ? quotient(*divisor, false) : remainder(*divisor, false);
    }

    Slope shift()
    {
        const std::optional<std::int64_t> count = constant(1);
        if (!count || *count >= std::min(8 * sizeOf(m_instruction.type), 60))
            return giveUp();
        const std::int64_t power = std::int64_t{1} << *count;
        return m_step.op == Op::ShiftLeft ? combined({}, slope(0), power) : quotient(power, true);
    }

    /// A slope that is a multiple of 2^k leaves the low k bits alone. Above them, the other input must be all 0 or
    /// all 1.
    Slope bitwise()
    {
        const int moving = slope(0).isZero() ? 1 : 0;
        if (!slope(1 - moving).isZero())
            return giveUp();
        const std::uint64_t allBits = firstLanes(8 * std::max(sizeOf(m_instruction.type), 4));
        std::uint64_t ones = 0;
        std::uint64_t zeros = 0;
        forEachLane(m_lanes, [&](int lane) {
            ones |= m_registers.read(m_step.in[1 - moving], lane);
            zeros |= allBits & ~m_registers.read(m_step.in[1 - moving], lane);
        });
        const bool isMostlyOnes = zeros < ones;
        const auto lowBits = static_cast<int>(std::bit_width(std::min(ones, zeros)));
        if (lowBits >= 60)
            return giveUp();
        const std::int64_t power = std::int64_t{1} << lowBits;
        if (m_step.op == Op::And && moving == 0 && constant(1) == power - 1)
            return remainder(power, true);
        require(slope(moving).toBeMultipleOf(power));
        if (m_step.op == Op::Xor)
            return combined({}, slope(moving), isMostlyOnes ? -1 : 1);
        return (m_step.op == Op::And) == isMostlyOnes ? slope(moving) : Slope{};
    }

    /// Proves that a comparison comes out the same in every block, and returns the lanes where a is less than b.
    LaneMask order(Op comparison)
    {
        number(0);
        number(1);
        Leeway leeway;
        LaneMask less = 0;
        forEachLane(m_lanes, [&](int lane) {
            const std::int64_t difference = value(0, lane) - value(1, lane) - (comparison == Op::LessOrEqual ? 1 : 0);
            less |= difference < 0 ? laneBit(lane) : 0;
            if (difference < 0)
                leeway.limit(kFar, -difference - 1);
            else if (comparison == Op::Less || comparison == Op::LessOrEqual)
                leeway.limit(difference, kFar);
            else
                leeway.limit(std::max<std::int64_t>(difference - 1, 0), difference == 0 ? 0 : kFar);
        });
        require(combined(slope(0), slope(1), -1).toStayWithin(leeway, m_range));
        return less;
    }

    Slope extreme()
    {
        const LaneMask less = order(Op::Less);
        const LaneMask takesA = m_step.op == Op::Minimum ? less : m_lanes & ~less;
        return takesA == m_lanes || slope(0) == slope(1) ? slope(0) : takesA == 0 ? slope(1) : giveUp();
    }

    Slope conversion()
    {
        // Bits are kept modulo the register's size; any other change of size needs the number itself.
        const Type to = m_instruction.type;
        if (sizeOf(m_instruction.from) < std::max(sizeOf(to), 4))
            number(0);
        if (sizeOf(to) < 4)
            requireWithin(values(0), slope(0), boundsOf(to));
        return slope(0);
    }

    Slope resultSlope()
    {
        if (m_step.op == Op::Move || m_step.op == Op::Assume)
            return slope(0);
        if (isFloat(m_instruction.type) || isFloat(m_types[0]))
            return giveUp();
        switch (m_step.op) {
        case Op::Convert: return conversion();
        case Op::Add: return sum(1);
        case Op::Subtract: return sum(-1);
        case Op::Multiply: return product();
        case Op::Divide:
        case Op::Remainder: return division();
        case Op::ShiftLeft:
        case Op::ShiftRight: return shift();
        case Op::And:
        case Op::Or:
        case Op::Xor: return bitwise();
        case Op::Minimum:
        case Op::Maximum: return extreme();
        case Op::Index:
            if (sizeOf(m_instruction.type) < 8)
                number(1);
            return combined(slope(0), slope(1), static_cast<std::int64_t>(m_registers.read(m_step.in[2], 0)));
        default: break;
        }
        if (!isComparison(m_step.op))
            return giveUp();
        order(m_step.op);
        return {};
    }

    const Step& m_step;
    const Instruction& m_instruction;
    const Registers& m_registers;
    LaneMask m_lanes;
    const std::array<Drift, 3>& m_inputs;
    const BlockRange& m_range;
    std::array<Type, 2> m_types;
    mutable std::array<std::optional<Interval>, 2> m_values;
    std::optional<Split> m_cure;
};

} // namespace

Drift driftOf(const Step& step, const Instruction& instruction, const Registers& registers, LaneMask lanes,
              const std::array<Drift, 3>& inputs, const BlockRange& range)
{
    for (const Drift& input : inputs)
        if (input.opaque != 0)
            return input;
    if ((inputs[0].moving | inputs[1].moving | inputs[2].moving) == 0)
        return {};
    return StepProof(step, instruction, registers, lanes, inputs, range).prove();
}

} // namespace warplens
