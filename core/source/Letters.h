#pragma once

#include <string_view>

namespace warplens {

// Unlike those of <cctype>, these take any char and ignore the locale.

constexpr bool isDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

constexpr bool isBeyondAscii(char letter)
{
    return (letter & 0x80) != 0;
}

/// Every byte of UTF-8 does, but those that continue a character.
constexpr bool startsCharacter(char byte)
{
    return (byte & 0xC0) != 0x80;
}

constexpr bool isAsciiNameLetter(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || isDigit(letter) || letter == '_' ||
           letter == '$';
}

constexpr bool isLineEnd(char letter)
{
    return letter == '\n' || letter == '\r';
}

/// A line ends with LF, CR LF or a lone CR. This holds at the last byte of each.
constexpr bool endsLineAt(std::string_view text, std::size_t at)
{
    return text[at] == '\n' || (text[at] == '\r' && (at + 1 == text.size() || text[at + 1] != '\n'));
}

constexpr bool isSpace(char letter)
{
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

} // namespace warplens
