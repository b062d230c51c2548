#pragma once

#include "core/base/Span.h"

#include <initializer_list>

namespace warplens {

/// As ==, but most words differ in their length or their first letter, which spares the call that compares the rest.
/// In a joined file the compiler runs out of its budget for inlining, so it is told to.
[[gnu::always_inline]] constexpr bool isSameWord(std::string_view a, std::string_view b)
{
    return a.size() == b.size() && (a.empty() || (a[0] == b[0] && (a.size() == 1 || a == b)));
}

[[gnu::always_inline]] constexpr bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words)
{
    for (const std::string_view each : words) { // NOLINT(readability-use-anyofallof): unlike any_of, it is inlined.
        if (isSameWord(word, each))
            return true;
    }
    return false;
}

struct Token {
    enum class Kind : std::uint8_t {
        End,
        Name,
        Number,
        Character,
        String,
        Symbol,
        Comment,
        Stray, ///< A character that C has no use for, or a quotation mark or comment that is never closed.
    };

    Kind kind = Kind::End;
    bool startsLine = false; ///< Lines that are joined by a backslash count as one.
    bool followsSpace = false;
    bool isExpanded = false; ///< It stands in the body of a macro, and `span` is the use of that macro.
    bool isFinal = false;    ///< It names a macro, but came out of that macro and so stays as it is.
    /// What was meant, which differs from what `span` holds where a web page changed it: "<" for "&lt;".
    std::string_view text;
    Span span;

    [[gnu::always_inline]] bool is(std::string_view spelling) const { return isSameWord(text, spelling); }
    bool isName() const { return kind == Kind::Name; }
    bool isEnd() const { return kind == Kind::End; }
};

[[gnu::always_inline]] inline bool isAnyOf(const Token& token, std::initializer_list<std::string_view> spellings)
{
    return isOneOf(token.text, spellings);
}

} // namespace warplens
