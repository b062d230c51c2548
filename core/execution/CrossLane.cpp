#include "core/execution/CrossLane.h"

#include "core/base/Vectorised.h"

namespace warplens {
namespace {

std::uint64_t reduce(const Instruction& instruction, Registers& registers, Slot slot, LaneMask members)
{
    LaneValues values;
    registers.readAll(slot, values);
    return foldFor(instruction.combine, instruction.type)(values[lowestLane(members)], values.data(),
                                                          members & (members - 1));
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

/// A match or a reduction.
void combineGroups(const Step& step, const Instruction& instruction, Registers& registers, LaneMask lanes,
                   LaneMask known)
{
    const Slot a = step.in[0];
    const Slot b = step.in[1];
    LaneValues values{};
    LaneMask unknown = registers.unknown(b);
    // Lanes with the same mask, or for a match the same value, get the same result.
    const Slot key = step.op == Op::Match ? a : b;
    for (LaneMask left = lanes & ~unknown; left != 0;) {
        const std::uint64_t bits = registers.read(key, lowestLane(left));
        const LaneMask alike = lanes & registers.lanesHolding(key, bits);
        std::uint64_t result = alike;
        if (const LaneMask members = bits & lanes; step.op == Op::Reduce) {
            const bool isKnown = members != 0 && (members & ~known) == 0;
            unknown |= isKnown ? 0 : alike;
            result = isKnown ? reduce(instruction, registers, a, members) : 0;
        }
        forEachLane(alike, [&](int lane) { values[lane] = result; });
        left &= ~alike;
    }
    registers.write(step.result, lanes, values, unknown);
}

} // namespace

WARPLENS_APART void runCrossLane(const Step& step, const Instruction& instruction, Registers& registers, LaneMask lanes,
                                 LaneMask uncertain)
{
    const Slot a = step.in[0];
    const LaneMask known = lanes & ~registers.unknown(a) & ~uncertain;
    const bool needsAll = step.op == Op::Ballot || step.op == Op::Match;
    if (known == 0 || (needsAll && known != lanes))
        return registers.forget(step.result, lanes);
    if (step.op == Op::Ballot)
        return registers.writeUniform(step.result, lanes, registers.nonZero(a) & lanes);
    if (step.op == Op::Shuffle)
        return vectorised([&] { shuffle(step, registers, lanes, known); });

    vectorised([&] { combineGroups(step, instruction, registers, lanes, known); });
}

} // namespace warplens
