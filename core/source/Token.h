#pragma once

#include "core/base/Span.h"

namespace warplens {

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

    bool is(std::string_view spelling) const { return text == spelling; }
    bool isName() const { return kind == Kind::Name; }
    bool isEnd() const { return kind == Kind::End; }
};

} // namespace warplens
