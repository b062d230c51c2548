#include "core/ptx/Floats.h"

#include <cfloat>

namespace warplens::ptx {
namespace {

Operand signBit(Type type)
{
    return number(std::uint64_t{1} << (8 * sizeOf(type) - 1));
}

/// Exact division, reciprocals and roots have a slow path, which ptxas makes a subroutine.
bool callsSubroutine(const Mnemonic& mnemonic, Type type)
{
    if (mnemonic.is("rsqrt"))
        return type == Type::F64 && !mnemonic.has("ftz");
    return mnemonic.isAnyOf({"div", "rcp", "sqrt"}) && !mnemonic.hasAnyOf({"approx", "full"});
}

Operand testProperty(Translation& t, Type type)
{
    Builder& b = t.b;
    const Mnemonic& mnemonic = t.mnemonic;
    const Operand size = b.compute(Op::Absolute, type, t.in(1, type));
    const Operand infinity = floatConstant(type, std::numeric_limits<double>::infinity());
    if (mnemonic.hasAnyOf({"number", "notanumber"}))
        return b.compute(mnemonic.has("number") ? Op::Equal : Op::NotEqual, type, size, size);
    if (mnemonic.hasAnyOf({"finite", "infinite"}))
        return b.compute(mnemonic.has("finite") ? Op::Less : Op::Equal, type, size, infinity);
    const Operand isTiny = b.compute(Op::Less, type, size, floatConstant(type, type == Type::F64 ? DBL_MIN : FLT_MIN));
    const Operand isSubnormal = b.compute(Op::And, Type::U32, isTiny, b.compute(Op::NotEqual, type, size, number(0)));
    if (mnemonic.has("subnormal"))
        return isSubnormal;
    return b.compute(Op::And, Type::U32, b.negate(isSubnormal), b.compute(Op::Less, type, size, infinity));
}

Operand copySign(Translation& t, Type type)
{
    const Type bits = unsignedOf(sizeOf(type));
    const Operand sign = t.b.compute(Op::And, bits, t.in(1, type), signBit(type));
    return t.b.compute(Op::Or, bits, sign, t.b.compute(Op::Absolute, type, t.in(2, type)));
}

std::optional<Operand> exactResult(Translation& t, Type type)
{
    static const std::map<std::string_view, std::pair<Op, int>> kOps{
        {"add", {Op::Add, 2}},        {"sub", {Op::Subtract, 2}},    {"mul", {Op::Multiply, 2}},
        {"div", {Op::Divide, 2}},     {"min", {Op::Minimum, 2}},     {"max", {Op::Maximum, 2}},
        {"abs", {Op::Absolute, 1}},   {"sqrt", {Op::SquareRoot, 1}}, {"fma", {Op::MultiplyAdd, 3}},
        {"mad", {Op::MultiplyAdd, 3}}};
    Builder& b = t.b;
    const Type wide = computedType(type);
    if (t.mnemonic.is("neg"))
        return b.compute(Op::Xor, unsignedOf(sizeOf(wide)), computedInput(t, 1, type), signBit(wide));
    if (t.mnemonic.is("rcp"))
        return b.compute(Op::Divide, wide, floatConstant(wide, 1), computedInput(t, 1, type));
    if (t.mnemonic.is("copysign") && wide == type)
        return copySign(t, type);
    const auto found = kOps.find(t.mnemonic.opcode());
    if (found == kOps.end())
        return std::nullopt;
    const auto [op, inputCount] = found->second;
    // A fused result that is rounded twice, first to F32, may differ from the hardware's.
    if (t.operandCount() != inputCount + 1 || (op == Op::MultiplyAdd && wide != type))
        return std::nullopt;
    std::array<Operand, 3> in;
    for (int index = 0; index < inputCount; ++index)
        in[index] = computedInput(t, index + 1, type);
    return b.compute(op, wide, in[0], in[1], in[2]);
}

} // namespace

bool translateFloat(Translation& t)
{
    const Mnemonic& mnemonic = t.mnemonic;
    const auto type = mnemonic.type();
    if (!type || !isFloat(*type) || mnemonic.type(1))
        return false;
    if (callsSubroutine(mnemonic, *type))
        t.b.fence();
    if (mnemonic.is("testp") && sizeOf(*type) >= 4) {
        t.out(testProperty(t, *type), Type::U32);
        return true;
    }
    if (mnemonic.hasAnyOf({"approx", "full", "rz", "rm", "rp", "NaN", "xorsign"}))
        return false;
    const auto value = exactResult(t, *type);
    if (value)
        writeFloat(t, *value, *type);
    return value.has_value();
}

} // namespace warplens::ptx
