#include "core/source/Lexer.h"

#include "core/source/Letters.h"

#include <algorithm>
#include <array>
#include <string>

namespace warplens {
namespace {

constexpr std::string_view kByteOrderMark = "\uFEFF";
constexpr std::string_view kEllipsis = "…";

constexpr auto kLongSymbols =
    std::to_array<std::string_view>({"<<=", ">>=", "...", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
                                     "--",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "->", "::", "##"});
constexpr std::string_view kShortSymbols = "()[]{};,?~<>=!&|+-*/%^:#.";

/// Those before it are never part of a longer symbol.
constexpr std::size_t kFirstJoiningSymbol = kShortSymbols.find('<');

/// Each byte's place in `kShortSymbols`, or npos.
constexpr auto kSymbolPlaces = [] {
    std::array<std::size_t, 256> places{};
    for (std::size_t byte = 0; byte < places.size(); ++byte)
        places[byte] = kShortSymbols.find(static_cast<char>(byte));
    return places;
}();

std::size_t placeOfSymbol(char letter)
{
    return kSymbolPlaces[static_cast<unsigned char>(letter)];
}

bool canBeInLongSymbol(char letter)
{
    return placeOfSymbol(letter) >= kFirstJoiningSymbol && placeOfSymbol(letter) < kShortSymbols.size();
}

bool isNameLetter(char letter)
{
    return isAsciiNameLetter(letter) || isBeyondAscii(letter);
}

} // namespace

Lexer::Lexer(std::string_view text) : m_text(text), m_at(byteOrderMarkSize(text)) {}

Lexer::Lexer(std::string_view text, Span piece)
    : m_text(text.substr(0, piece.end)), m_at(piece.begin), m_line(piece.line), m_column(piece.column)
{
}

Token Lexer::next()
{
    Token token = nextOrComment();
    while (token.kind == Token::Kind::Comment)
        readInto(token);
    return token;
}

Token Lexer::nextOrComment()
{
    Token token;
    readInto(token);
    return token;
}

std::vector<Token> Lexer::remaining(std::size_t most)
{
    constexpr std::size_t kUsualBytesInToken = 2;
    std::vector<Token> tokens;
    tokens.reserve(std::min(most, (m_text.size() - m_at) / kUsualBytesInToken + 2));
    while (tokens.size() < most) {
        Token& token = tokens.emplace_back();
        do
            readInto(token);
        while (token.kind == Token::Kind::Comment);
        if (token.isEnd()) {
            tokens.pop_back();
            break;
        }
    }
    return tokens;
}

[[gnu::flatten]] void Lexer::readInto(Token& token)
{
    token.followsSpace = skipSpace() || m_followsComment;
    const auto [kind, end, symbol] = scan();
    token.kind = kind;
    token.text = symbol.empty() ? std::string_view(m_text.data() + m_at, end - m_at) : symbol;
    token.span = {static_cast<std::uint32_t>(m_at), static_cast<std::uint32_t>(end), m_line, m_column};
    token.startsLine = m_startsLine || token.isEnd();
    m_followsComment = kind == Token::Kind::Comment;
    m_startsLine = m_startsLine && m_followsComment;
    moveTo(end);
}

inline Letter Lexer::letterAt(std::size_t at) const
{
    if (at >= m_text.size())
        return {};
    const char byte = m_text[at];
    return byte == '&' || isBeyondAscii(byte) ? firstLetterOf(m_text.substr(at)) : Letter{byte, 1};
}

/// Where the next line starts if a backslash at `at` joins it to this one; otherwise `at`.
std::size_t Lexer::spliceEnd(std::size_t at) const
{
    if (m_text[at] != '\\')
        return at;
    const std::size_t end = m_text.find_first_not_of(" \t", at + 1);
    if (end == std::string_view::npos || !isLineEnd(m_text[end]))
        return at;
    return end + (m_text.substr(end).starts_with("\r\n") ? 2 : 1);
}

inline bool Lexer::skipSpace()
{
    std::size_t at = m_at;
    while (at < m_text.size()) {
        if (const Letter letter = letterAt(at); isSpace(letter.meaning)) {
            m_startsLine = m_startsLine || isLineEnd(letter.meaning);
            at += letter.bytes;
        } else if (letter.meaning == '\\' && spliceEnd(at) != at) {
            at = spliceEnd(at);
        } else {
            break;
        }
    }
    const bool hasSkipped = at != m_at;
    moveTo(at);
    return hasSkipped;
}

inline void Lexer::moveTo(std::size_t end)
{
    // A char may alias any member, so these would be stored and loaded again for each byte.
    const std::string_view text = m_text;
    int column = m_column;
    for (std::size_t at = m_at; at < end; ++at) {
        const bool endsLine = static_cast<unsigned char>(text[at]) < ' ' && endsLineAt(text, at);
        m_line += endsLine ? 1 : 0;
        column = endsLine ? 1 : column + (startsCharacter(text[at]) ? 1 : 0);
    }
    m_column = column;
    m_at = std::max(m_at, end);
}

inline Lexer::Extent Lexer::scan() const
{
    if (m_at >= m_text.size())
        return {Token::Kind::End, m_at};
    if (const std::size_t place = placeOfSymbol(m_text[m_at]); place < kFirstJoiningSymbol)
        return {Token::Kind::Symbol, m_at + 1, kShortSymbols.substr(place, 1)};
    if (isAsciiNameLetter(m_text[m_at]))
        return isDigit(m_text[m_at]) ? scanNumber() : scanName();
    const Letter first = letterAt(m_at);
    const Letter second = letterAt(m_at + first.bytes);
    if (first.meaning == '/' && second.meaning == '/')
        return scanLineComment();
    if (first.meaning == '/' && second.meaning == '*') {
        const std::size_t close = m_text.find("*/", m_at + 2);
        return close == std::string_view::npos ? Extent{Token::Kind::Stray, m_text.size()}
                                               : Extent{Token::Kind::Comment, close + 2};
    }
    if (isDigit(first.meaning) || (first.meaning == '.' && isDigit(second.meaning)))
        return scanNumber();
    if (isBeyondAscii(first.meaning) && m_text.substr(m_at).starts_with(kEllipsis))
        return {Token::Kind::Symbol, m_at + kEllipsis.size(), "..."};
    if (isNameLetter(first.meaning))
        return scanName();
    if (first.meaning == '"' || first.meaning == '\'')
        return scanQuoted(first);
    return scanSymbol(first, second);
}

Lexer::Extent Lexer::scanLineComment() const
{
    const bool isSetting = m_text.substr(m_at).starts_with("//@");
    std::size_t end = m_at;
    while (end < m_text.size() && !isLineEnd(m_text[end]))
        end = isSetting ? end + 1 : std::max(end + 1, spliceEnd(end));
    return {Token::Kind::Comment, end};
}

Lexer::Extent Lexer::scanNumber() const
{
    std::size_t end = m_at + 1;
    for (; end < m_text.size(); ++end) {
        const char letter = m_text[end];
        const char previous = static_cast<char>(m_text[end - 1] | 0x20);
        const bool isSign = (letter == '+' || letter == '-') && (previous == 'e' || previous == 'p');
        const bool isSeparator = letter == '\'' && isNameLetter(letterAt(end + 1).meaning);
        const bool isPoint = letter == '.' && letterAt(end + 1).meaning != '.';
        if (!isSign && !isSeparator && !isPoint && (!isNameLetter(letter) || isBeyondAscii(letter)))
            break;
    }
    return {Token::Kind::Number, end};
}

Lexer::Extent Lexer::scanName() const
{
    std::size_t end = m_at;
    for (; end < m_text.size(); ++end) {
        const char byte = m_text[end];
        if (!isNameLetter(byte) ||
            (isBeyondAscii(byte) && (letterAt(end).bytes > 1 || m_text.substr(end).starts_with(kEllipsis))))
            break;
    }
    if (m_text[m_at] == 'R' && m_text.substr(m_at + 1).starts_with('"')) {
        const std::size_t open = std::min(m_text.find('(', end), m_text.size());
        const std::string close = ")" + std::string(m_text.substr(end + 1, open - end - 1)) + '"';
        const std::size_t found = m_text.find(close, open);
        return found == std::string_view::npos ? Extent{Token::Kind::Stray, m_text.size()}
                                               : Extent{Token::Kind::String, found + close.size()};
    }
    return {Token::Kind::Name, end};
}

Lexer::Extent Lexer::scanQuoted(Letter quote) const
{
    // An apostrophe in prose must not swallow the words up to the next one.
    constexpr std::size_t kLongestCharacter = 12;
    const bool isString = quote.meaning == '"';
    const std::size_t limit = isString ? m_text.size() : std::min(m_text.size(), m_at + kLongestCharacter);
    std::size_t at = m_at + quote.bytes;
    while (at < limit && !isLineEnd(m_text[at])) {
        const Letter letter = letterAt(at);
        // Curly quotes inside a straight string are its text.
        if (letter.meaning == quote.meaning && (quote.bytes > 1 || letter.bytes == 1))
            return {isString ? Token::Kind::String : Token::Kind::Character, at + letter.bytes};
        at = letter.meaning == '\\' ? std::max(at + 2, spliceEnd(at)) : at + letter.bytes;
    }
    return {Token::Kind::Stray, isString ? std::min(at, limit) : m_at + quote.bytes};
}

inline Lexer::Extent Lexer::scanSymbol(Letter first, Letter second) const
{
    const std::size_t place = placeOfSymbol(first.meaning);
    if (place == std::string_view::npos)
        return {Token::Kind::Stray, m_at + 1};
    if (canBeInLongSymbol(first.meaning) && canBeInLongSymbol(second.meaning)) {
        const std::size_t secondEnd = m_at + first.bytes + second.bytes;
        const Letter third = letterAt(secondEnd);
        const std::array letters{first.meaning, second.meaning, third.meaning};
        for (const std::string_view symbol : kLongSymbols) {
            if (std::equal(symbol.begin(), symbol.end(), letters.begin(), std::equal_to()))
                return {Token::Kind::Symbol, secondEnd + (symbol.size() == 3 ? third.bytes : 0), symbol};
        }
    }
    return {Token::Kind::Symbol, m_at + first.bytes, {kShortSymbols.data() + place, 1}};
}

std::vector<Token> tokenize(std::string_view text)
{
    return Lexer(text).remaining();
}

bool isIdentifier(std::string_view text)
{
    return !text.empty() && !isDigit(text[0]) && std::ranges::all_of(text, isNameLetter);
}

std::string_view trimmed(std::string_view text)
{
    constexpr auto kSpaces = std::to_array<std::string_view>({" ", "\t", "\r", "\n", "\u00A0"});
    for (std::size_t size = 0; size != text.size();) {
        size = text.size();
        for (const std::string_view space : kSpaces) {
            if (text.starts_with(space))
                text.remove_prefix(space.size());
            if (text.ends_with(space))
                text.remove_suffix(space.size());
        }
    }
    return text;
}

std::string_view takeLine(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(std::min<std::size_t>(text.size(), text.starts_with("\r\n") ? 2 : 1));
    return line;
}

std::string_view lineEndingOf(std::string_view text)
{
    return text.contains("\r\n") ? "\r\n" : "\n";
}

std::size_t byteOrderMarkSize(std::string_view text)
{
    return text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
}

} // namespace warplens
