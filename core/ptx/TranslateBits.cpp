#include "core/base/Lanes.h"
#include "core/ptx/Translation.h"

namespace warplens::ptx {
namespace {

Operand lowOnes(Builder& b, Type type, Operand count)
{
    return b.compute(Op::Subtract, type, b.compute(Op::ShiftLeft, type, number(1), count), number(1));
}

Operand inverted(Builder& b, Type type, Operand value)
{
    return b.compute(Op::Xor, type, value, number(firstLanes(8 * sizeOf(type))));
}

Operand lowByte(Translation& t, int index)
{
    return t.b.compute(Op::And, Type::U32, t.in(index, Type::U32), number(0xFF));
}

/// A count of bits that .wrap takes modulo 32 and .clamp limits to 32.
Operand bitCount(Translation& t, int index)
{
    const bool wraps = t.mnemonic.has("wrap");
    return t.b.compute(wraps ? Op::And : Op::Minimum, Type::U32, t.in(index, Type::U32), number(wraps ? 31 : 32));
}

/// The low `count` bits, extended by the type's signedness.
Operand extendedField(Builder& b, Type type, Operand value, Operand count)
{
    const Operand field = b.compute(Op::And, type, value, lowOnes(b, type, count));
    if (!isSigned(type))
        return field;
    const Operand sign =
        b.compute(Op::ShiftLeft, type, number(1), b.compute(Op::Subtract, Type::U32, count, number(1)));
    return b.compute(Op::Subtract, type, b.compute(Op::Xor, type, field, sign), sign);
}

Operand insertField(Translation& t, Type type)
{
    Builder& b = t.b;
    const Operand position = lowByte(t, 3);
    const Operand mask = b.compute(Op::ShiftLeft, type, lowOnes(b, type, lowByte(t, 4)), position);
    const Operand field = b.compute(Op::And, type, b.compute(Op::ShiftLeft, type, t.in(1, type), position), mask);
    return b.compute(Op::Or, type, field, b.compute(Op::And, type, t.in(2, type), inverted(b, type, mask)));
}

Operand findHighestBit(Translation& t, Type type)
{
    Builder& b = t.b;
    const int top = 8 * sizeOf(type) - 1;
    Operand value = t.in(1, type);
    if (isSigned(type))
        value = b.compute(Op::Xor, type, value, b.compute(Op::ShiftRight, type, value, number(top)));
    const Operand zeros = b.compute(Op::LeadingZeros, unsignedOf(sizeOf(type)), value);
    if (!t.mnemonic.has("shiftamt"))
        return b.compute(Op::Subtract, Type::U32, number(top), zeros);
    return b.compute(Op::Select, Type::U32, b.compute(Op::Equal, type, value, number(0)), number(~0U), zeros);
}

/// fns: the position of the nth set bit, counting up or down from a base.
Operand findSetBit(Translation& t)
{
    Builder& b = t.b;
    const auto u32 = [&b](Op op, Operand x, Operand y = {}, Operand z = {}) {
        return b.compute(op, Type::U32, x, y, z);
    };
    const Operand offset = t.in(3, Type::S32);
    const Operand goesDown = b.compute(Op::Less, Type::S32, offset, number(0));
    const auto mirrored = [&](Operand bit) { return u32(Op::Select, goesDown, u32(Op::Xor, bit, number(31)), bit); };
    const Operand mask = u32(Op::Select, goesDown, u32(Op::ReverseBits, t.in(1, Type::U32)), t.in(1, Type::U32));
    const Operand base = mirrored(t.in(2, Type::U32));
    const Operand ahead = u32(Op::And, u32(Op::ShiftRight, mask, base),
                              u32(Op::Select, u32(Op::Equal, offset, number(0)), number(1), number(~0U)));
    const Operand wanted = u32(Op::Maximum, b.compute(Op::Absolute, Type::S32, offset), number(1));

    Operand distance = number(0);
    for (int step = 16; step > 0; step /= 2) {
        const Operand further = u32(Op::Add, distance, number(step));
        const Operand passed = u32(Op::PopCount, u32(Op::And, ahead, lowOnes(b, Type::U32, further)));
        distance = u32(Op::Select, u32(Op::Less, passed, wanted), further, distance);
    }
    const Operand isMissing = u32(Op::Less, u32(Op::PopCount, ahead), wanted);
    return u32(Op::Select, isMissing, number(~0U), mirrored(u32(Op::Add, base, distance)));
}

/// The four nibbles that choose the bytes of a prmt.
Operand byteSelectors(Translation& t)
{
    static const std::map<std::string_view, std::uint64_t> kModes{
        {"f4e", 0x6543'5432'4321'3210}, {"b4e", 0x0123'7012'6701'5670}, {"rc8", 0x3333'2222'1111'0000},
        {"ecl", 0x3333'3222'3211'3210}, {"ecr", 0x3210'2210'1110'0000}, {"rc16", 0x3232'1010'3232'1010}};
    Builder& b = t.b;
    for (const auto& [mode, selectors] : kModes) {
        if (!t.mnemonic.has(mode))
            continue;
        const Operand shift =
            b.compute(Op::Multiply, Type::U32, b.bitField(Type::U32, t.in(3, Type::U32), 0, 2), number(16));
        return b.resize(Type::U32, Type::U64, b.compute(Op::ShiftRight, Type::U64, number(selectors), shift));
    }
    return t.in(3, Type::U32);
}

Operand permuteBytes(Translation& t)
{
    Builder& b = t.b;
    const Operand source = b.pack({t.in(1, Type::U32), t.in(2, Type::U32)}, 4);
    const Operand selectors = byteSelectors(t);
    std::vector<Operand> bytes;
    for (int index = 0; index < 4; ++index) {
        const Operand shift =
            b.compute(Op::Multiply, Type::U32, b.bitField(Type::U32, selectors, 4 * index, 3), number(8));
        const Operand byte = b.resize(Type::S8, Type::U64, b.compute(Op::ShiftRight, Type::U64, source, shift));
        const Operand wantsSign = b.bitField(Type::U32, selectors, 4 * index + 3, 1);
        const Operand spread =
            b.compute(Op::ShiftRight, Type::S32, byte, b.compute(Op::Multiply, Type::U32, wantsSign, number(7)));
        bytes.push_back(b.resize(Type::U8, Type::U32, spread));
    }
    return b.pack(bytes, 1);
}

Operand lookUpTable(Translation& t)
{
    Builder& b = t.b;
    Operand result = number(0);
    for (int row = 0; row < 8; ++row) {
        if ((t.operand(4).bits >> row & 1) == 0)
            continue;
        Operand matches = number(~0U);
        for (int input = 1; input <= 3; ++input) {
            const Operand value = t.in(input, Type::U32);
            matches = b.compute(Op::And, Type::U32, matches,
                                (row >> (3 - input) & 1) != 0 ? value : inverted(b, Type::U32, value));
        }
        result = b.compute(Op::Or, Type::U32, matches, result);
    }
    return result;
}

void threeInputLogic(Translation& t)
{
    const Operand value = lookUpTable(t);
    Operand flag;
    if (t.operandCount() > 5)
        flag = t.b.compute(t.mnemonic.has("or") ? Op::Or : Op::And, Type::U32,
                           t.b.compute(Op::NotEqual, Type::U32, value, number(0)), t.predicate(5));
    t.outWithPredicate(value, Type::U32, flag.isAbsent() ? Operand::unknown() : flag);
}

Operand funnelShift(Translation& t)
{
    Builder& b = t.b;
    const bool isLeft = t.mnemonic.has("l");
    const Operand both = b.pack({t.in(1, Type::U32), t.in(2, Type::U32)}, 4);
    return b.unpack(b.compute(isLeft ? Op::ShiftLeft : Op::ShiftRight, Type::U64, both, bitCount(t, 3)), 8,
                    isLeft ? 4 : 0, 4);
}

/// The instructions whose result has 32 bits, whatever their type.
std::optional<Operand> wordResult(Translation& t, Type type)
{
    const Mnemonic& mnemonic = t.mnemonic;
    if (mnemonic.isAnyOf({"popc", "clz"}))
        return t.b.compute(mnemonic.is("popc") ? Op::PopCount : Op::LeadingZeros, type, t.in(1, type));
    if (mnemonic.is("bfind"))
        return findHighestBit(t, type);
    if (mnemonic.is("fns"))
        return findSetBit(t);
    if (mnemonic.is("prmt"))
        return permuteBytes(t);
    if (mnemonic.is("shf"))
        return funnelShift(t);
    if (mnemonic.is("bmsk"))
        return t.b.compute(Op::ShiftLeft, Type::U32, lowOnes(t.b, Type::U32, bitCount(t, 2)), bitCount(t, 1));
    return std::nullopt;
}

} // namespace

bool translateBits(Translation& t)
{
    const Mnemonic& mnemonic = t.mnemonic;
    const auto type = mnemonic.type();
    if (!type || isFloat(*type) || sizeOf(*type) < 4)
        return false;
    Builder& b = t.b;
    if (mnemonic.is("brev"))
        t.out(b.compute(Op::ReverseBits, *type, t.in(1, *type)), *type);
    else if (mnemonic.is("bfe"))
        t.out(extendedField(b, *type, b.compute(Op::ShiftRight, *type, t.in(1, *type), lowByte(t, 2)), lowByte(t, 3)),
              *type);
    else if (mnemonic.is("szext"))
        t.out(extendedField(b, *type, t.in(1, *type), bitCount(t, 2)), *type);
    else if (mnemonic.is("bfi"))
        t.out(insertField(t, *type), *type);
    else if (mnemonic.is("lop3"))
        threeInputLogic(t);
    else if (const auto word = wordResult(t, *type))
        t.out(*word, Type::U32);
    else
        return false;
    return true;
}

} // namespace warplens::ptx
