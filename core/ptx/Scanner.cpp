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

void Scanner::skipSpace()
{
    while (m_at < m_text.size()) {
        const std::string_view rest = m_text.substr(m_at);
        // NVRTC's output is often saved with its terminator.
        if (isSpace(rest[0]) || rest[0] == '\0')
            moveTo(m_at + 1);
        else if (rest.starts_with("//"))
            moveTo(m_at + (std::ranges::find_if(rest, isLineEnd) - rest.begin()));
        else if (rest.starts_with("/*"))
            moveTo(std::min(m_text.find("*/", m_at + 2), m_text.size()) + 2);
        else
            return;
    }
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
