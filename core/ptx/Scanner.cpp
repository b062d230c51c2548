#include "core/ptx/Scanner.h"

#include "core/base/Diagnostic.h"
#include "core/base/Limits.h"
#include "core/source/Letters.h"
#include "core/source/Lexer.h"
#include "core/source/PastLimits.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::ptx {

Scanner::Scanner(std::string_view text) : m_text(text), m_at(byteOrderMarkSize(text))
{
    advance();
}

Word Scanner::take()
{
    const Word word = m_word;
    advance();
    return word;
}

Word Scanner::expect(std::string_view text)
{
    if (!isAt(text))
        refuseHere(fmt::format("'{}'", text));
    return take();
}

Word Scanner::expect(Word::Kind kind, std::string_view what)
{
    if (!isAt(kind))
        refuseHere(what);
    return take();
}

void Scanner::skipThrough(std::string_view closer)
{
    while (!isAt(closer) && !isAt(Word::Kind::End))
        advance();
    expect(closer);
}

void Scanner::refuseHere(std::string_view expected) const
{
    const std::string found = isAt(Word::Kind::End)      ? "the end of the text"
                              : isAt(Word::Kind::String) ? "a string"
                                                         : fmt::format("'{}'", m_word.text.substr(0, 60));
    refuse(m_word.span, fmt::format("expected {}, but found {}", expected, found));
}

void Scanner::moveTo(std::size_t end)
{
    for (; m_at < std::min(end, m_text.size()); ++m_at) {
        if (endsLineAt(m_text, m_at)) {
            ++m_line;
            m_column = 1;
        } else if (startsCharacter(m_text[m_at])) {
            ++m_column;
        }
    }
}

/// `at` if no comment starts there.
std::size_t Scanner::commentEnd(std::size_t at) const
{
    const std::string_view rest = m_text.substr(at);
    if (rest.starts_with("//"))
        return at + (std::ranges::find_if(rest, isLineEnd) - rest.begin());
    return rest.starts_with("/*") ? at + std::min(rest.find("*/", 2), rest.size() - 2) + 2 : at;
}

void Scanner::skipSpace()
{
    while (m_at < m_text.size()) {
        // NVRTC's output is often saved with its terminator.
        const std::size_t end = isSpace(m_text[m_at]) || m_text[m_at] == '\0' ? m_at + 1 : commentEnd(m_at);
        if (end == m_at)
            return;
        moveTo(end);
    }
}

bool Scanner::skipBlock()
{
    if (!isAt("{"))
        return false;
    std::size_t at = m_at;
    for (int depth = 1; depth > 0;) {
        if (at >= m_text.size())
            return false;
        if (m_text[at] == '/') {
            at = std::max(commentEnd(at), at + 1);
        } else if (m_text[at] == '"') {
            at = std::min(m_text.find_first_of("\"\r\n", at + 1), m_text.size()) + 1;
        } else {
            depth += m_text[at] == '{' ? 1 : m_text[at] == '}' ? -1 : 0;
            ++at;
        }
    }
    moveTo(at);
    advance();
    return true;
}

std::size_t Scanner::nameEnd(bool withSuffixes) const
{
    std::size_t end = m_at + 1;
    while (end < m_text.size()) {
        if (isAsciiNameLetter(m_text[end]) || (withSuffixes && m_text[end] == '.'))
            ++end;
        else if (m_text[end] == ':' && m_text.substr(end).starts_with("::"))
            end += 2;
        else
            break;
    }
    return end;
}

std::size_t Scanner::numberEnd() const
{
    std::size_t end = nameEnd(true);
    const std::string_view digits = m_text.substr(m_at, end - m_at);
    const bool endsInExponent =
        digits.find_first_not_of("0123456789.") == digits.size() - 1 && (digits.back() == 'e' || digits.back() == 'E');
    if (endsInExponent && end < m_text.size() && (m_text[end] == '+' || m_text[end] == '-'))
        end = std::min(m_text.find_first_not_of("0123456789", end + 1), m_text.size());
    return end;
}

void Scanner::advance()
{
    skipSpace();
    Span span{static_cast<std::uint32_t>(m_at), static_cast<std::uint32_t>(m_at), m_line, m_column};
    if (m_at == m_text.size()) {
        m_word = {.span = span};
        return;
    }
    const char first = m_text[m_at];
    Word::Kind kind = Word::Kind::Symbol;
    std::size_t end = m_at + 1;
    if (isDigit(first)) {
        kind = Word::Kind::Number;
        end = numberEnd();
    } else if (isAsciiNameLetter(first) || first == '%') {
        kind = Word::Kind::Name;
        end = nameEnd(true);
    } else if (first == '.') {
        kind = Word::Kind::Directive;
        end = nameEnd(false);
    } else if (first == '"') {
        kind = Word::Kind::String;
        end = m_text.find_first_of("\"\r\n", m_at + 1);
        if (end == std::string_view::npos || m_text[end] != '"')
            refuse(span, "this string is never closed");
        ++end;
    } else if (first < ' ' || first > '~') {
        refuse(span, "PTX is plain ASCII outside its comments, and this character is not");
    }
    if (first != ',' && ++m_wordCount > kMaxTokens)
        refuseLength(span);
    span.end = static_cast<std::uint32_t>(end);
    m_word = {kind, span.in(m_text), span};
    moveTo(end);
}

} // namespace warplens::ptx
