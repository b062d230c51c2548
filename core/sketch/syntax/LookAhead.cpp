#include "core/sketch/syntax/Parser.h"
#include "core/sketch/syntax/Words.h"

namespace warplens::sketch {
namespace {

bool isTypeIntroducer(std::string_view word)
{
    return isTypeKeyword(word) || isQualifier(word) ||
           isOneOf(word, {"struct", "class", "union", "enum", "auto", "decltype"});
}

} // namespace

/// The number of tokens in a name such as `a::b<c>` that lies `ahead`, or 0.
std::size_t Parser::nameLength(std::size_t ahead) const
{
    std::size_t end = ahead + (m_in.at("::", ahead) ? 1 : 0);
    if (!isPlainName(m_in.peek(end)))
        return 0;
    for (;;) {
        ++end;
        if (m_in.at("<", end) && meaningOf(m_in.peek(end - 1).text) != Meaning::Value)
            end += templateArgumentsLength(end);
        if (!m_in.at("::", end) || !isPlainName(m_in.peek(end + 1)))
            return end - ahead;
        ++end;
    }
}

/// The number of tokens from a < to its >, or 0 if it looks more like a comparison.
std::size_t Parser::templateArgumentsLength(std::size_t ahead) const
{
    constexpr std::size_t kLongest = 96;
    int angles = 0;
    int brackets = 0;
    for (std::size_t length = 0; length < kLongest; ++length) {
        const Token& token = m_in.peek(ahead + length);
        brackets += token.is("(") || token.is("[") ? 1 : token.is(")") || token.is("]") ? -1 : 0;
        if (token.isEnd() || brackets < 0 ||
            (brackets == 0 && isOneOf(token.text, {";", "{", "}", "&&", "||", "?", "="})))
            break;
        if (brackets == 0)
            angles += token.is("<") ? 1 : token.is(">") ? -1 : token.is(">>") ? -2 : 0;
        if (angles <= 0)
            return angles == 0 ? length + 1 : 0;
    }
    return 0;
}

std::string_view Parser::lastWordOfName(std::size_t ahead) const
{
    ahead += m_in.at("::", ahead) ? 1 : 0;
    while (m_in.at("::", ahead + 1))
        ahead += 2;
    return m_in.peek(ahead).text;
}

bool Parser::startsType(std::size_t ahead) const
{
    if (!m_in.peek(ahead).isName() && !m_in.at("::", ahead))
        return false;
    return isTypeIntroducer(m_in.peek(ahead).text) || meaningOf(lastWordOfName(ahead)) == Meaning::Type;
}

bool Parser::startsDeclaration() const
{
    if (m_in.peek().isName() && isTypeIntroducer(m_in.peek().text))
        return !(isTypeKeyword(m_in.peek().text) && m_in.at("(", 1) && !m_in.at("*", 2) && !m_in.at("&", 2));
    std::size_t next = nameLength(0);
    if (next == 0)
        return false;
    const Token& following = m_in.peek(next);
    const Meaning meaning = meaningOf(lastWordOfName(0));
    if (following.isName())
        return (meaning == Meaning::Type || !following.startsLine) &&
               (isPlainName(following) || isTypeIntroducer(following.text));
    if (meaning == Meaning::Type)
        return following.is("*") || following.is("&") || following.is("&&") ||
               (following.is("(") && (m_in.at("*", next + 1) || m_in.at("&", next + 1)));
    if (meaning != Meaning::Undeclared || !(following.is("*") || following.is("&")))
        return false;
    // `real* p = …` declares, since a product cannot be assigned to and is of no use alone.
    while (m_in.at("*", next) || m_in.at("&", next) || isQualifier(m_in.peek(next).text))
        ++next;
    return isPlainName(m_in.peek(next)) && isOneOf(m_in.peek(next + 1).text, {"=", ";", ",", ":"});
}

/// At an opening bracket.
bool Parser::startsCast() const
{
    const std::size_t length = std::max<std::size_t>(nameLength(1), 1);
    if (startsType(1)) {
        const bool isConstruction =
            m_in.at("{", length + 1) ||
            (m_in.at("(", length + 1) && !isQualifier(m_in.peek(1).text) && !m_in.at("decltype", 1) &&
             !(isOneOf(m_in.peek(length + 2).text, {"*", "&"}) && m_in.at(")", length + 3)));
        return !isConstruction;
    }
    if (nameLength(1) == 0 || meaningOf(lastWordOfName(1)) != Meaning::Undeclared)
        return false;
    std::size_t next = length + 1;
    while (m_in.at("*", next) || m_in.at("&", next) || isQualifier(m_in.peek(next).text))
        ++next;
    if (!m_in.at(")", next))
        return false;
    const Token& operand = m_in.peek(next + 1);
    return next > length + 1 || operand.is("(") ||
           (!operand.startsLine && (operand.isName() || operand.kind == Token::Kind::Number));
}

} // namespace warplens::sketch
