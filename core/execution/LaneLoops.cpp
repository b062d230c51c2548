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

template <typename R>
constexpr Fold kFold = nullptr;

template <Op op, typename T>
    requires(op == Op::Add || op == Op::Minimum || op == Op::Maximum || op == Op::And || op == Op::Or || op == Op::Xor)
constexpr Fold kFold<Rule<op, T>> =
    [](std::uint64_t value, const std::uint64_t* operands, LaneMask lanes, std::uint64_t* met) -> std::uint64_t {
        auto bits = static_cast<Bits<T>>(value);
        forEachLane(lanes, [&](int lane) {
            met[lane] = bits;
            bits = Rule<op, T>::apply(bits, static_cast<Bits<T>>(operands[lane]), 0, {});
        });
        return bits;
    };

} // namespace

LaneLoops loopsFor(const Instruction& instruction)
{
    LaneLoops loops = visitRule(instruction, []<typename R>(R) { return LaneLoops{&vectorLoop<R>, &evaluateRule<R>}; });
    if (instruction.op == Op::Index && instruction.in[2].isConstant() && std::has_single_bit(instruction.in[2].bits))
        loops.vector = sizeOf(instruction.type) == 8 ? &shiftedIndexLoop<std::uint64_t>
                       : isSigned(instruction.type)  ? &shiftedIndexLoop<std::int32_t>
                                                     : &shiftedIndexLoop<std::uint32_t>;
    return loops;
}

Fold foldFor(Op op, Type type)
{
    return visitRule({.op = op, .type = type}, []<typename R>(R) { return kFold<R>; });
}

} // namespace warplens
