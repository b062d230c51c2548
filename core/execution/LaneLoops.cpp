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

} // namespace

LaneLoops loopsFor(const Instruction& instruction)
{
    return visitRule(instruction, []<typename R>(R) { return LaneLoops{&vectorLoop<R>, &evaluateRule<R>}; });
}

} // namespace warplens
