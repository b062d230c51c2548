#include "core/fixes/Formula.h"

#include <fmt/format.h>

#include <bit>

namespace warplens::fixes {
namespace {

std::string times(const std::string& text, std::int64_t factor)
{
    return factor == 1 ? text : fmt::format("{} * {}", text, factor);
}

std::string over(const std::string& text, std::int64_t divisor)
{
    return divisor == 1 ? text : fmt::format("{} / {}", text, divisor);
}

std::string termText(const std::string& operand, XorTerm term)
{
    if (term.shift == 0)
        return fmt::format(" ^ ({} & {})", operand, term.mask);
    return fmt::format(" ^ (({} {} {}) & {})", operand, term.shift > 0 ? ">>" : "<<", std::abs(term.shift), term.mask);
}

std::string reshaped(const std::vector<std::int64_t>& shape, const std::vector<std::int64_t>& strides,
                     const std::string& i)
{
    std::vector<std::string> indices;
    for (const std::int64_t stride : stridesOf(shape))
        indices.push_back(over(i, stride) + (indices.empty() ? "" : fmt::format(" % {}", shape[indices.size()])));
    return flatIndex(strides, indices);
}

std::string formulaOf(const RowPadding& rule, const std::string& i)
{
    return reshaped(rule.shape, stridesOf(rule), i);
}

std::string formulaOf(const SwappedDimensions& rule, const std::string& i)
{
    return reshaped(rule.shape, stridesOf(rule), i);
}

std::string formulaOf(const XorMap& rule, const std::string& i)
{
    if (rule.pitch != 0) {
        const std::vector indices{fmt::format("({} / {})", i, rule.pitch), fmt::format("({} % {})", i, rule.pitch)};
        return fmt::format("{} * {} + ({}{})", over(i, rule.pitch), rule.pitch, indices[1],
                           columnKey(rule, {0, rule.pitch}, indices).value_or(""));
    }
    std::string text = i;
    for (const XorTerm& term : rule.terms)
        text += termText(i, term);
    return text;
}

std::string formulaOf(const Rotation& rule, const std::string& i)
{
    const std::string row = over(i, rule.pitch);
    return fmt::format("{0} * {1} + ({2} + {3}) % {1}", row, rule.pitch, i, turnFormula(rule, row));
}

std::string formulaOf(const PeriodicPadding& rule, const std::string& i)
{
    return fmt::format("{} + {}", i, times(over(i, rule.run), rule.padding));
}

std::string formulaOf(const ElementPadding& /*rule*/, const std::string& /*i*/)
{
    return {};
}

} // namespace

std::string flatFormula(const Layout& layout, const std::string& i)
{
    return std::visit([&](const auto& rule) { return formulaOf(rule, i); }, layout.rule);
}

std::optional<std::string> columnKey(const XorMap& map, const std::vector<std::int64_t>& shape,
                                     std::span<const std::string> indices)
{
    const std::int64_t columns = shape.back();
    if ((map.pitch != 0 && map.pitch != columns) || map.changedBits() >= (columns & -columns))
        return std::nullopt;
    std::string text;
    std::int64_t unread = map.sourceBits();
    int firstBit = 0;
    // Each index shows in the flat index bit for bit, for as long as the dimensions are powers of two.
    for (std::size_t axis = shape.size(); axis-- > 0 && unread != 0;) {
        const auto length = static_cast<std::uint64_t>(shape[axis]);
        const bool isPitch = axis + 1 == shape.size() && map.pitch != 0;
        const int bits = axis == 0 ? 32 : isPitch ? map.columnBits() : std::countr_zero(length);
        const std::int64_t field = ((std::int64_t{1} << bits) - 1) << firstBit;
        for (const XorTerm& term : map.terms) {
            if (const std::int64_t mask = term.of(field); mask != 0)
                text += termText(indices[axis], {term.shift - firstBit, mask});
        }
        unread &= ~field;
        firstBit += bits;
        if (!isPitch && !std::has_single_bit(length))
            break;
    }
    return unread == 0 ? std::optional(text) : std::nullopt;
}

std::string turnFormula(const Rotation& rotation, const std::string& row)
{
    return times(over(row, rotation.rows), rotation.step);
}

std::string flatIndex(const std::vector<std::int64_t>& strides, std::span<const std::string> indices)
{
    std::string text;
    for (std::size_t axis = 0; axis < strides.size(); ++axis)
        text += (axis == 0 ? "" : " + ") + times(indices[axis], strides[axis]);
    return text;
}

std::vector<std::string> indexNames(std::size_t rank)
{
    if (rank <= 1)
        return {"i"};
    std::vector<std::string> names;
    for (std::size_t axis = 0; axis + 2 < rank; ++axis)
        names.push_back(rank == 3 ? "p" : fmt::format("p{}", axis));
    names.insert(names.end(), {"r", "c"});
    return names;
}

} // namespace warplens::fixes
