#include "core/execution/LaneLoops.h"

#include "core/base/Vectorised.h"
#include "core/program/Rules.h"

namespace warplens {
namespace {

template <typename R>
LaneMask vectorLoop(void* result, const void* a, const void* b, const void* c, int count,
                    const Instruction& instruction)
{
    return vectorised([&, result, a, b, c, count, rounding = instruction.rounding] {
        LaneMask undefined = 0;
        for (int first = 0; first < count; first += kLaneGroup) {
            const auto* x = static_cast<const typename R::A*>(a) + first;
            const auto* y = static_cast<const typename R::B*>(b) + first;
            const auto* z = static_cast<const typename R::C*>(c) + first;
            if constexpr (R::kCanBeUndefined) {
                const auto findUndefined = [&](bool followsC) {
                    return lanesWhere(kLaneGroup, [&](int lane) { return R::isUndefined(x[lane], y[lane], followsC); });
                };
                undefined |= (instruction.isChecked ? findUndefined(true) : findUndefined(false)) << first;
            }
            auto* to = static_cast<typename R::Result*>(result) + first;
            WARPLENS_INDEPENDENT_LANES
            for (int lane = 0; lane < kLaneGroup; ++lane)
                to[lane] = R::apply(x[lane], y[lane], z[lane], rounding);
        }
        return undefined;
    });
}

/// Nearly every `Index` scales by a power of two, and AVX2 can shift 64 bits but not multiply them.
template <typename T>
LaneMask shiftedIndexLoop(void* result, const void* a, const void* b, const void*, int count,
                          const Instruction& instruction)
{
    vectorised([to = static_cast<std::uint64_t*>(result), base = static_cast<const std::uint64_t*>(a),
                index = static_cast<const T*>(b), count, shift = std::countr_zero(instruction.in[2].bits)] {
        forAllLanes(count,
                    [&](int lane) { to[lane] = base[lane] + (static_cast<std::uint64_t>(index[lane]) << shift); });
    });
    return 0;
}

/// Processors divide 64-bit integers slowly and one at a time, but most that a kernel divides would fit in 31 bits.
template <Op op, typename T>
LaneMask wideDivisionLoop(void* result, const void* a, const void* b, const void* c, int count,
                          const Instruction& instruction)
{
    const bool isDone = vectorised([to = static_cast<std::uint64_t*>(result), x = static_cast<const std::uint64_t*>(a),
                                    y = static_cast<const std::uint64_t*>(b), count] {
        std::uint64_t bits = 0;
        forAllLanes(count, [&](int lane) { bits |= x[lane] | y[lane] | (y[lane] - 1); });
        if (bits > INT32_MAX)
            return false;
        forAllLanes(count, [&](int lane) {
            to[lane] = Rule<op, std::int32_t>::apply(static_cast<std::uint32_t>(x[lane]),
                                                     static_cast<std::uint32_t>(y[lane]), 0, {});
        });
        return true;
    });
    return isDone ? 0 : vectorLoop<Rule<op, T>>(result, a, b, c, count, instruction);
}

template <typename R>
constexpr auto kVectorLoop = &vectorLoop<R>;

template <Op op, std::integral T>
    requires(isDivision(op) && sizeof(T) == 8)
constexpr auto kVectorLoop<Rule<op, T>> = &wideDivisionLoop<op, T>;

template <typename R>
struct Combiner {
    static constexpr Fold fold = nullptr;
    static constexpr Update update = nullptr;
};

template <Op op, typename T>
    requires(op == Op::Add || op == Op::Minimum || op == Op::Maximum || op == Op::And || op == Op::Or || op == Op::Xor)
struct Combiner<Rule<op, T>> {
    static Bits<T> combine(Bits<T> value, std::uint64_t operand)
    {
        return Rule<op, T>::apply(value, static_cast<Bits<T>>(operand), 0, {});
    }

    static std::uint64_t fold(std::uint64_t value, const std::uint64_t* operands, LaneMask lanes)
    {
        auto bits = static_cast<Bits<T>>(value);
        forEachLane(lanes, [&](int lane) { bits = combine(bits, operands[lane]); });
        return bits;
    }

    static bool update(const LaneCells& cells, const std::uint64_t* operands, LaneMask lanes, std::uint64_t* met)
    {
        return updateCells<Bits<T>>(cells, lanes, [=](Bits<T> old, int lane) {
            met[lane] = old;
            return combine(old, operands[lane]);
        });
    }
};

} // namespace

LaneLoops loopsFor(const Instruction& instruction)
{
    LaneLoops loops = visitRule(instruction, []<typename R>(R) { return LaneLoops{kVectorLoop<R>, &evaluateRule<R>}; });
    if (instruction.op == Op::Index && instruction.in[2].isConstant() && std::has_single_bit(instruction.in[2].bits))
        loops.vector = sizeOf(instruction.type) == 8 ? &shiftedIndexLoop<std::uint64_t>
                       : isSigned(instruction.type)  ? &shiftedIndexLoop<std::int32_t>
                                                     : &shiftedIndexLoop<std::uint32_t>;
    return loops;
}

Fold foldFor(Op op, Type type)
{
    return visitRule({.op = op, .type = type}, []<typename R>(R) -> Fold { return Combiner<R>::fold; });
}

Update updateFor(Op op, Type type)
{
    return visitRule({.op = op, .type = type}, []<typename R>(R) -> Update { return Combiner<R>::update; });
}

} // namespace warplens
