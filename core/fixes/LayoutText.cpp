#include "core/fixes/LayoutText.h"

#include "core/base/Wording.h"
#include "core/fixes/Formula.h"
#include "core/fixes/Search.h"

#include <fmt/format.h>

#include <bit>

namespace warplens::fixes {
namespace {

template <typename Items>
std::string subscripted(const std::string& name, const Items& items)
{
    return fmt::format("{}[{}]", name, fmt::join(items, "]["));
}

std::string declaration(const Buffer& array, const std::vector<std::int64_t>& shape)
{
    return fmt::format("__shared__ {} {};", array.elementName, subscripted(array.name, shape));
}

std::string unitsText(const Layout& layout, const Buffer& array)
{
    if (layout.unitBytes == array.elementBytes)
        return fmt::format("{} elements of {}", array.elementName, counted(layout.unitBytes, "byte"));
    return fmt::format("units of {}", counted(layout.unitBytes, "byte"));
}

/// The code for a layout that needs a function to find each element.
LayoutText withFunction(LayoutText text, const Layout& layout, const Buffer& array)
{
    const std::string function = array.name + "_at";
    const std::int64_t count = (layout.sizeFor(*array.bytes) + array.elementBytes - 1) / array.elementBytes;
    const bool movesElements = layout.unitBytes == array.elementBytes;
    if (text.code.empty())
        text.code = fmt::format("{}[{}]", movesElements ? array.name : "field", flatFormula(layout, "i"));
    if (movesElements) {
        text.cpp = fmt::format("{}\n{}\n// Reach every element as {}[{}({})].",
                               indexFunction(layout, array.shape, function), declaration(array, {count}), array.name,
                               function, fmt::join(indexNames(array.shape.size()), ", "));
    } else {
        text.cpp =
            fmt::format("{0}\n{1}\n// Reach every field as *{3}(&{2}[i].field, {2}).",
                        pointerFunction(layout, function, false), declaration(array, {count}), array.name, function);
    }
    return text;
}

/// TMA moves 16-byte chunks within rows of 32, 64 or 128 bytes, by the address bits from 128 up.
std::string tmaMode(Swizzle swizzle, const Layout& layout, const Buffer& array)
{
    constexpr int kChunkBytes = 16;
    constexpr int kTmaShift = 3;
    const int span = kChunkBytes << swizzle.bits;
    const bool hasOtherRows = array.shape.size() >= 2 && array.shape.back() * array.elementBytes != span;
    if (layout.unitBytes << swizzle.base != kChunkBytes || swizzle.shift != kTmaShift || hasOtherRows)
        return {};
    return fmt::format("CU_TENSOR_MAP_SWIZZLE_{0}B // for rows of {0} bytes, in an array aligned to {1} bytes", span,
                       span << kTmaShift);
}

LayoutText textOf(const RowPadding& rule, const Layout& /*layout*/, const Buffer& array)
{
    std::vector<std::int64_t> padded = rule.shape;
    std::ranges::transform(padded, rule.padding, padded.begin(), std::plus());
    const std::int64_t columns = rule.padding.back();
    const std::int64_t rows = rule.padding[rule.padding.size() - 2];
    std::vector<std::string> parts;
    if (columns > 0)
        parts.push_back(fmt::format("{} to each row", counted(columns, "element")));
    if (rows > 0)
        parts.push_back(fmt::format("{} to each plane", counted(rows, "row")));
    return {.kind = "padding",
            .title = rows == 0 ? fmt::format("Pad by {}", columns) : "Pad the planes",
            .code = subscripted(array.name, padded),
            .description = fmt::format("Add {} of {}.", listed(parts), array.name),
            .cpp = declaration(array, padded)};
}

LayoutText textOf(const SwappedDimensions& rule, const Layout& /*layout*/, const Buffer& array)
{
    std::vector<std::int64_t> shape = rule.shape;
    const std::vector<std::string> before = indexNames(shape.size());
    std::vector<std::string> after = before;
    std::swap(shape[rule.outer], shape.back());
    std::swap(after[rule.outer], after.back());
    const std::string code = subscripted(array.name, after);
    const std::string sentence = fmt::format("Keep {} at {}.", subscripted(array.name, before), code);
    return {.kind = "swap-dimensions",
            .title = "Swap dimensions",
            .code = code,
            .description = sentence,
            .cpp = fmt::format("{} // {}", declaration(array, shape), sentence)};
}

LayoutText textOf(const XorMap& rule, const Layout& layout, const Buffer& array)
{
    const bool isSimple = rule.terms.size() == 1;
    LayoutText text{.kind = isSimple ? "swizzle" : "xor-map", .title = isSimple ? "XOR swizzle" : "XOR map"};
    std::vector<std::string> indices = indexNames(array.shape.size());
    if (array.shape.size() >= 2 && layout.unitBytes == array.elementBytes) {
        if (const auto key = columnKey(rule, array.shape, indices)) {
            indices.back() += *key;
            text.code = subscripted(array.name, indices);
        }
    }
    text = withFunction(text, layout, array);
    const std::string units = unitsText(layout, array);
    text.description = fmt::format("Index {} as {}, in {}.", array.name, text.code, units);
    const auto swizzle = rule.asSwizzle();
    if (swizzle && std::has_single_bit(static_cast<unsigned>(layout.unitBytes))) {
        const int baseInBytes = swizzle->base + std::countr_zero(static_cast<unsigned>(layout.unitBytes));
        text.cute = fmt::format("cute::Swizzle<{0}, {1}, {2}> // in {3}; in bytes it is Swizzle<{0}, {4}, {2}>",
                                swizzle->bits, swizzle->base, swizzle->shift, units, baseInBytes);
        text.tma = tmaMode(*swizzle, layout, array);
    }
    return text;
}

LayoutText textOf(const Rotation& rule, const Layout& layout, const Buffer& array)
{
    LayoutText text{.kind = "rotation", .title = "Rotate the rows"};
    if (array.shape.size() == 2 && array.shape.back() == rule.pitch)
        text.code = fmt::format("{}[r][(c + {}) % {}]", array.name, turnFormula(rule, "r"), rule.pitch);
    text.description = fmt::format("Turn the rows of {} elements in {} by {} more every {}.", rule.pitch, array.name,
                                   rule.step, rule.rows == 1 ? "row" : counted(rule.rows, "row"));
    return withFunction(text, layout, array);
}

LayoutText textOf(const PeriodicPadding& rule, const Layout& layout, const Buffer& array)
{
    return withFunction({.kind = "periodic-padding",
                         .title = fmt::format("Pad by {} every {}", rule.padding, rule.run),
                         .description = fmt::format("Leave {} free after every {} in {}.",
                                                    counted(rule.padding, "element"), rule.run, array.name)},
                        layout, array);
}

LayoutText textOf(const ElementPadding& rule, const Layout& /*layout*/, const Buffer& array)
{
    Buffer padded = array;
    padded.elementName = array.name + "_slot";
    return {.kind = "element-padding",
            .title = fmt::format("Pad each element by {}", byteSize(rule.bytes)),
            .code = fmt::format("{{ {} value; char padding[{}]; }}", array.elementName, rule.bytes),
            .description =
                fmt::format("Leave {} free after each element of {}.", counted(rule.bytes, "byte"), array.name),
            .cpp = fmt::format("{}\n{}", paddedStruct(rule, padded.elementName, array.elementName),
                               declaration(padded, array.shape))};
}

} // namespace

LayoutText describe(const Layout& layout, const Buffer& array)
{
    const Buffer packed = withoutPadding(array, layout);
    if (!layout.unpadding)
        return std::visit([&](const auto& rule) { return textOf(rule, layout, array); }, layout.rule);
    LayoutText text = describe({layout.rule, layout.unitBytes}, packed);
    const std::string sentence = fmt::format("Shorten the rows of {} from {} elements to {}.", array.name,
                                             layout.unpadding->pitch, layout.unpadding->used);
    if (const auto* map = layout.as<XorMap>(); map != nullptr && map->terms.empty())
        return {"unpadding", "Remove the padding", subscripted(array.name, packed.shape), sentence,
                declaration(array, packed.shape) + " // " + sentence};
    text.title = "Unpad and swizzle";
    text.description = sentence + " " + text.description;
    text.cpp = fmt::format("// {}\n{}", sentence, text.cpp);
    return text;
}

std::string indexFunction(const Layout& layout, const std::vector<std::int64_t>& shape, const std::string& name)
{
    const std::vector<std::string> indices = indexNames(shape.size());
    std::string body = fmt::format("return {};", flatFormula(layout, "i"));
    if (const auto* swap = layout.as<SwappedDimensions>(); swap != nullptr && shape == swap->shape)
        body = fmt::format("return {};", flatIndex(stridesOf(*swap), indices));
    else if (layout.unpadding)
        body = fmt::format("i = i / {0} * {1} + i % {0}; {2}", layout.unpadding->pitch, layout.unpadding->used, body);
    else if (shape.size() >= 2)
        body = fmt::format("int i = {}; {}", flatIndex(stridesOf(shape), indices), body);
    return fmt::format("__device__ inline int {}(int {}) {{ {} }}", name, fmt::join(indices, ", int "), body);
}

std::string pointerFunction(const Layout& layout, const std::string& name, bool isVolatile)
{
    const auto scaled = [&](const char* text, char sign) {
        return layout.unitBytes == 1 ? std::string(text) : fmt::format("({}) {} {}", text, sign, layout.unitBytes);
    };
    return fmt::format("template <typename T> __device__ inline T* {}(T* p, const {}void* array) {{\n"
                       "  int i = {}, moved = {};\n"
                       "  return (T*)((char*)p + {});\n"
                       "}}",
                       name, isVolatile ? "volatile " : "", scaled("(char*)p - (char*)array", '/'),
                       flatFormula(layout, "i"), scaled("moved - i", '*'));
}

std::string addressFunction(const XorMap& inBytes, const std::string& name)
{
    return fmt::format(
        "template <typename T> __device__ inline T* {}(T* p) {{ size_t a = (size_t)p; return (T*)({}); }}", name,
        flatFormula({inBytes, 1}, "a"));
}

std::string paddedStruct(const ElementPadding& padding, const std::string& name, std::string_view element)
{
    return fmt::format("struct {} {{ {} value; char padding[{}]; }};", name, element, padding.bytes);
}

} // namespace warplens::fixes
