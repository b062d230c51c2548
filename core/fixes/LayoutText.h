#pragma once

#include "core/fixes/Layout.h"
#include "core/program/Program.h"

namespace warplens::fixes {

/// A layout in words and as code to copy.
struct LayoutText {
    std::string kind;        ///< As in the JSON report: "padding", "swizzle".
    std::string title;       ///< "Pad by 1"
    std::string code;        ///< The gist: "tile[32][33]", "tile[r][c ^ (r & 14)]".
    std::string description; ///< One sentence.
    std::string cpp;         ///< A declaration and an index function.
    std::string cute;        ///< Empty unless it is a CuTe swizzle.
    std::string tma;         ///< Empty unless a TMA swizzle mode gives this layout.
};

/// `array.bytes` must be known.
LayoutText describe(const Layout& layout, const Buffer& array);

/// A device function from the indices of an array of this shape to the place in a flat one.
std::string indexFunction(const Layout& layout, const std::vector<std::int64_t>& shape, const std::string& name);

/// A device function that moves a pointer into the array. It takes the array's start as well.
std::string pointerFunction(const Layout& layout, const std::string& name, bool isVolatile);

/// A device function that moves a pointer by a map of its own bits.
std::string addressFunction(const XorMap& inBytes, const std::string& name);

/// A struct that holds one element as `value`, and its padding.
std::string paddedStruct(const ElementPadding& padding, const std::string& name, std::string_view element);

} // namespace warplens::fixes
