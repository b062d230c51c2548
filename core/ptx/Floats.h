#pragma once

#include "core/ptx/Translation.h"

#include <bit>

namespace warplens::ptx {

/// The type that a value is computed in: 16-bit floats are computed as F32.
constexpr Type computedType(Type type)
{
    return isFloat(type) && sizeOf(type) == 2 ? Type::F32 : widened(type);
}

/// An operand of any type, as its `computedType`.
inline Operand computedInput(Translation& t, int index, Type type)
{
    const Operand value = t.in(index, type);
    return isFloat(type) && sizeOf(type) == 2 ? t.b.convert(Type::F32, type, value) : value;
}

inline Operand floatConstant(Type type, double value)
{
    return number(type == Type::F64 ? std::bit_cast<std::uint64_t>(value)
                                    : std::bit_cast<std::uint32_t>(static_cast<float>(value)));
}

/// Writes a value of the `computedType`, clamped as .sat and .relu ask.
inline void writeFloat(Translation& t, Operand value, Type type)
{
    const Type wide = computedType(type);
    if (t.mnemonic.hasAnyOf({"sat", "relu"}))
        value = t.b.compute(Op::Maximum, wide, value, floatConstant(wide, 0));
    if (t.mnemonic.has("sat"))
        value = t.b.compute(Op::Minimum, wide, value, floatConstant(wide, 1));
    t.out(wide == type ? value : t.b.convert(type, wide, value), type);
}

} // namespace warplens::ptx
