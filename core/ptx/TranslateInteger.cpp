#include "core/ptx/Translation.h"

namespace warplens::ptx {
namespace {

Type doubled(Type type)
{
    return sizeOf(type) == 2 ? widened(type) : isSigned(type) ? Type::S64 : Type::U64;
}

Operand saturated(Builder& b, Op op, Operand left, Operand right)
{
    const Operand exact =
        b.compute(op, Type::S64, b.resize(Type::S64, Type::S32, left), b.resize(Type::S64, Type::S32, right));
    const Operand low = b.compute(Op::Maximum, Type::S64, exact, number(static_cast<std::uint64_t>(INT32_MIN)));
    return b.resize(Type::S32, Type::S64, b.compute(Op::Minimum, Type::S64, low, number(INT32_MAX)));
}

/// add, sub and mad, with the carry flag where the instruction reads or writes it.
void writeSum(Translation& t, Op op, Type type, Operand left, Operand right)
{
    Builder& b = t.b;
    const Type wide = widened(type);
    if (t.mnemonic.has("sat") && type == Type::S32)
        return t.out(saturated(b, op, left, right), type);
    const Operand partial = b.compute(op, wide, left, right);
    const Type plain = unsignedOf(sizeOf(wide));
    const Operand sum = t.mnemonic.opcode().ends_with('c')
                            ? b.compute(op, wide, partial, b.resize(plain, Type::U32, Operand::of(t.frame.carry())))
                            : partial;
    if (t.mnemonic.has("cc")) {
        const auto wraps = [&](Operand before, Operand after) {
            return op == Op::Add ? b.compute(Op::Less, plain, after, before)
                                 : b.compute(Op::Less, plain, before, after);
        };
        b.move(t.frame.carry(), b.compute(Op::Or, Type::U32, wraps(left, partial), wraps(partial, sum)));
    }
    t.out(sum, type);
}

Operand product24(Translation& t, Type type)
{
    Builder& b = t.b;
    const auto factor = [&](int index) {
        const Operand top = b.compute(Op::ShiftLeft, type, t.in(index, type), number(8));
        return b.compute(Op::ShiftRight, type, top, number(8));
    };
    if (!t.mnemonic.has("hi"))
        return b.compute(Op::Multiply, type, factor(1), factor(2));
    const Type wide = doubled(type);
    const Operand whole =
        b.compute(Op::Multiply, wide, b.resize(wide, type, factor(1)), b.resize(wide, type, factor(2)));
    return b.resize(type, wide, b.compute(Op::ShiftRight, wide, whole, number(16)));
}

Operand product(Translation& t, Type type, Type result)
{
    Builder& b = t.b;
    if (t.mnemonic.opcode().ends_with("24"))
        return product24(t, type);
    const Operand left = b.resize(widened(result), type, t.in(1, type));
    const Operand right = b.resize(widened(result), type, t.in(2, type));
    if (t.mnemonic.has("hi") && sizeOf(type) >= 4)
        return b.compute(Op::MultiplyHigh, widened(result), left, right);
    const Operand low = b.compute(Op::Multiply, widened(result), left, right);
    return t.mnemonic.has("hi") ? b.compute(Op::ShiftRight, widened(result), low, number(16)) : low;
}

void multiply(Translation& t, Type type)
{
    if (t.mnemonic.opcode().ends_with("24") && sizeOf(type) != 4)
        t.refuse("takes only 32-bit integers");
    const Type result = t.mnemonic.has("wide") && !t.mnemonic.opcode().ends_with("24") ? doubled(type) : type;
    const Operand value = product(t, type, result);
    if (t.mnemonic.opcode().starts_with("mul"))
        t.out(value, result);
    else
        writeSum(t, Op::Add, result, value, t.in(3, result));
}

void dotProduct(Translation& t)
{
    Builder& b = t.b;
    const int terms = t.mnemonic.is("dp4a") ? 4 : 2;
    const auto piece = [&](int operand, int bytes, int index) {
        const Operand shifted =
            b.compute(Op::ShiftRight, Type::U32, t.in(operand, Type::U32), number(8 * bytes * index));
        const Type signedType = bytes == 1 ? Type::S8 : Type::S16;
        return b.resize(t.mnemonic.type(operand - 1) == Type::S32 ? signedType : unsignedOf(bytes), Type::U32, shifted);
    };
    Operand sum = t.in(3, Type::U32);
    for (int index = 0; index < terms; ++index) {
        const Operand right = piece(2, 1, t.mnemonic.has("hi") ? index + 2 : index);
        sum = b.compute(Op::Add, Type::U32, sum, b.compute(Op::Multiply, Type::U32, piece(1, 4 / terms, index), right));
    }
    t.out(sum, Type::U32);
}

std::optional<Op> binaryOpOf(std::string_view opcode)
{
    static const std::map<std::string_view, Op> kOps{{"div", Op::Divide},  {"rem", Op::Remainder}, {"min", Op::Minimum},
                                                     {"max", Op::Maximum}, {"and", Op::And},       {"or", Op::Or},
                                                     {"xor", Op::Xor}};
    const auto found = kOps.find(opcode);
    return found == kOps.end() ? std::nullopt : std::optional(found->second);
}

void binary(Translation& t, Op op, Type type)
{
    // ptxas calls a subroutine for a 64-bit division.
    if ((op == Op::Divide || op == Op::Remainder) && sizeOf(type) == 8)
        t.b.fence();
    const bool isPredicate = t.mnemonic.has("pred");
    const Operand value = t.b.compute(op, widened(type), isPredicate ? t.predicate(1) : t.in(1, type),
                                      isPredicate ? t.predicate(2) : t.in(2, type));
    t.out(t.mnemonic.has("relu") ? t.b.compute(Op::Maximum, widened(type), value, number(0)) : value, type);
}

std::optional<Operand> otherArithmetic(Translation& t, Type type)
{
    Builder& b = t.b;
    const Mnemonic& mnemonic = t.mnemonic;
    const Type wide = widened(type);
    if (mnemonic.isAnyOf({"shl", "shr"}))
        return b.compute(mnemonic.is("shl") ? Op::ShiftLeft : Op::ShiftRight, wide, t.in(1, type), t.in(2, Type::U32));
    if (mnemonic.is("abs"))
        return b.compute(Op::Absolute, wide, t.in(1, type));
    if (mnemonic.is("neg"))
        return b.compute(Op::Subtract, wide, number(0), t.in(1, type));
    if (mnemonic.is("not") && mnemonic.has("pred"))
        return b.negate(t.predicate(1));
    if (mnemonic.is("not"))
        return b.compute(Op::Xor, wide, t.in(1, type), number(sizeOf(type) == 8 ? UINT64_MAX : UINT32_MAX));
    if (mnemonic.is("cnot"))
        return b.resize(wide, Type::U32, b.compute(Op::Equal, wide, t.in(1, type), number(0)));
    if (!mnemonic.is("sad"))
        return std::nullopt;
    const auto extreme = [&](Op op) { return b.compute(op, wide, t.in(1, type), t.in(2, type)); };
    const Operand distance = b.compute(Op::Subtract, wide, extreme(Op::Maximum), extreme(Op::Minimum));
    return b.compute(Op::Add, wide, distance, t.in(3, type));
}

} // namespace

bool translateInteger(Translation& t)
{
    const Mnemonic& mnemonic = t.mnemonic;
    const auto type = mnemonic.type();
    if (!type || isFloat(*type))
        return false;
    if (mnemonic.isAnyOf({"add", "addc", "sub", "subc"}))
        writeSum(t, mnemonic.opcode().starts_with("add") ? Op::Add : Op::Subtract, *type, t.in(1, *type),
                 t.in(2, *type));
    else if (mnemonic.isAnyOf({"mul", "mad", "madc", "mul24", "mad24"}))
        multiply(t, *type);
    else if (mnemonic.isAnyOf({"dp4a", "dp2a"}))
        dotProduct(t);
    else if (const auto op = binaryOpOf(mnemonic.opcode()))
        binary(t, *op, *type);
    else if (const auto value = otherArithmetic(t, *type))
        t.out(*value, *type);
    else
        return false;
    return true;
}

} // namespace warplens::ptx
