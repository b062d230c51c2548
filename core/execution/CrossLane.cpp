#include "core/execution/CrossLane.h"

#include "core/base/Vectorised.h"
#include "core/program/Arithmetic.h"

#include <utility>

namespace warplens {
namespace {

std::uint64_t reduce(const Instruction& instruction, const Registers& registers, Slot slot, LaneMask members)
{
    const Instruction combine{.op = instruction.combine, .type = instruction.type};
    std::uint64_t result = registers.read(slot, lowestLane(members));
    forEachLane(members & (members - 1),
                [&](int lane) { result = evaluate(combine, result, registers.read(slot, lane)).value_or(0); });
    return result;
}

void shuffle(const Step& step, Registers& registers, LaneMask lanes, LaneMask known)
{
    LaneValues from;
    LaneValues values;
    registers.readAll(step.in[0], from);
    registers.readAll(step.in[1], values);
    const int count = registers.lanes();
    const LaneMask unknown = known == firstLanes(count) ? 0 : lanesWhere(count, [&](int lane) {
        return !hasLane(known, static_cast<int>(values[lane] & (count - 1)));
    });
    forAllLanes(count, [&](int lane) { values[lane] = from[values[lane] & (count - 1)]; });
    registers.write(step.result, lanes, values, unknown | registers.unknown(step.in[1]));
}

} // namespace

WARPLENS_APART void runCrossLane(const Step& step, const Instruction& instruction, Registers& registers, LaneMask lanes,
                                 LaneMask uncertain)
{
    const Slot a = step.in[0];
    const Slot b = step.in[1];
    const LaneMask known = lanes & ~registers.unknown(a) & ~uncertain;
    const bool needsAll = step.op == Op::Ballot || step.op == Op::Match;
    if (known == 0 || (needsAll && known != lanes))
        return registers.forget(step.result, lanes);
    if (step.op == Op::Ballot)
        return registers.writeUniform(step.result, lanes, registers.nonZero(a) & lanes);
    if (step.op == Op::Shuffle)
        return vectorised([&] { shuffle(step, registers, lanes, known); });

    LaneValues values{};
    LaneMask unknown = registers.unknown(b);
    LaneMask reduced = 0;
    std::uint64_t reduction = 0;
    forEachLane(lanes & ~unknown, [&](int lane) {
        if (step.op == Op::Match) {
            forEachLane(lanes, [&](int other) {
                values[lane] |= registers.read(a, other) == registers.read(a, lane) ? laneBit(other) : 0;
            });
            return;
        }
        const LaneMask members = registers.read(b, lane) & lanes;
        if (members == 0 || (members & ~known) != 0)
            unknown |= laneBit(lane);
        else if (std::exchange(reduced, members) != members)
            reduction = reduce(instruction, registers, a, members);
        values[lane] = reduction;
    });
    registers.write(step.result, lanes, values, unknown);
}

} // namespace warplens
