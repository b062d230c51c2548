#include "core/ptx/Alignment.h"

#include <algorithm>
#include <bit>

namespace warplens::ptx {

int zerosOf(std::uint64_t constant)
{
    return std::min(std::countr_zero(constant), kAllZeros);
}

int zerosAfter(const Step& step, const SharedOffsets& shared, const std::array<int, 3>& inputs,
               std::optional<std::uint64_t> constant)
{
    const Instruction& instruction = step.instruction;
    if (step.role == Step::Role::Variable)
        return shared.contains(instruction.target) ? zerosOf(shared.at(instruction.target)) : 0;
    if (step.role == Step::Role::Launch || step.role == Step::Role::Field || isFloat(instruction.type))
        return 0;
    const auto [a, b, c] = inputs;
    const int shift = static_cast<int>(std::min<std::uint64_t>(constant.value_or(0), kAllZeros));
    switch (instruction.op) {
    case Op::Move: return a;
    case Op::Convert: return isFloat(instruction.from) ? 0 : a;
    case Op::Add:
    case Op::Subtract:
    case Op::Or:
    case Op::Xor: return std::min(a, b);
    case Op::Select: return std::min(b, c);
    case Op::And: return std::max(a, b);
    case Op::Multiply: return std::min(a + b, kAllZeros);
    case Op::ShiftLeft: return std::min(a + shift, kAllZeros);
    case Op::ShiftRight: return constant ? std::max(a - shift, 0) : 0;
    default: return 0;
    }
}

std::vector<int> findZeros(const DataFlow& flow, const SharedOffsets& shared)
{
    const auto factOf = [&](const Step& step, const std::vector<int>& zeros) {
        const auto& in = step.instruction.in;
        const auto zerosIn = [&](Operand input) {
            return input.isRegister() ? zeros[input.asRegister()] : input.isConstant() ? zerosOf(input.bits) : 0;
        };
        return zerosAfter(step, shared, {zerosIn(in[0]), zerosIn(in[1]), zerosIn(in[2])},
                          in[1].isConstant() ? std::optional(in[1].bits) : std::nullopt);
    };
    return flow.solve(kAllZeros, factOf, [](int first, int second) { return std::min(first, second); });
}

} // namespace warplens::ptx
