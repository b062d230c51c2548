#include "core/source/Outline.h"

#include "core/base/Limits.h"
#include "core/source/Lexer.h"
#include "core/source/PastLimits.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens {
namespace {

/// The name that ends the tokens, passing over its template arguments.
const Token* lastName(Tokens tokens)
{
    int depth = 0;
    for (std::size_t at = tokens.size(); at-- > 0;) {
        depth += tokens[at].is(">") ? 1 : tokens[at].is(">>") ? 2 : 0;
        if (depth <= 0)
            return tokens[at].isName() ? &tokens[at] : nullptr;
        depth -= tokens[at].is("<") ? 1 : 0;
    }
    return nullptr;
}

class ItemReader {
public:
    ItemReader(Tokens tokens, std::size_t& at) : m_tokens(tokens), m_at(at), m_first(at) {}

    OutlineItem read()
    {
        while (isAt(m_tokens, m_at, "template") && isAt(m_tokens, m_at + 1, "<")) {
            const std::size_t end = skipTypeGroup(m_tokens, m_at + 1);
            m_item.templateParameters = between(m_tokens, m_at + 2, end - 1);
            m_item.isTemplate = true;
            m_at = end;
        }
        m_headStart = m_at;
        if (!readMacroUse())
            readDeclaration();
        if (m_item.body.empty())
            m_item.head = between(m_tokens, m_headStart, m_at);
        m_item.tokens = between(m_tokens, m_first, m_at);
        return m_item;
    }

private:
    bool readMacroUse()
    {
        if (!isAt(m_tokens, m_at + 1, "(") || isAttribute(m_tokens[m_at]) || m_item.isTemplate)
            return false;
        const std::size_t end = skipGroup(m_tokens, m_at + 1);
        if (end < m_tokens.size() && !m_tokens[end].is(";") && !(m_tokens[end].startsLine && m_tokens[end].isName()))
            return false;
        m_item.kind = OutlineItem::Kind::MacroUse;
        m_at = isAt(m_tokens, end, ";") ? end + 1 : end;
        return true;
    }

    void readDeclaration()
    {
        while (m_at < m_tokens.size() && !m_tokens[m_at].is("}")) {
            const std::size_t at = std::exchange(m_at, skipGroup(m_tokens, m_at));
            const Token& token = m_tokens[at];
            if (token.is(";") || (token.is("{") && readBraces(at)))
                return;
            if (token.is("operator"))
                readOperator(at);
            else if (token.is("=") && m_item.kind != OutlineItem::Kind::Function)
                m_hasInitialiser = true;
            else if (token.is("("))
                readParentheses(at);
            else if (isAnyOf(token, {"struct", "class", "union", "enum"}) && m_item.kind == OutlineItem::Kind::Other)
                m_item.kind = OutlineItem::Kind::Type;
        }
    }

    void readOperator(std::size_t at)
    {
        m_item.kind = OutlineItem::Kind::Function;
        m_item.name = &m_tokens[at];
    }

    /// The last parentheses that follow a name hold the parameters; earlier ones belong to macros.
    void readParentheses(std::size_t at)
    {
        const Tokens head = between(m_tokens, m_headStart, at);
        const Token* name = lastName(head.last(std::min<std::size_t>(head.size(), kMaxNesting)));
        const bool isAlias = !head.empty() && isAnyOf(head.front(), {"typedef", "using", "static_assert"});
        if (m_hasInitialiser || isAlias || !m_item.body.empty() || name == nullptr || isAttribute(*name) ||
            isAt(m_tokens, at + 1, "*"))
            return;
        m_item.kind = OutlineItem::Kind::Function;
        m_item.name = name;
        m_item.parameters = between(m_tokens, at + 1, m_at - 1);
    }

    /// Says whether the braces end the declaration.
    bool readBraces(std::size_t at)
    {
        const bool isFunction = m_item.kind == OutlineItem::Kind::Function;
        // A constructor may initialise members with braces before its body.
        if (m_hasInitialiser || !m_item.body.empty() ||
            (isFunction && (isAt(m_tokens, m_at, ",") || isAt(m_tokens, m_at, "{"))))
            return false;
        m_item.head = between(m_tokens, m_headStart, at);
        m_item.body = between(m_tokens, at, m_at);
        return isFunction;
    }

    Tokens m_tokens;
    std::size_t& m_at;
    std::size_t m_first;
    std::size_t m_headStart = 0;
    bool m_hasInitialiser = false;
    OutlineItem m_item;
};

/// The place of the { if a namespace or an extern "C" block opens at `at`, or 0.
std::size_t openingOfScope(Tokens tokens, std::size_t at)
{
    if (tokens[at].is("extern"))
        return isAt(tokens, at + 2, "{") && tokens[at + 1].kind == Token::Kind::String ? at + 2 : 0;
    at += tokens[at].is("inline") ? 1 : 0;
    if (!isAt(tokens, at, "namespace"))
        return 0;
    while (at < tokens.size() && (tokens[at].isName() || tokens[at].is("::")))
        ++at;
    return isAt(tokens, at, "{") ? at : 0;
}

} // namespace

Outline::Outline(std::string_view text) : m_text(text)
{
    Lexer lexer(text);
    bool isInDirective = false;
    std::int64_t count = 0;
    for (Token token = lexer.next(); !token.isEnd(); token = lexer.next()) {
        if (++count > kMaxTokens)
            refuseLength(token.span);
        if (token.startsLine)
            isInDirective = token.is("#");
        if (token.startsLine && isInDirective)
            m_directives.emplace_back();
        (isInDirective ? m_directives.back() : m_tokens).push_back(token);
    }

    std::vector<std::string> scopes{""};
    for (std::size_t at = 0; at < m_tokens.size();) {
        if (const std::size_t opening = openingOfScope(m_tokens, at); opening != 0) {
            if (std::ssize(scopes) > kMaxNesting)
                refuseDepth(m_tokens[at].span, "blocks");
            scopes.push_back(scopes.back());
            for (; at <= opening; ++at)
                if (m_tokens[at].isName() && !isAnyOf(m_tokens[at], {"inline", "namespace", "extern"}))
                    scopes.back() +=
                        fmt::format("{}::", m_namespaces.emplace_back(m_tokens[at].text).substr(0, kMaxNesting));
        } else if (m_tokens[at].is("}")) {
            scopes.resize(std::max<std::size_t>(scopes.size() - 1, 1));
            ++at;
        } else {
            OutlineItem& item = m_items.emplace_back(ItemReader(m_tokens, at).read());
            if (!item.body.empty())
                item.scope = scopes.back();
        }
    }
}

std::vector<OutlineItem> Outline::membersOf(const OutlineItem& type)
{
    std::vector<OutlineItem> members;
    const Tokens inside = between(type.body, 1, type.body.size() - 1);
    for (std::size_t at = 0; at < inside.size();) {
        if (isAnyOf(inside[at], {"public", "private", "protected", ":", "}"}))
            ++at;
        else
            members.push_back(ItemReader(inside, at).read());
    }
    return members;
}

} // namespace warplens
