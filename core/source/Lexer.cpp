#include "core/source/Lexer.h"

#include <algorithm>
#include <array>
#include <string>

namespace warplens {
namespace {

struct Lookalike {
    std::string_view spelling;
    char meaning;
};

constexpr std::string_view kByteOrderMark = "\uFEFF";
constexpr std::string_view kEllipsis = "…";

constexpr auto kLookalikes = std::to_array<Lookalike>(
    {{"\u00A0", ' '}, {"\u2002", ' '}, {"\u2003", ' '}, {"\u2009", ' '}, {"\u200B", ' '}, {"\u202F", ' '},
     {"\u3000", ' '}, {"\uFEFF", ' '}, {"“", '"'},      {"”", '"'},      {"‘", '\''},     {"’", '\''},
     {"–", '-'},      {"−", '-'},      {"×", '*'},      {"∗", '*'},      {"；", ';'},     {"，", ','},
     {"（", '('},     {"）", ')'},     {"&lt;", '<'},   {"&gt;", '>'},   {"&amp;", '&'},  {"&quot;", '"'},
     {"&nbsp;", ' '}, {"&#39;", '\''}, {"&#91;", '['},  {"&#93;", ']'},  {"&#40;", '('},  {"&#41;", ')'},
     {"&#123;", '{'}, {"&#125;", '}'}, {"&#60;", '<'},  {"&#62;", '>'},  {"&#38;", '&'},  {"&#58;", ':'}});

constexpr auto kLongSymbols =
    std::to_array<std::string_view>({"<<=", ">>=", "...", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
                                     "--",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "->", "::", "##"});
constexpr std::string_view kShortSymbols = "()[]{};,?~<>=!&|+-*/%^:#.";

bool isDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

bool isBeyondAscii(char letter)
{
    return (letter & 0x80) != 0;
}

bool isNameLetter(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' || letter == '$' ||
           isDigit(letter) || isBeyondAscii(letter);
}

bool isLineEnd(char letter)
{
    return letter == '\n' || letter == '\r';
}

bool isSpace(char letter)
{
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

/// `mask&lt;` is a statement with a variable called lt if nothing follows it.
bool endsStatement(std::string_view rest)
{
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t")));
    return rest.empty() || isLineEnd(rest[0]) || rest[0] == '}' || rest.starts_with("//");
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
        token = nextOrComment();
    return token;
}

Token Lexer::nextOrComment()
{
    const bool followsSpace = skipSpace() || m_followsComment;
    Token token = read();
    token.followsSpace = followsSpace;
    token.startsLine = m_startsLine || token.isEnd();
    m_followsComment = token.kind == Token::Kind::Comment;
    m_startsLine = m_startsLine && m_followsComment;
    return token;
}

Lexer::Letter Lexer::letterAt(std::size_t at) const
{
    if (at >= m_text.size())
        return {};
    const char byte = m_text[at];
    if (byte == '&' || isBeyondAscii(byte)) {
        const std::string_view rest = m_text.substr(at);
        for (const auto& [spelling, meaning] : kLookalikes) {
            const bool couldBeCode = byte == '&' && spelling.size() == 4;
            if (rest.starts_with(spelling) && !(couldBeCode && endsStatement(rest.substr(spelling.size()))))
                return {meaning, spelling.size()};
        }
    }
    return {byte, 1};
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

bool Lexer::skipSpace()
{
    std::size_t at = m_at;
    while (at < m_text.size()) {
        if (const Letter letter = letterAt(at); isSpace(letter.meaning)) {
            m_startsLine = m_startsLine || isLineEnd(letter.meaning);
            at += letter.bytes;
        } else if (const std::size_t end = spliceEnd(at); end != at) {
            at = end;
        } else {
            break;
        }
    }
    const bool hasSkipped = at != m_at;
    moveTo(at);
    return hasSkipped;
}

void Lexer::moveTo(std::size_t end)
{
    const char* bytes = m_text.data();
    for (; m_at < end; ++m_at) {
        const char byte = bytes[m_at];
        if (byte == '\n' || (byte == '\r' && !m_text.substr(m_at).starts_with("\r\n"))) {
            ++m_line;
            m_column = 1;
        } else if ((byte & 0xC0) != 0x80) {
            ++m_column;
        }
    }
}

Token Lexer::take(Token::Kind kind, std::size_t end)
{
    const Token token{.kind = kind,
                      .text = {m_text.data() + m_at, end - m_at},
                      .span = {static_cast<std::uint32_t>(m_at), static_cast<std::uint32_t>(end), m_line, m_column}};
    moveTo(end);
    return token;
}

Token Lexer::read()
{
    if (m_at >= m_text.size())
        return take(Token::Kind::End, m_at);
    const Letter first = letterAt(m_at);
    const char second = letterAt(m_at + first.bytes).meaning;
    if (first.meaning == '/' && second == '/')
        return readLineComment();
    if (first.meaning == '/' && second == '*') {
        const std::size_t close = m_text.find("*/", m_at + 2);
        return close == std::string_view::npos ? take(Token::Kind::Stray, m_text.size())
                                               : take(Token::Kind::Comment, close + 2);
    }
    if (isDigit(first.meaning) || (first.meaning == '.' && isDigit(second)))
        return readNumber();
    if (isBeyondAscii(first.meaning) && m_text.substr(m_at).starts_with(kEllipsis)) {
        Token token = take(Token::Kind::Symbol, m_at + kEllipsis.size());
        token.text = "...";
        return token;
    }
    if (isNameLetter(first.meaning))
        return readName();
    if (first.meaning == '"' || first.meaning == '\'')
        return readQuoted(first);
    return readSymbol();
}

Token Lexer::readLineComment()
{
    const bool isSetting = m_text.substr(m_at).starts_with("//@");
    std::size_t end = m_at;
    while (end < m_text.size() && !isLineEnd(m_text[end]))
        end = isSetting ? end + 1 : std::max(end + 1, spliceEnd(end));
    return take(Token::Kind::Comment, end);
}

Token Lexer::readNumber()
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
    return take(Token::Kind::Number, end);
}

Token Lexer::readName()
{
    std::size_t end = m_at;
    for (; end < m_text.size(); ++end) {
        const char byte = m_text[end];
        if (!isNameLetter(byte) ||
            (isBeyondAscii(byte) && (letterAt(end).bytes > 1 || m_text.substr(end).starts_with(kEllipsis))))
            break;
    }
    if (m_text.substr(m_at, end + 1 - m_at) == "R\"") {
        const std::size_t open = std::min(m_text.find('(', end), m_text.size());
        const std::string close = ")" + std::string(m_text.substr(end + 1, open - end - 1)) + '"';
        const std::size_t found = m_text.find(close, open);
        return found == std::string_view::npos ? take(Token::Kind::Stray, m_text.size())
                                               : take(Token::Kind::String, found + close.size());
    }
    return take(Token::Kind::Name, end);
}

Token Lexer::readQuoted(Letter quote)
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
            return take(isString ? Token::Kind::String : Token::Kind::Character, at + letter.bytes);
        at = letter.meaning == '\\' ? std::max(at + 2, spliceEnd(at)) : at + letter.bytes;
    }
    return take(Token::Kind::Stray, isString ? std::min(at, limit) : m_at + quote.bytes);
}

Token Lexer::readSymbol()
{
    std::array<char, 3> letters{};
    std::array<std::size_t, 3> ends{};
    std::size_t count = 0;
    for (std::size_t at = m_at; count < letters.size(); ++count) {
        const Letter letter = letterAt(at);
        const std::size_t place = kShortSymbols.find(letter.meaning);
        if (place == std::string_view::npos)
            break;
        letters[count] = letter.meaning;
        ends[count] = at += letter.bytes;
        if (count == 0 && place < kShortSymbols.find('<')) {
            count = 1;
            break;
        }
    }
    if (count == 0)
        return take(Token::Kind::Stray, m_at + 1);

    std::string_view spelling = kShortSymbols.substr(kShortSymbols.find(letters[0]), 1);
    if (count > 1) {
        const std::string_view found(letters.data(), count);
        const auto* longest =
            std::ranges::find_if(kLongSymbols, [&](auto symbol) { return found.starts_with(symbol); });
        spelling = longest == kLongSymbols.end() ? spelling : *longest;
    }
    Token token = take(Token::Kind::Symbol, ends[spelling.size() - 1]);
    token.text = spelling;
    return token;
}

std::vector<Token> tokenize(std::string_view text)
{
    std::vector<Token> tokens;
    Lexer lexer(text);
    for (Token token = lexer.next(); !token.isEnd(); token = lexer.next())
        tokens.push_back(token);
    return tokens;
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
    return text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
}

std::size_t byteOrderMarkSize(std::string_view text)
{
    return text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
}

} // namespace warplens
