#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

namespace warplens::fixes {

/// The same dimensions, each longer by its padding.
struct RowPadding {
    std::vector<std::int64_t> shape;
    std::vector<std::int64_t> padding;
};

/// Dimension `outer` changes places with the last one.
struct SwappedDimensions {
    std::vector<std::int64_t> shape;
    int outer = 0;
};

/// i ^= (i >> shift) & mask. A negative shift goes left.
struct XorTerm {
    int shift = 0;
    std::int64_t mask = 0;

    std::int64_t of(std::int64_t index) const { return (shift >= 0 ? index >> shift : index << -shift) & mask; }
    std::int64_t sourceBits() const { return shift >= 0 ? mask << shift : mask >> -shift; }
    bool operator==(const XorTerm&) const = default;
};

/// CuTe's Swizzle<B, M, S>: B bits, from bit M + S up, are XORed into those from bit M up.
struct Swizzle {
    int bits = 0;
    int base = 0;
    int shift = 0;

    XorTerm term() const { return {shift, ((std::int64_t{1} << bits) - 1) << base}; }
    bool operator==(const Swizzle&) const = default;
};

/// Every term reads the index as it was.
struct XorMap {
    std::vector<XorTerm> terms;
    /// For rows whose length is no power of two: that length. The terms then see the row's number above the column's
    /// bits.
    std::int64_t pitch = 0;

    int columnBits() const;
    std::int64_t changedBits() const;
    std::int64_t sourceBits() const;
    /// The CuTe swizzle that it equals, if any.
    std::optional<Swizzle> asSwizzle() const;
};

/// Each row of `pitch` units is turned by `step` for every `rows` rows before it.
struct Rotation {
    std::int64_t pitch = 1;
    std::int64_t rows = 1;
    std::int64_t step = 1;
};

/// `padding` unused units after every `run`.
struct PeriodicPadding {
    std::int64_t run = 1;
    std::int64_t padding = 0;
};

/// Unused bytes after each struct.
struct ElementPadding {
    int bytes = 0;
};

/// Rows of `pitch` units shrink to their first `used`. The others are padding that the text has already.
struct Unpadding {
    std::int64_t pitch = 1;
    std::int64_t used = 1;
};

/// Where each element of an array lies.
struct Layout {
    /// Simplest first.
    std::variant<RowPadding, SwappedDimensions, XorMap, Rotation, PeriodicPadding, ElementPadding> rule;
    int unitBytes = 4; ///< What the rule counts in and moves whole: an element, or else one field of a struct.
    std::optional<Unpadding> unpadding; ///< It comes before the rule.

    template <typename Rule>
    const Rule* as() const
    {
        return std::get_if<Rule>(&rule);
    }

    bool isPadding() const { return as<RowPadding>() || as<PeriodicPadding>() || as<ElementPadding>(); }
    /// The new place of the byte at `offset` from the array's start.
    std::int64_t place(std::int64_t offset) const;
    /// The size of an array of `bytes` as the rule sees it.
    std::int64_t unpaddedSize(std::int64_t bytes) const;
    /// The room that an array of `bytes` needs.
    std::int64_t sizeFor(std::int64_t bytes) const;
};

/// Two units that a layout puts in one place.
struct Collision {
    std::int64_t first = 0;
    std::int64_t second = 0;
};
std::optional<Collision> findCollision(const Layout& layout, std::int64_t bytes);

/// The bits that the numbers below `count` need.
constexpr int bitsFor(std::int64_t count)
{
    return count < 2 ? 0 : std::bit_width(static_cast<std::uint64_t>(count - 1));
}

/// How far apart, in the new layout, neighbours along each old dimension lie.
std::vector<std::int64_t> stridesOf(const RowPadding& rule);
std::vector<std::int64_t> stridesOf(const SwappedDimensions& rule);
std::vector<std::int64_t> stridesOf(const std::vector<std::int64_t>& shape);

} // namespace warplens::fixes
