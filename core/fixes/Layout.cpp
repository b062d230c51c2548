#include "core/fixes/Layout.h"

#include "core/base/Division.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace warplens::fixes {
namespace {

std::int64_t moved(const RowPadding& rule, std::int64_t index)
{
    std::int64_t result = 0;
    std::int64_t stride = 1;
    for (std::size_t axis = rule.shape.size() - 1; axis > 0; --axis) {
        result += index % rule.shape[axis] * stride;
        index /= rule.shape[axis];
        stride *= rule.shape[axis] + rule.padding[axis];
    }
    return result + index * stride;
}

std::int64_t moved(const SwappedDimensions& rule, std::int64_t index)
{
    std::int64_t between = 1;
    for (std::size_t axis = rule.outer + 1; axis + 1 < rule.shape.size(); ++axis)
        between *= rule.shape[axis];
    const std::int64_t rows = rule.shape[rule.outer];
    const std::int64_t columns = rule.shape.back();
    const std::int64_t within = index % (rows * between * columns);
    const std::int64_t column = within % columns;
    const std::int64_t middle = within / columns % between;
    const std::int64_t row = within / columns / between;
    return index - within + (column * between + middle) * rows + row;
}

std::int64_t moved(const XorMap& rule, std::int64_t index)
{
    const std::int64_t column = rule.pitch == 0 ? index : index % rule.pitch;
    const std::int64_t bits = rule.pitch == 0 ? index : index / rule.pitch << rule.columnBits() | column;
    std::int64_t key = 0;
    for (const XorTerm& term : rule.terms)
        key ^= term.of(bits);
    return index - column + (column ^ key);
}

std::int64_t moved(const Rotation& rule, std::int64_t index)
{
    const std::int64_t row = index / rule.pitch;
    return row * rule.pitch + (index + row / rule.rows * rule.step) % rule.pitch;
}

std::int64_t moved(const PeriodicPadding& rule, std::int64_t index)
{
    return index + index / rule.run * rule.padding;
}

std::int64_t moved(const ElementPadding& /*rule*/, std::int64_t index)
{
    return index;
}

std::int64_t unitsFor(const XorMap& rule, std::int64_t count)
{
    if (rule.pitch != 0)
        return roundedUp(count, rule.pitch);
    // Only the last, partial run of the bits that change can reach past the end.
    const auto run = std::int64_t{1} << std::bit_width(static_cast<std::uint64_t>(rule.changedBits()));
    std::int64_t needed = count;
    for (std::int64_t index = count / run * run; index < count; ++index)
        needed = std::max(needed, moved(rule, index) + 1);
    return needed;
}

} // namespace

int XorMap::columnBits() const
{
    return bitsFor(pitch);
}

std::int64_t XorMap::changedBits() const
{
    std::int64_t bits = 0;
    for (const XorTerm& term : terms)
        bits |= term.mask;
    return bits;
}

std::int64_t XorMap::sourceBits() const
{
    std::int64_t bits = 0;
    for (const XorTerm& term : terms)
        bits |= term.sourceBits();
    return bits;
}

std::optional<Swizzle> XorMap::asSwizzle() const
{
    if (terms.size() != 1 || pitch != 0 || terms[0].mask == 0)
        return std::nullopt;
    const auto mask = static_cast<std::uint64_t>(terms[0].mask);
    const Swizzle swizzle{std::popcount(mask), std::countr_zero(mask), terms[0].shift};
    return swizzle.term() == terms[0] && swizzle.shift >= swizzle.bits ? std::optional(swizzle) : std::nullopt;
}

std::int64_t Layout::place(std::int64_t offset) const
{
    const auto unit = static_cast<unsigned>(unitBytes);
    const std::int64_t index = std::has_single_bit(unit) ? offset >> std::countr_zero(unit) : offset / unitBytes;
    if (const auto* padding = as<ElementPadding>())
        return offset + index * padding->bytes;
    const std::int64_t packed =
        unpadding ? index / unpadding->pitch * unpadding->used + index % unpadding->pitch : index;
    return offset + (std::visit([packed](const auto& each) { return moved(each, packed); }, rule) - index) * unitBytes;
}

std::int64_t Layout::unpaddedSize(std::int64_t bytes) const
{
    return unpadding ? roundedUp(bytes, unpadding->pitch * unitBytes) / unpadding->pitch * unpadding->used : bytes;
}

std::int64_t Layout::sizeFor(std::int64_t bytes) const
{
    const std::int64_t count = roundedUp(unpaddedSize(bytes), unitBytes) / unitBytes;
    if (const auto* padding = as<RowPadding>())
        return moved(*padding, roundedUp(count, stridesOf(padding->shape).front())) * unitBytes;
    if (const auto* map = as<XorMap>())
        return unitsFor(*map, count) * unitBytes;
    if (const auto* rotation = as<Rotation>())
        return roundedUp(count, rotation->pitch) * unitBytes;
    return as<SwappedDimensions>() ? bytes : place(count * unitBytes);
}

std::optional<Collision> findCollision(const Layout& layout, std::int64_t bytes)
{
    std::unordered_map<std::int64_t, std::int64_t> owners;
    for (std::int64_t index = 0; index < bytes / layout.unitBytes; ++index) {
        const auto [owner, isFree] = owners.emplace(layout.place(index * layout.unitBytes), index);
        if (!isFree)
            return Collision{owner->second, index};
    }
    return std::nullopt;
}

std::vector<std::int64_t> stridesOf(const std::vector<std::int64_t>& shape)
{
    std::vector<std::int64_t> strides(shape.size(), 1);
    for (std::size_t axis = shape.size(); axis-- > 1;)
        strides[axis - 1] = strides[axis] * shape[axis];
    return strides;
}

std::vector<std::int64_t> stridesOf(const RowPadding& rule)
{
    std::vector<std::int64_t> padded = rule.shape;
    std::ranges::transform(padded, rule.padding, padded.begin(), std::plus());
    return stridesOf(padded);
}

std::vector<std::int64_t> stridesOf(const SwappedDimensions& rule)
{
    std::vector<std::int64_t> swapped = rule.shape;
    std::swap(swapped[rule.outer], swapped.back());
    std::vector<std::int64_t> strides = stridesOf(swapped);
    std::swap(strides[rule.outer], strides.back());
    return strides;
}

} // namespace warplens::fixes
