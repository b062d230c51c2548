#pragma once

#include "core/program/Conversion.h"

#include <utility>

// The meaning of each arithmetic instruction, for one lane. Constant folding and the executor's vector loops are both
// made from these rules, which avoid branches so that those loops vectorise.

namespace warplens {

constexpr bool isComparison(Op op)
{
    return op >= Op::Equal && op <= Op::LessOrEqual;
}

constexpr bool isShift(Op op)
{
    return op == Op::ShiftLeft || op == Op::ShiftRight;
}

constexpr bool isDivision(Op op)
{
    return op == Op::Divide || op == Op::Remainder;
}

constexpr bool countsBits(Op op)
{
    return op == Op::PopCount || op == Op::LeadingZeros;
}

template <typename T>
Bits<T> highProduct(T a, T b)
{
    if constexpr (sizeof(T) == 4) {
        using Wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
        return static_cast<std::uint32_t>(Wide{a} * Wide{b} >> 32);
    } else {
        constexpr std::uint64_t kLow = 0xFFFFFFFF;
        const std::uint64_t x = toBits(a);
        const std::uint64_t y = toBits(b);
        const std::uint64_t middle = (x >> 32) * (y & kLow) + ((x & kLow) * (y & kLow) >> 32);
        std::uint64_t high =
            (x >> 32) * (y >> 32) + (middle >> 32) + (((x & kLow) * (y >> 32) + (middle & kLow)) >> 32);
        if constexpr (std::is_signed_v<T>)
            high -= (a < 0 ? y : 0) + (b < 0 ? x : 0);
        return high;
    }
}

template <typename T>
bool quotientOverflows(T a, T b)
{
    return std::is_signed_v<T> & (a == std::numeric_limits<T>::min()) & (b == static_cast<T>(-1));
}

template <typename T>
T quotient(T a, T b)
{
    const T divisor = ((b == 0) | quotientOverflows(a, b)) ? 1 : b;
    // Processors divide vectors of doubles but not of integers, and doubles are exact for 32 bits.
    if constexpr (sizeof(T) == 4)
        return static_cast<T>(static_cast<double>(a) / static_cast<double>(divisor));
    else
        return a / divisor;
}

template <typename U>
U reversedBits(U bits)
{
    U result = 0;
    for (unsigned bit = 0; bit < 8 * sizeof(U); ++bit)
        result = result << 1 | (bits >> bit & 1);
    return result;
}

template <Op op, typename T>
Bits<T> integerResult(Bits<T> a, Bits<T> b)
{
    constexpr Bits<T> kWidth = 8 * sizeof(T);
    const T x = fromBits<T>(a);
    const T y = fromBits<T>(b);
    switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::MultiplyHigh: return highProduct(x, y);
    case Op::Divide: return toBits(quotient(x, y));
    case Op::Remainder: return a - toBits(quotient(x, y)) * b;
    case Op::Minimum: return x < y ? a : b;
    case Op::Maximum: return x < y ? b : a;
    case Op::Absolute: return std::cmp_less(x, 0) ? 0 - a : a;
    case Op::And: return a & b;
    case Op::Or: return a | b;
    case Op::Xor: return a ^ b;
    case Op::ShiftLeft: return a << (b % kWidth) & -Bits<T>{b < kWidth};
    case Op::ShiftRight: return toBits<T>(x >> std::min(b, kWidth - 1)) & -Bits<T>{std::is_signed_v<T> || b < kWidth};
    case Op::PopCount: return std::popcount(a);
    case Op::LeadingZeros: return std::countl_zero(a);
    case Op::ReverseBits: return reversedBits(a);
    default: return a;
    }
}

template <Op op, typename T>
T floatResult(T a, T b, T c, Rounding rounding)
{
    switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide: return a / b;
    case Op::Remainder: return std::fmod(a, b);
    case Op::Minimum: return std::isnan(a) ? b : std::isnan(b) ? a : std::fmin(a, b);
    case Op::Maximum: return std::isnan(a) ? b : std::isnan(b) ? a : std::fmax(a, b);
    case Op::Absolute: return std::abs(a);
    case Op::MultiplyAdd: return std::fma(a, b, c);
    case Op::SquareRoot: return std::sqrt(a);
    case Op::Round: return rounded(a, rounding);
    default: return a;
    }
}

template <Op op, typename T>
struct Rule {
    template <bool isNarrow>
    using Held = std::conditional_t<isNarrow, std::uint32_t, Bits<T>>;

    using A = std::conditional_t<op == Op::Index, std::uint64_t, Held<op == Op::Select>>;
    using B = Held<isShift(op)>;
    using C = std::conditional_t<op == Op::Index, std::uint64_t, Bits<T>>;
    using Result = std::conditional_t<op == Op::Index, std::uint64_t, Held<isComparison(op) || countsBits(op)>>;

    static constexpr bool kCanBeUndefined =
        std::is_integral_v<T> && (isDivision(op) || isShift(op) ||
                                  (std::is_signed_v<T> && (op == Op::Add || op == Op::Subtract || op == Op::Multiply)));

    static Result apply(A a, B b, C c, Rounding rounding)
    {
        if constexpr (op == Op::Select) {
            return a != 0 ? b : c;
        } else if constexpr (op == Op::Index) {
            return a + static_cast<std::uint64_t>(fromBits<T>(b)) * c;
        } else if constexpr (isComparison(op)) {
            const T x = fromBits<T>(a);
            const T y = fromBits<T>(b);
            return op == Op::Equal ? x == y : op == Op::NotEqual ? x != y : op == Op::Less ? x < y : x <= y;
        } else if constexpr (std::is_integral_v<T>) {
            return static_cast<Result>(integerResult<op, T>(a, b));
        } else {
            return toBits(floatResult<op>(fromBits<T>(a), fromBits<T>(b), fromBits<T>(c), rounding));
        }
    }

    static bool isUndefined(A a, B b, bool isChecked)
    {
        if constexpr (!kCanBeUndefined) {
            return false;
        } else if constexpr (isDivision(op)) {
            return (b == 0) | (isChecked & quotientOverflows(fromBits<T>(a), fromBits<T>(b)));
        } else if constexpr (isShift(op)) {
            return isChecked & (b >= 8 * sizeof(T));
        } else {
            const Bits<T> result = integerResult<op, T>(a, b);
            if constexpr (op == Op::Multiply)
                return isChecked & (highProduct(fromBits<T>(a), fromBits<T>(b)) !=
                                    toBits<T>(fromBits<T>(result) >> (8 * sizeof(T) - 1)));
            return isChecked & (fromBits<T>((a ^ result) & (op == Op::Add ? b ^ result : a ^ b)) < 0);
        }
    }
};

template <typename To, typename From>
struct ConversionRule {
    using A = Bits<From>;
    using B = std::uint32_t;
    using C = std::uint32_t;
    using Result = Bits<To>;

    static constexpr bool kCanBeUndefined = false;

    static Result apply(A a, B, C, Rounding rounding) { return toBits(converted<To>(fromBits<From>(a), rounding)); }
    static bool isUndefined(A, B, bool) { return false; }
};

/// Applies a rule to one lane, and returns false if the result is undefined.
template <typename R>
bool evaluateRule(std::uint64_t& result, std::uint64_t a, std::uint64_t b, std::uint64_t c,
                  const Instruction& instruction)
{
    const auto x = static_cast<typename R::A>(a);
    const auto y = static_cast<typename R::B>(b);
    result = R::apply(x, y, static_cast<typename R::C>(c), instruction.rounding);
    return !R::isUndefined(x, y, instruction.isChecked);
}

/// Calls `visit` with the rule of an arithmetic instruction.
template <typename Visit>
auto visitRule(const Instruction& instruction, Visit visit)
{
    if (instruction.op == Op::Convert)
        return visitType(instruction.type, [&]<typename To>(To) {
            return visitType(instruction.from, [&]<typename From>(From) { return visit(ConversionRule<To, From>{}); });
        });

    const auto ruleFor = [&]<Op op>() {
        constexpr bool kTakesBits = op == Op::Move || op == Op::Select || op == Op::Index || op == Op::MultiplyHigh ||
                                    (op >= Op::And && op <= Op::ReverseBits);
        switch (instruction.type) {
        case Type::S64: return visit(Rule<op, std::int64_t>{});
        case Type::U64: return visit(Rule<op, std::uint64_t>{});
        case Type::F64: return visit(Rule<op, std::conditional_t<kTakesBits, std::uint64_t, double>>{});
        case Type::F32: return visit(Rule<op, std::conditional_t<kTakesBits, std::uint32_t, float>>{});
        default: return isSigned(instruction.type) ? visit(Rule<op, std::int32_t>{}) : visit(Rule<op, std::uint32_t>{});
        }
    };
    const auto search = [&]<Op op>(this const auto& self) {
        if constexpr (op <= Op::LessOrEqual)
            return instruction.op == op ? ruleFor.template operator()<op>()
                                        : self.template operator()<static_cast<Op>(static_cast<int>(op) + 1)>();
        else
            return ruleFor.template operator()<Op::Move>();
    };
    return search.template operator()<Op::Select>();
}

} // namespace warplens
