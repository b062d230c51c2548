#pragma once

#include "core/program/Instruction.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>

namespace warplens {

/// A 16-bit float, held as its bits.
template <int MantissaBits>
struct ShortFloat {
    static constexpr int kBias = (1 << (14 - MantissaBits)) - 1;
    static constexpr int kOne = 1 << MantissaBits;
    static constexpr int kInfinity = 0x7FFF - (kOne - 1);

    std::uint16_t bits = 0;

    static ShortFloat nearest(double value)
    {
        const int sign = std::signbit(value) ? 0x8000 : 0;
        if (!std::isfinite(value))
            return {static_cast<std::uint16_t>(std::isnan(value) ? 0x7FFF : sign | kInfinity)};
        const int exponent = std::max(std::ilogb(value), 1 - kBias);
        // The leading 1 of the mantissa carries into the exponent, which also makes subnormals come out right.
        const auto mantissa = static_cast<int>(std::nearbyint(std::ldexp(std::abs(value), MantissaBits - exponent)));
        return {static_cast<std::uint16_t>(sign | std::min((exponent + kBias - 1) * kOne + mantissa, kInfinity))};
    }

    double value() const
    {
        const int magnitude = bits & 0x7FFF;
        const int exponent = std::max(magnitude / kOne, 1);
        double result = std::ldexp(magnitude - (exponent - 1) * kOne, exponent - kBias - MantissaBits);
        if (magnitude >= kInfinity)
            result = magnitude == kInfinity ? HUGE_VAL : std::numeric_limits<double>::quiet_NaN();
        return magnitude == bits ? result : -result;
    }
};

using Half = ShortFloat<10>;
using BrainFloat = ShortFloat<7>;

/// What a register holds for a value of type T.
template <typename T>
using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

template <typename T>
T fromBits(Bits<T> bits)
{
    if constexpr (std::is_integral_v<T>)
        return static_cast<T>(bits);
    else if constexpr (std::is_floating_point_v<T>)
        return std::bit_cast<T>(bits);
    else
        return {static_cast<std::uint16_t>(bits)};
}

template <typename T>
Bits<T> toBits(T value)
{
    if constexpr (std::is_integral_v<T>)
        return static_cast<Bits<T>>(+value);
    else if constexpr (std::is_floating_point_v<T>)
        return std::bit_cast<Bits<T>>(value);
    else
        return value.bits;
}

template <typename T>
T rounded(T value, Rounding rounding)
{
    switch (rounding) {
    case Rounding::Nearest: return std::nearbyint(value);
    case Rounding::Down: return std::floor(value);
    case Rounding::Up: return std::ceil(value);
    case Rounding::TowardZero: break;
    }
    return std::trunc(value);
}

template <typename To, typename From>
To converted(From value, Rounding rounding)
{
    if constexpr (std::is_class_v<From>) {
        return converted<To>(value.value(), rounding);
    } else if constexpr (std::is_class_v<To>) {
        return To::nearest(static_cast<double>(value));
    } else if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To>) {
        using Limits = std::numeric_limits<To>;
        const double whole = rounded<double>(value, rounding);
        if (whole >= static_cast<double>(Limits::max()))
            return Limits::max();
        return std::isnan(whole) ? 0 : static_cast<To>(std::max(whole, static_cast<double>(Limits::min())));
    } else {
        return static_cast<To>(+value);
    }
}

/// Calls `visit` with a value of the C++ type that stands for `type`.
template <typename Visit>
auto visitType(Type type, Visit visit)
{
    switch (type) {
    case Type::U8: return visit(std::uint8_t{});
    case Type::S8: return visit(std::int8_t{});
    case Type::U16: return visit(std::uint16_t{});
    case Type::S16: return visit(std::int16_t{});
    case Type::U32: return visit(std::uint32_t{});
    case Type::S32: return visit(std::int32_t{});
    case Type::U64: return visit(std::uint64_t{});
    case Type::S64: return visit(std::int64_t{});
    case Type::F16: return visit(Half{});
    case Type::BF16: return visit(BrainFloat{});
    case Type::F32: return visit(float{});
    case Type::F64: break;
    }
    return visit(double{});
}

} // namespace warplens
