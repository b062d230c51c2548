#pragma once

#include "core/program/Program.h"

namespace warplens::matching {

/// The first `count` elements, separated by commas, in indented lines.
std::string elementList(const Contents& contents, std::int64_t count, std::string_view indent);

/// A host function `T name(int i)` that gives the same elements as `readContents`. Where no short code does that, it
/// holds them in a table; that is refused above a limit.
std::string dataFunction(const std::string& name, const Contents& contents, std::int64_t count);

} // namespace warplens::matching
