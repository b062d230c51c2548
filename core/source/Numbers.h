#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace warplens {

/// Decimal, or hexadecimal after 0x, with an optional sign and nothing else.
std::optional<std::int64_t> parseWholeNumber(std::string_view text);

/// A finite number such as -1.5e3, whatever the locale.
std::optional<double> parseRealNumber(std::string_view text);

} // namespace warplens
