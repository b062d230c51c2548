#include "core/base/Lanes.h"
#include "core/ptx/Floats.h"

namespace warplens::ptx {
namespace {

/// mov.b64 {low, high}, whole and its reverse.
bool movePieces(Translation& t, int bytes)
{
    const bool splits = t.operand(0).isList();
    const std::span<const Term> pieces = t.elements(splits ? 0 : 1);
    const int count = static_cast<int>(pieces.size());
    if ((count != 1 && count != 2 && count != 4) || bytes < count || t.operand(splits ? 1 : 0).isList())
        return false;
    const int pieceBytes = bytes / count;
    const Type pieceType = unsignedOf(pieceBytes);
    std::vector<Operand> values;
    values.reserve(count);
    for (int index = 0; index < count; ++index)
        values.push_back(splits ? t.b.unpack(t.in(1, unsignedOf(bytes)), bytes, index * pieceBytes, pieceBytes)
                                : t.frame.read(pieces[index], pieceType));
    for (int index = 0; splits && index < count; ++index)
        t.write(pieces[index], values[index], pieceType);
    if (!splits)
        t.out(t.b.pack(values, pieceBytes), unsignedOf(bytes));
    return true;
}

bool move(Translation& t, Type type)
{
    if (t.operand(0).isList() || t.operand(1).isList())
        return movePieces(t, sizeOf(type));
    if (const auto field = t.frame.kernelFieldAt(t.operand(1))) {
        t.frame.rememberFieldAddress(t.operand(0), *field);
        return false;
    }
    t.out(t.mnemonic.has("pred") ? t.predicate(1) : t.in(1, type), type);
    return true;
}

std::optional<Rounding> wholeRounding(const Mnemonic& mnemonic)
{
    if (mnemonic.hasAnyOf({"rni", "rzi"}))
        return mnemonic.has("rni") ? Rounding::Nearest : Rounding::TowardZero;
    if (mnemonic.hasAnyOf({"rmi", "rpi"}))
        return mnemonic.has("rmi") ? Rounding::Down : Rounding::Up;
    return std::nullopt;
}

Operand clampedTo(Builder& b, Type to, Type from, Operand value)
{
    const auto largest = [](Type type) { return firstLanes(8 * sizeOf(type) - (isSigned(type) ? 1 : 0)); };
    if (isSigned(from) && (!isSigned(to) || sizeOf(to) < sizeOf(from)))
        value = b.compute(Op::Maximum, widened(from), value, number(isSigned(to) ? ~largest(to) : 0));
    return largest(to) < largest(from) ? b.compute(Op::Minimum, widened(from), value, number(largest(to))) : value;
}

bool convert(Translation& t, Type to, Type from)
{
    Builder& b = t.b;
    if (t.operandCount() != 2 || t.mnemonic.hasAnyOf({"rz", "rm", "rp", "rna", "rs", "satfinite"}))
        return false;
    const auto rounding = wholeRounding(t.mnemonic);
    const Type wide = computedType(from);
    Operand value = computedInput(t, 1, from);
    if (!isFloat(to) && !isFloat(from)) {
        t.out(b.resize(widened(to), from, t.mnemonic.has("sat") ? clampedTo(b, to, from, value) : value), to);
    } else if (!isFloat(to)) {
        t.out(b.convert(to, wide, value, rounding.value_or(Rounding::TowardZero)), to);
    } else {
        if (rounding && isFloat(from))
            value = b.produce({.op = Op::Round, .type = wide, .in = {value}, .rounding = *rounding});
        // Going straight to a 16-bit float rounds only once.
        if (to != wide)
            value = b.convert(to, wide, value);
        writeFloat(t, to == computedType(to) ? value : b.convert(Type::F32, to, value), to);
    }
    return true;
}

/// Addresses keep their buffer in every space, so converting one changes nothing.
bool convertAddress(Translation& t, Type type)
{
    if (!t.mnemonic.space())
        return move(t, type);
    const Operand address = t.in(1, type);
    const bool isGlobal = t.mnemonic.space() == Space::Global;
    t.out(isGlobal ? t.b.produce({.type = widened(type), .in = {address}}, Step::Role::ToGlobal) : address, type);
    return true;
}

} // namespace

bool translateConversion(Translation& t)
{
    const Mnemonic& mnemonic = t.mnemonic;
    if (mnemonic.is("isspacep") && mnemonic.space()) {
        const Instruction test{.in = {t.in(1, Type::U64)}, .target = static_cast<int>(*mnemonic.space())};
        t.out(t.b.produce(test, Step::Role::IsInSpace), Type::U32);
        return true;
    }
    const auto type = mnemonic.type();
    if (!type)
        return false;
    if (mnemonic.is("cvt"))
        return mnemonic.type(1) && convert(t, *type, *mnemonic.type(1));
    if (mnemonic.is("cvta"))
        return convertAddress(t, *type);
    return mnemonic.is("mov") && move(t, *type);
}

} // namespace warplens::ptx
