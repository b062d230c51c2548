#include "core/source/Brackets.h"

#include <algorithm>
#include <utility>

namespace warplens {
namespace {

bool isQualifier(const Token& token)
{
    return isAnyOf(token, {"const", "volatile", "__restrict__", "__restrict", "__grid_constant__"});
}

} // namespace

Tokens between(Tokens tokens, std::size_t first, std::size_t last)
{
    last = std::min(last, tokens.size());
    return first < last ? tokens.subspan(first, last - first) : Tokens();
}

bool hasToken(Tokens tokens, std::string_view text)
{
    return std::ranges::any_of(tokens, [text](const Token& token) { return token.is(text); });
}

Span spanOfAll(Tokens tokens)
{
    if (tokens.empty())
        return {};
    Span span = tokens.front().span;
    span.end = tokens.back().span.end;
    return span;
}

std::string spellingOf(Tokens tokens)
{
    std::string text;
    for (const Token& token : tokens) {
        if (!text.empty() && (token.followsSpace || token.startsLine))
            text += ' ';
        text += token.text;
    }
    return text;
}

int depthChange(const Token& token)
{
    if (token.kind != Token::Kind::Symbol)
        return 0;
    return isAnyOf(token, {"(", "[", "{"}) ? 1 : isAnyOf(token, {")", "]", "}"}) ? -1 : 0;
}

std::size_t skipGroup(Tokens tokens, std::size_t at)
{
    int depth = 0;
    do
        depth += depthChange(tokens[at++]);
    while (depth > 0 && at < tokens.size());
    return at;
}

std::size_t skipTypeGroup(Tokens tokens, std::size_t at)
{
    int depth = 0;
    do {
        const Token& token = tokens[at];
        depth += token.is("<") ? 1 : token.is(">") ? -1 : token.is(">>") ? -2 : token.is(">>>") ? -3 : 0;
        at = skipGroup(tokens, at);
    } while (depth > 0 && at < tokens.size() && !tokens[at].is(";"));
    return at;
}

std::vector<Tokens> splitList(Tokens tokens)
{
    std::vector<Tokens> pieces;
    std::size_t first = 0;
    bool isInValue = false;
    for (std::size_t at = 0; at < tokens.size(); at = isInValue ? skipGroup(tokens, at) : skipTypeGroup(tokens, at)) {
        isInValue = tokens[at].is("=") || (isInValue && !tokens[at].is(","));
        if (tokens[at].is(","))
            pieces.push_back(between(tokens, std::exchange(first, at + 1), at));
    }
    if (first < tokens.size())
        pieces.push_back(tokens.subspan(first));
    return pieces;
}

const Token* declaredName(Tokens declarator)
{
    const Token* name = nullptr;
    for (std::size_t at = 0; at < declarator.size() && !declarator[at].is("="); at = skipTypeGroup(declarator, at)) {
        const Token& token = declarator[at];
        if (token.is("(") && isAt(declarator, at + 1, "*"))
            declarator = between(declarator, 0, skipGroup(declarator, at++) - 1);
        if (token.is("*") || token.is("&") || token.is("<"))
            name = nullptr;
        else if (token.isName() && !isQualifier(token) && !isAttribute(token))
            name = &token;
        if (at >= declarator.size())
            break;
    }
    const bool isKeyword = name != nullptr && isAnyOf(*name, {"void", "bool", "char", "short", "int", "long",
                                                              "unsigned", "float", "double"});
    return isKeyword ? nullptr : name;
}

bool isAttribute(const Token& token)
{
    return isAnyOf(token,
                   {"__launch_bounds__", "__attribute__", "__align__", "alignas", "decltype", "__declspec",
                    "__cluster_dims__", "__maxnreg__", "__block_size__", "noexcept", "throw", "requires", "_Pragma"});
}

} // namespace warplens
