#include "core/sketch/syntax/TokenCursor.h"

#include "core/base/Diagnostic.h"
#include "core/sketch/syntax/Words.h"
#include "core/source/Brackets.h"

#include <fmt/format.h>

namespace warplens::sketch {
namespace {

constexpr std::string_view kOpeners = "([{<";
constexpr std::string_view kClosers = ")]}>";

std::string strayMessage(std::string_view text)
{
    if (text.starts_with("/*"))
        return "close this comment with */";
    if (text.starts_with('"') || text.starts_with("R\"") || text.starts_with("“"))
        return "close this string with \"";
    if (text.size() == 1 && static_cast<unsigned char>(text[0]) < ' ')
        return fmt::format("remove the control character {} here", static_cast<int>(text[0]));
    return fmt::format("{} has no meaning here; remove it, or start a comment with //", text);
}

} // namespace

TokenCursor::TokenCursor(std::span<const Token> tokens) : m_tokens(tokens)
{
    if (!tokens.empty())
        m_end.span = spanAfter(tokens.back());
}

void TokenCursor::moveTo(std::size_t position)
{
    m_at = std::min(position, m_tokens.size());
    m_secondHalf.kind = Token::Kind::End;
}

const Token& TokenCursor::take()
{
    if (atEnd())
        return m_end;
    moveTo(m_at + 1);
    return previous();
}

void TokenCursor::expect(std::string_view spelling, std::string_view purpose)
{
    if (!accept(spelling))
        fail(fmt::format("'{}' {}", spelling, purpose));
}

void TokenCursor::close(const Token& open)
{
    const std::string_view closer = kClosers.substr(kOpeners.find(open.text[0]), 1);
    if (accept(closer))
        return;
    if (closer == ">" && at(">>")) {
        m_secondHalf = peek();
        m_secondHalf.text = closer;
        return;
    }
    const bool isOnThisLine = open.span.line == previous().span.line;
    fail(fmt::format("'{}' to close the '{}' {} {}", closer, open.text, isOnThisLine ? "in column" : "on line",
                     isOnThisLine ? open.span.column : open.span.line));
}

const Token& TokenCursor::expectName(std::string_view what)
{
    if (!isPlainName(peek()))
        fail(what);
    return take();
}

std::size_t TokenCursor::closerOf(std::size_t ahead) const
{
    for (int depth = 0; m_at + ahead < m_tokens.size(); ++ahead) {
        depth += depthChange(m_tokens[m_at + ahead]);
        if (depth <= 0)
            break;
    }
    return ahead;
}

void TokenCursor::skipBrackets()
{
    const Token& open = peek();
    moveTo(m_at + closerOf(0));
    close(open);
}

Span TokenCursor::spanSince(std::size_t first) const
{
    return first < m_at ? joined(m_tokens[first].span, previous().span) : peek().span;
}

void TokenCursor::fail(std::string_view expected) const
{
    const Token& found = peek();
    if (found.kind == Token::Kind::Stray)
        refuse(found.span, strayMessage(found.text));
    if (found.isExpanded && found.is(";"))
        refuse(found.span,
               fmt::format("expected {}, but this macro holds a ';'; remove it from the #define", expected));
    if (found.isEnd())
        refuse(found.span, fmt::format("expected {}, but the text ends here", expected));
    // What is missing at the end of a line belongs to that line, and not to the next.
    if (m_at > 0 && found.startsLine && expected.starts_with('\''))
        refuse(spanAfter(previous()), fmt::format("expected {}", expected));
    constexpr std::size_t kLongestQuoted = 40;
    refuse(found.span, found.text.size() > kLongestQuoted
                           ? fmt::format("expected {}", expected)
                           : fmt::format("expected {}, but found '{}'", expected, found.text));
}

Span joined(Span a, Span b)
{
    if (!a.isValid() || !b.isValid())
        return a.isValid() ? a : b;
    Span result = a.begin <= b.begin ? a : b;
    result.end = std::max(a.end, b.end);
    return result;
}

Span spanAfter(const Token& token)
{
    if (token.isExpanded || !token.span.isValid())
        return token.span;
    return {token.span.end, token.span.end, token.span.line, token.span.column + characterCount(token.text)};
}

} // namespace warplens::sketch
