#pragma once

#include <type_traits>

namespace warplens {

/// For a dividend that is not negative.
template <typename T>
constexpr T dividedUp(T dividend, std::type_identity_t<T> divisor)
{
    return (dividend + divisor - 1) / divisor;
}

/// To a multiple of `unit`.
template <typename T>
constexpr T roundedUp(T value, std::type_identity_t<T> unit)
{
    return dividedUp(value, unit) * unit;
}

} // namespace warplens
