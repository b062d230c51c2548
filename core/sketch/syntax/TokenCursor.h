#pragma once

#include "core/source/Token.h"

#include <span>
#include <string>

namespace warplens::sketch {

/// A place in a run of tokens, and the messages for what is missing there.
class TokenCursor {
public:
    TokenCursor() = default;
    explicit TokenCursor(std::span<const Token> tokens);

    [[gnu::always_inline]] const Token& peek(std::size_t ahead = 0) const
    {
        if (ahead == 0 && !m_secondHalf.isEnd())
            return m_secondHalf;
        return m_at + ahead < m_tokens.size() ? m_tokens[m_at + ahead] : m_end;
    }
    const Token& previous() const { return m_at > 0 ? m_tokens[m_at - 1] : m_end; }
    [[gnu::always_inline]] bool at(std::string_view spelling, std::size_t ahead = 0) const
    {
        return peek(ahead).is(spelling);
    }
    bool atEnd() const { return m_at >= m_tokens.size(); }
    std::size_t position() const { return m_at; }
    void moveTo(std::size_t position);

    const Token& take();
    [[gnu::always_inline]] bool accept(std::string_view spelling)
    {
        const bool isHere = at(spelling);
        if (isHere)
            take();
        return isHere;
    }
    /// `purpose` completes "expected ';' …".
    void expect(std::string_view spelling, std::string_view purpose);
    /// Takes the bracket that closes `open`. A > may be one half of >>.
    void close(const Token& open);
    const Token& expectName(std::string_view what);

    /// How far ahead the bracket lies that closes the one `ahead`; past the end if none does.
    std::size_t closerOf(std::size_t ahead) const;
    void skipBrackets();

    /// The tokens from `first` up to here, and the text that they cover.
    std::span<const Token> since(std::size_t first) const { return m_tokens.subspan(first, m_at - first); }
    Span spanSince(std::size_t first) const;

    /// Refuses with "expected …, but found …".
    [[noreturn]] void fail(std::string_view expected) const;

private:
    std::span<const Token> m_tokens;
    std::size_t m_at = 0;
    Token m_end;
    Token m_secondHalf; ///< What is left of a >> whose first half closed a template.
};

/// The least span that covers both.
Span joined(Span a, Span b);

/// The empty span just after a token.
Span spanAfter(const Token& token);

} // namespace warplens::sketch
