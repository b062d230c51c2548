#include "gpu/emit/Expression.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <limits>

namespace warplens::matching {
namespace {

Expression call(std::string_view function, Type result, std::initializer_list<Expression> arguments)
{
    std::string list;
    for (const Expression& argument : arguments)
        list += (list.empty() ? "" : ", ") + argument.text;
    return {fmt::format("{}({})", function, list), result};
}

/// The C library names the version for `float` with an f at the end.
Expression mathCall(std::string_view function, Type type, std::initializer_list<Expression> arguments)
{
    return call(fmt::format("{}{}", function, type == Type::F32 ? "f" : ""), type, arguments);
}

Expression cast(const Expression& value, Type type)
{
    const Type promoted = sizeOf(type) < 4 ? Type::S32 : type;
    return {fmt::format("({}){}", typeName(type), value.bound(Precedence::Unary)), promoted, Precedence::Unary};
}

template <typename Float, typename Bits>
Expression floatLiteral(Bits bits, Type type)
{
    const auto value = std::bit_cast<Float>(bits);
    if (!std::isfinite(value))
        return {fmt::format("bitsAs<{}>({:#x}{})", typeName(type), bits, sizeof bits == 4 ? "u" : "ull"), type};
    std::string text = fmt::format("{}", value);
    if (text.find_first_of(".e") == std::string::npos)
        text += ".0";
    return {text + (type == Type::F32 ? "f" : ""), type, std::signbit(value) ? Precedence::Unary : Precedence::Primary};
}

Expression wholeLiteral(std::uint64_t bits, Type type)
{
    const bool isWide = sizeOf(type) == 8;
    if (!isSigned(type)) {
        const std::string_view suffix = isWide ? "ull" : "u";
        return {bits > 0xFFFFFF ? fmt::format("{:#x}{}", bits, suffix) : fmt::format("{}{}", bits, suffix), type};
    }
    const std::int64_t value = isWide ? static_cast<std::int64_t>(bits) : static_cast<std::int32_t>(bits);
    if (bits == std::uint64_t{1} << (8 * sizeOf(type) - 1))
        return cast(wholeLiteral(bits, isWide ? Type::U64 : Type::U32), type);
    return {fmt::format("{}{}", value, isWide ? "ll" : ""), type, value < 0 ? Precedence::Unary : Precedence::Primary};
}

/// Beside an operand that has `type` already, C++ converts a signed one by itself.
Expression besideOneOf(Type type, const Expression& value)
{
    if (value.constant) {
        const Expression exact = literal(*value.constant, type);
        return exact.isSmall ? literal(*value.constant, Type::S32) : exact;
    }
    return isSigned(type) ? as(value, type) : assignable(value, type);
}

Expression binary(const Expression& a, std::string_view symbol, const Expression& b, Type type, Precedence precedence)
{
    const bool rightLeads = b.constant ? !a.constant && a.type != type && !isSigned(type) : b.type == type;
    const Expression left = rightLeads ? besideOneOf(type, a) : as(a, type);
    const Expression right = rightLeads ? as(b, type) : besideOneOf(type, b);
    // Few readers know how the bitwise operators rank, so their operands always get brackets.
    const bool isBitwise = precedence == Precedence::Bitwise;
    const auto tighter = static_cast<Precedence>(static_cast<int>(precedence) + 1);
    return {fmt::format("{} {} {}", left.bound(isBitwise ? Precedence::Unary : precedence), symbol,
                        right.bound(isBitwise ? Precedence::Unary : tighter)),
            type, precedence};
}

Expression comparison(const Expression& a, std::string_view symbol, const Expression& b, Type type,
                      Precedence precedence)
{
    // The Program has only "less", but people write `i > 0`.
    const bool turns = a.constant && symbol.starts_with('<');
    Expression result =
        turns ? binary(b, symbol == "<" ? ">" : ">=", a, type, precedence) : binary(a, symbol, b, type, precedence);
    result.type = Type::S32;
    result.isSmall = true;
    return result;
}

Expression shifted(const Instruction& instruction, const Expression& value, const Expression& count)
{
    const bool isLeft = instruction.op == Op::ShiftLeft;
    const Expression operand = as(value, instruction.type);
    const bool isInRange = count.constant ? *count.constant < 8U * sizeOf(instruction.type) : instruction.isChecked;
    if (!isInRange)
        return call(isLeft ? "shiftLeft" : "shiftRight", instruction.type, {operand, as(count, Type::U32)});
    return {fmt::format("{} {} {}", operand.bound(Precedence::Unary), isLeft ? "<<" : ">>",
                        assignable(count, Type::S32).bound(Precedence::Unary)),
            instruction.type, Precedence::Shift};
}

Expression rounded(const Expression& value, Rounding rounding)
{
    constexpr std::array kFunctions{"trunc", "rint", "floor", "ceil"};
    return mathCall(kFunctions[static_cast<std::size_t>(rounding)], value.type, {value});
}

Expression converted(const Expression& input, Type from, Type to, Rounding rounding)
{
    if (from == to || (!isFloat(from) && !isFloat(to) && sizeOf(from) == sizeOf(to) && sizeOf(to) >= 4))
        return isFloat(input.type) == isFloat(widened(to)) ? input : as(input, widened(to));
    Expression value = input.isSmall && !isFloat(from) ? input : as(input, widened(from));
    if (from == Type::F16 || from == Type::BF16)
        value = call(from == Type::F16 ? "fromHalf" : "fromBfloat", Type::F32, {value});
    if (to == Type::F16 || to == Type::BF16)
        return call(to == Type::F16 ? "toHalf" : "toBfloat", Type::U32, {value});
    if (isFloat(from) && !isFloat(to) && rounding != Rounding::TowardZero)
        value = rounded(value, rounding);
    return value.type == to ? value : cast(value, to);
}

Expression selected(const Expression& condition, const Expression& ifTrue, const Expression& ifFalse, Type type)
{
    return {fmt::format("{} ? {} : {}", condition.bound(Precedence::Equality),
                        as(ifTrue, type).bound(Precedence::Shift), as(ifFalse, type).bound(Precedence::Shift)),
            type, Precedence::Conditional};
}

/// CUDA names the 64-bit version with ll at the end.
Expression bitCall(std::string_view function, Type type, Type result, const Expression& value)
{
    return call(fmt::format("{}{}", function, sizeOf(type) == 8 ? "ll" : ""), result, {assignable(value, type)});
}

Expression reduced(const Instruction& instruction, const Expression& value, const Expression& lanes)
{
    const Type type = instruction.type;
    const Expression combined = applied({.op = instruction.combine, .type = type}, {"a", type}, {"b", type}, {});
    const Expression combine{fmt::format("[]({0} a, {0} b) {{ return {1}; }}", typeName(type), combined.text)};
    return call("reduceLanes", type, {as(value, type), cast(lanes, Type::U32), combine});
}

} // namespace

std::string_view typeName(Type type)
{
    constexpr std::array kNames{"unsigned char", "signed char", "unsigned short", "short",          "unsigned",
                                "int",           "uint64",      "int64",          "unsigned short", "unsigned short",
                                "float",         "double"};
    return kNames[static_cast<std::size_t>(type)];
}

Type widened(Type type)
{
    return sizeOf(type) >= 4 ? type : isSigned(type) ? Type::S32 : Type::U32;
}

Expression literal(std::uint64_t bits, Type type)
{
    type = widened(type);
    const auto low = static_cast<std::uint32_t>(bits);
    const std::uint64_t kept = sizeOf(type) == 8 ? bits : low;
    Expression result = type == Type::F32   ? floatLiteral<float>(low, type)
                        : type == Type::F64 ? floatLiteral<double>(bits, type)
                                            : wholeLiteral(kept, type);
    result.constant = kept;
    result.isSmall = !isFloat(type) && kept <= std::numeric_limits<std::int32_t>::max();
    return result;
}

Expression as(const Expression& value, Type type)
{
    if (value.type == type)
        return value;
    if (value.constant)
        return literal(*value.constant, type);
    if (type == Type::S32 && !value.signedName.empty())
        return {.text = value.signedName, .isSmall = true};
    if (isFloat(value.type) != isFloat(type) && sizeOf(value.type) == sizeOf(type))
        return call(fmt::format("bitsAs<{}>", typeName(type)), type, {value});
    return cast(value, type);
}

Expression assignable(const Expression& value, Type type)
{
    if (value.constant && literal(*value.constant, type).isSmall)
        return literal(*value.constant, Type::S32);
    const bool differsInSign = !isFloat(value.type) && !isFloat(type) && sizeOf(value.type) == sizeOf(type);
    return differsInSign && !value.constant ? value : as(value, type);
}

Expression negated(const Expression& condition)
{
    return {"!" + condition.bound(Precedence::Unary), Type::S32, Precedence::Unary};
}

Expression applied(const Instruction& instruction, const Expression& a, const Expression& b, const Expression& c)
{
    const Type type = instruction.type;
    const Expression lanes{"__activemask()"};
    const auto twoOf = [&](std::string_view whole, std::string_view real) {
        return isFloat(type) ? mathCall(real, type, {as(a, type), as(b, type)})
                             : call(whole, type, {as(a, type), as(b, type)});
    };
    switch (instruction.op) {
    case Op::Convert: return converted(a, instruction.from, type, instruction.rounding);
    case Op::Select: return selected(a, b, c, type);
    case Op::Index:
        return binary(a, "+", binary(converted(b, type, Type::S64, {}), "*", c, Type::S64, Precedence::Product),
                      Type::U64, Precedence::Sum);
    case Op::Add: return binary(a, "+", b, type, Precedence::Sum);
    case Op::Subtract: return binary(a, "-", b, type, Precedence::Sum);
    case Op::Multiply: return binary(a, "*", b, type, Precedence::Product);
    case Op::MultiplyHigh:
        return twoOf(fmt::format("__{}mul{}hi", isSigned(type) ? "" : "u", sizeOf(type) == 8 ? "64" : ""), {});
    case Op::Divide: return binary(a, "/", b, type, Precedence::Product);
    case Op::Remainder: return isFloat(type) ? twoOf({}, "fmod") : binary(a, "%", b, type, Precedence::Product);
    case Op::Minimum: return twoOf("min", "fmin");
    case Op::Maximum: return twoOf("max", "fmax");
    case Op::Absolute:
        return isFloat(type)    ? mathCall("fabs", type, {as(a, type)})
               : isSigned(type) ? call(sizeOf(type) == 8 ? "llabs" : "abs", type, {as(a, type)})
                                : a;
    case Op::And:
    case Op::Or:
    case Op::Xor: {
        const Type whole = !isFloat(type) ? type : sizeOf(type) == 8 ? Type::U64 : Type::U32;
        const auto* symbol = instruction.op == Op::And ? "&" : instruction.op == Op::Or ? "|" : "^";
        return binary(a, symbol, b, whole, Precedence::Bitwise);
    }
    case Op::ShiftLeft:
    case Op::ShiftRight: return shifted(instruction, a, b);
    case Op::PopCount: return bitCall("__popc", type, Type::S32, a);
    case Op::LeadingZeros: return bitCall("__clz", type, Type::S32, a);
    case Op::ReverseBits: return bitCall("__brev", type, sizeOf(type) == 8 ? Type::U64 : Type::U32, a);
    case Op::MultiplyAdd: return mathCall("fma", type, {as(a, type), as(b, type), as(c, type)});
    case Op::SquareRoot: return mathCall("sqrt", type, {as(a, type)});
    case Op::Round: return rounded(as(a, type), instruction.rounding);
    case Op::Equal: return comparison(a, "==", b, type, Precedence::Equality);
    case Op::NotEqual: return comparison(a, "!=", b, type, Precedence::Equality);
    case Op::Less: return comparison(a, "<", b, type, Precedence::Relation);
    case Op::LessOrEqual: return comparison(a, "<=", b, type, Precedence::Relation);
    case Op::Shuffle: return call("__shfl_sync", type, {lanes, as(a, type), assignable(b, Type::S32)});
    case Op::Ballot: return cast(call("__ballot_sync", Type::U32, {lanes, a}), Type::U64);
    case Op::Match: return cast(call("__match_any_sync", Type::U32, {lanes, as(a, type)}), Type::U64);
    case Op::Reduce: return reduced(instruction, a, b);
    default: return a;
    }
}

} // namespace warplens::matching
