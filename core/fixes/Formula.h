#pragma once

#include "core/fixes/Layout.h"

#include <span>
#include <string>

namespace warplens::fixes {

/// A C expression for the new place of unit `i`, which must be a name. It is empty for `ElementPadding`.
std::string flatFormula(const Layout& layout, const std::string& i);

/// For a layout that moves elements only within their declared row: what to append to the column, such as
/// " ^ (r & 14)". The `indices`, outermost first, must be safe as operands; it need not use them all.
std::optional<std::string> columnKey(const XorMap& map, const std::vector<std::int64_t>& shape,
                                     std::span<const std::string> indices);

/// How far a row is turned: "r / 2 * 4".
std::string turnFormula(const Rotation& rotation, const std::string& row);

/// "r * 32 + c"
std::string flatIndex(const std::vector<std::int64_t>& strides, std::span<const std::string> indices);

/// What to call the indices of an array: i; r and c; p, r and c.
std::vector<std::string> indexNames(std::size_t rank);

} // namespace warplens::fixes
