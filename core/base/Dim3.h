#pragma once

#include <cstdint>

namespace warplens {

/// The shape of a block or a grid, or an index within one.
struct Dim3 {
    std::int64_t x = 1;
    std::int64_t y = 1;
    std::int64_t z = 1;

    std::int64_t count() const { return x * y * z; }
    int rank() const { return z > 1 ? 3 : y > 1 ? 2 : 1; }
    /// The index that is number `flat` in x, then y, then z order.
    Dim3 indexAt(std::int64_t flat) const { return {flat % x, flat / x % y, flat / x / y}; }
    std::int64_t flatten(Dim3 index) const { return (index.z * y + index.y) * x + index.x; }

    std::int64_t& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    std::int64_t operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    bool operator==(const Dim3&) const = default;
};

} // namespace warplens
