#include "core/program/Arithmetic.h"

#include "core/program/Rules.h"

namespace warplens {

std::optional<std::uint64_t> evaluate(const Instruction& instruction, std::uint64_t a, std::uint64_t b, std::uint64_t c)
{
    const auto rule = visitRule(instruction, []<typename R>(R) { return &evaluateRule<R>; });
    std::uint64_t result = 0;
    return rule(result, a, b, c, instruction) ? std::optional(result) : std::nullopt;
}

Type resultType(const Instruction& instruction)
{
    const Op op = instruction.op;
    if (isComparison(op) || countsBits(op) || op == Op::ThreadIndex || op == Op::BlockIndex)
        return Type::U32;
    return op == Op::Index || op == Op::Ballot || op == Op::Match ? Type::U64 : instruction.type;
}

Type inputType(const Instruction& instruction, int index)
{
    switch (instruction.op) {
    case Op::Convert: return index == 0 ? instruction.from : Type::U32;
    case Op::Select: return index == 0 ? Type::U32 : instruction.type;
    case Op::Index: return index == 1 ? instruction.type : Type::U64;
    case Op::ShiftLeft:
    case Op::ShiftRight:
    case Op::Shuffle: return index == 1 ? Type::U32 : instruction.type;
    case Op::Reduce: return index == 1 ? Type::U64 : instruction.type;
    case Op::Ballot:
    case Op::Barrier:
    case Op::Arrive:
    case Op::WarpBarrier:
    case Op::Branch: return Type::U32;
    default: return instruction.type;
    }
}

} // namespace warplens
