#include "core/source/Numbers.h"

#include <charconv>
#include <cmath>

namespace warplens {
namespace {

template <typename Number, typename Format>
std::optional<Number> parseAll(std::string_view text, Format format)
{
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, format);
    if (error != std::errc() || end != text.data() + text.size() || text.starts_with('-'))
        return {};
    return number;
}

/// Removes the sign, and returns 1 or -1.
int takeSign(std::string_view& text)
{
    const int sign = text.starts_with('-') ? -1 : 1;
    if (text.starts_with('-') || text.starts_with('+'))
        text.remove_prefix(1);
    return sign;
}

} // namespace

std::optional<std::int64_t> parseWholeNumber(std::string_view text)
{
    const int sign = takeSign(text);
    const bool isHexadecimal = text.starts_with("0x") || text.starts_with("0X");
    const auto number = parseAll<std::int64_t>(text.substr(isHexadecimal ? 2 : 0), isHexadecimal ? 16 : 10);
    return number ? std::optional(sign * *number) : std::nullopt;
}

std::optional<double> parseRealNumber(std::string_view text)
{
    const int sign = takeSign(text);
    const auto number = parseAll<double>(text, std::chars_format::general);
    return number && std::isfinite(*number) ? std::optional(sign * *number) : std::nullopt;
}

} // namespace warplens
