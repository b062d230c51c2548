#pragma once

#include "core/program/Instruction.h"

#include <optional>

namespace warplens {

/// Whether an instruction's result depends on nothing but one lane's inputs.
constexpr bool isArithmetic(Op op)
{
    return op <= Op::LessOrEqual;
}

/// The result of an arithmetic instruction for one lane, exactly as the executor computes it; front ends fold constants
/// with it. It is absent where the result is undefined. A 32-bit result has a high half of 0.
std::optional<std::uint64_t> evaluate(const Instruction& instruction, std::uint64_t a, std::uint64_t b = 0,
                                      std::uint64_t c = 0);

/// The type that an instruction's result register holds.
Type resultType(const Instruction& instruction);

/// The type that an instruction reads its input number `index` as.
Type inputType(const Instruction& instruction, int index);

} // namespace warplens
