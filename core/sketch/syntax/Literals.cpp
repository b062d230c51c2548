#include "core/sketch/syntax/Literals.h"

#include "core/base/Diagnostic.h"
#include "core/base/Wording.h"
#include "core/sketch/syntax/Words.h"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <optional>

namespace warplens::sketch {
namespace {

[[noreturn]] void refuseNumber(std::string_view text, Span span)
{
    const std::size_t digits = text.find_first_not_of("0123456789");
    if (digits != std::string_view::npos && text[0] != '0' && text[digits] != '.')
        refuse(span, fmt::format("'{}' is not a number; to multiply, write {} * {}", text, text.substr(0, digits),
                                 text.substr(digits)));
    refuse(span, fmt::format("'{}' is not a number that C can read", text));
}

template <typename Real>
std::optional<Real> readReal(std::string_view digits, bool isHexadecimal, Span span)
{
    Real value = 0;
    const char* end = digits.data() + digits.size();
    const auto result = std::from_chars(digits.data() + (isHexadecimal ? 2 : 0), end, value,
                                        isHexadecimal ? std::chars_format::hex : std::chars_format::general);
    if (result.ec == std::errc::result_out_of_range)
        refuse(span, "this number is too large for its type, or too close to 0");
    return result.ptr == end && result.ec == std::errc() ? std::optional(value) : std::nullopt;
}

std::optional<Literal> readFloat(std::string_view digits, bool isHexadecimal, Span span)
{
    if (digits.ends_with('f')) {
        const auto value = readReal<float>(digits.substr(0, digits.size() - 1), isHexadecimal, span);
        return value ? std::optional(Literal{Type::F32, std::bit_cast<std::uint32_t>(*value)}) : std::nullopt;
    }
    const auto value =
        readReal<double>(digits.substr(0, digits.size() - (digits.ends_with('l') ? 1 : 0)), isHexadecimal, span);
    return value ? std::optional(Literal{Type::F64, std::bit_cast<std::uint64_t>(*value)}) : std::nullopt;
}

/// The first type that holds the value. Only a number that is not decimal may become unsigned without a suffix.
Type integerType(std::uint64_t value, std::string_view suffix, bool isDecimal)
{
    const bool isUnsigned = suffix.contains('u');
    const bool isLong = suffix.contains('l');
    if (!isLong && !isUnsigned && value <= INT32_MAX)
        return Type::S32;
    if (!isLong && (isUnsigned || !isDecimal) && value <= UINT32_MAX)
        return Type::U32;
    return !isUnsigned && value <= INT64_MAX ? Type::S64 : Type::U64;
}

} // namespace

Literal readNumber(std::string_view text, Span span)
{
    std::int32_t plain = 0;
    if (const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), plain);
        end == text.data() + text.size() && error == std::errc() && (text[0] != '0' || plain == 0))
        return {Type::S32, static_cast<std::uint64_t>(plain)};

    std::string digits = lowerCase(text);
    std::erase(digits, '\'');
    const bool isHexadecimal = digits.starts_with("0x");
    if (digits.find_first_of(isHexadecimal ? ".p" : ".e") != std::string::npos) {
        const auto literal = readFloat(digits, isHexadecimal, span);
        if (!literal)
            refuseNumber(text, span);
        return *literal;
    }
    const int base = isHexadecimal ? 16 : digits.starts_with("0b") ? 2 : digits.starts_with('0') ? 8 : 10;
    const char* end = digits.data() + digits.size();
    std::uint64_t value = 0;
    const auto result = std::from_chars(digits.data() + (base == 16 || base == 2 ? 2 : 0), end, value, base);
    if (result.ec == std::errc::result_out_of_range)
        refuse(span, "this number does not fit in 64 bits");
    const std::string_view suffix(result.ptr, end);
    if (result.ec != std::errc() || !isOneOf(suffix, {"", "u", "l", "ul", "lu", "ll", "ull", "llu"}))
        refuseNumber(text, span);
    return {integerType(value, suffix, base == 10), value};
}

std::string unescaped(std::string_view quoted)
{
    constexpr std::string_view kLetters = "abfnrtv";
    constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v";
    // Curly quotes take three bytes.
    const auto quoteSize = [](char byte) -> std::size_t { return (byte & 0x80) != 0 ? 3 : 1; };
    quoted.remove_prefix(std::min(quoted.size(), quoteSize(quoted.front())));
    quoted.remove_suffix(quoted.empty() ? 0 : std::min(quoted.size(), quoteSize(quoted.back())));

    std::string bytes;
    const char* end = quoted.data() + quoted.size();
    for (const char* at = quoted.data(); at != end;) {
        const char letter = *at++;
        unsigned code = 0;
        if (letter != '\\' || at == end) {
            bytes += letter;
        } else if (*at == 'x' || (*at >= '0' && *at <= '7')) {
            at = *at == 'x' ? std::from_chars(at + 1, end, code, 16).ptr
                            : std::from_chars(at, at + std::min<std::ptrdiff_t>(3, end - at), code, 8).ptr;
            bytes += static_cast<char>(code);
        } else {
            const std::size_t known = kLetters.find(*at);
            bytes += known == std::string_view::npos ? *at : kMeanings[known];
            ++at;
        }
    }
    return bytes;
}

std::int32_t readCharacter(std::string_view text, Span span)
{
    const std::string bytes = unescaped(text);
    if (bytes.size() != 1)
        refuse(span, "write exactly one character between single quotes");
    return static_cast<std::int8_t>(bytes[0]); // NOLINT(bugprone-signed-char-misuse): char is signed in CUDA.
}

} // namespace warplens::sketch
