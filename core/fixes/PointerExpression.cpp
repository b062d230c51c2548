#include "core/fixes/PointerExpression.h"

#include <algorithm>

namespace warplens::fixes {

PointerExpression::PointerExpression(const Code& code, TokenRange name, int depth)
    : m_code(code), m_range(name), m_depth(depth)
{
    while (takePostfix() || takePrefix() || takeBrackets() || takeArithmetic()) {
    }
}

bool PointerExpression::takePostfix()
{
    const int next = m_range.end;
    if (m_code[next].is("[") && m_code.partner(next) > next) {
        if (m_depth > 0 && m_isBare)
            m_subscripts.push_back({next + 1, m_code.partner(next)});
        m_isOffset |= m_depth > 0 && !m_isBare;
        m_depth = std::max(m_depth - 1, 0);
        m_range.end = m_code.partner(next) + 1;
    } else if (m_code.isOneOf(next, {".", "->"}) && !m_code[next + 2].is("(")) {
        m_depth = 0;
        m_range.end += 2;
    } else if (m_depth > 0 && m_code.isOneOf(next, {"++", "--"})) {
        ++m_range.end;
        m_isBare = false;
    } else {
        return false;
    }
    return true;
}

bool PointerExpression::takePrefix()
{
    const int previous = m_range.begin - 1;
    if (m_code[previous].is("&") && !endsOperand(previous - 1))
        ++m_depth;
    else if (m_code[previous].is("*") && m_depth > 0)
        --m_depth;
    else if (const auto depth = castDepth(previous); depth && m_code[previous].is(")"))
        m_depth = *depth;
    else if (m_depth == 0 || !m_code.isOneOf(previous, {"++", "--"}))
        return false;
    m_range.begin = m_code.partner(previous);
    m_isBare = false;
    return true;
}

bool PointerExpression::takeBrackets()
{
    const int open = m_range.begin - 1;
    if (!m_code[open].is("(") || m_code.partner(open) != m_range.end)
        return false;
    const int callee = m_code.callee(open);
    if (callee >= 0 && m_code[callee].text.ends_with("_cast") && castDepth(open - 1)) {
        m_depth = *castDepth(open - 1);
        m_isBare = false;
        m_range = {callee, m_range.end + 1};
    } else if (callee < 0 && !m_code.isOneOf(open - 1, {"if", "while", "switch"})) {
        m_range = {open, m_range.end + 1};
    } else {
        return false;
    }
    return true;
}

bool PointerExpression::takeArithmetic()
{
    const TokenRange before = m_range;
    const auto isBoundary = [&](int token) {
        return m_code[token].isEnd() || m_code.isOneOf(token, {",", ";", "=", "+=", "-=", "{", "}", "return"});
    };
    while (m_depth > 0 && !isBoundary(m_range.begin - 1) && !m_code.isOneOf(m_range.begin - 1, {"(", "["}))
        m_range.begin = m_code.partner(m_range.begin - 1);
    while (m_depth > 0 && !isBoundary(m_range.end) && !m_code.isOneOf(m_range.end, {")", "]"}))
        m_range.end = m_code.partner(m_range.end) + 1;
    if (m_range == before)
        return false;
    m_isBare = false;
    m_isOffset = true;
    return true;
}

bool PointerExpression::endsOperand(int token) const
{
    if (m_code[token].is(")"))
        return !castDepth(token);
    return m_code.isWord(token) || m_code[token].is("]") || m_code[token].kind == Token::Kind::Number;
}

/// The depth of the pointer or reference type that ends before `closing`.
std::optional<int> PointerExpression::castDepth(int closing) const
{
    int token = closing - 1;
    int depth = 0;
    for (; m_code[token].is("]"); token = m_code.partner(token) - 1)
        ++depth;
    if (depth > 0 && m_code[token].is(")"))
        --token;
    while (m_code.isOneOf(token, {"const", "__restrict__"}))
        --token;
    if (!m_code.isOneOf(token, {"*", "&"}))
        return std::nullopt;
    return depth + (m_code[token].is("*") ? 1 : 0);
}

} // namespace warplens::fixes
