#pragma once

#include <cstdint>
#include <string_view>

namespace warplens {

/// A piece of the user's text. A span whose line is 0 points nowhere.
struct Span {
    std::uint32_t begin = 0; ///< Byte offsets into the UTF-8 text.
    std::uint32_t end = 0;
    int line = 0;   ///< Of `begin`, from 1.
    int column = 0; ///< In characters, from 1.

    bool isValid() const { return line > 0; }
    std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
    bool operator==(const Span&) const = default;
};

/// With both ends.
struct LineRange {
    int first = 0;
    int last = 0;

    bool holds(int line) const { return first <= line && line <= last; }
    bool operator==(const LineRange&) const = default;
};

/// Counts lines from the start of the text, so it suits a message and not a loop over tokens.
Span spanAt(std::string_view text, std::size_t begin, std::size_t end);

/// The whole line that holds the byte at `offset`, without its line ending.
std::string_view lineAround(std::string_view text, std::size_t offset);

/// The number of characters in UTF-8 text.
int characterCount(std::string_view text);

} // namespace warplens
