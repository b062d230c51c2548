#include "core/sketch/syntax/Repair.h"

#include "core/base/Limits.h"
#include "core/base/Wording.h"
#include "core/sketch/syntax/TokenCursor.h"
#include "core/sketch/syntax/Words.h"
#include "core/source/Brackets.h"
#include "core/source/Lexer.h"
#include "core/source/PastLimits.h"

#include <array>
#include <span>

namespace warplens::sketch {
namespace {

bool hasName(Tokens tokens, std::size_t at)
{
    return at < tokens.size() && tokens[at].isName();
}

bool isCodeTagName(std::string_view word)
{
    return isOneOf(lowerCase(word), {"code", "codebox", "pre"});
}

bool isTagName(std::string_view word)
{
    return isCodeTagName(word) || isOneOf(lowerCase(word), {"quote", "font", "color", "size", "indent", "b", "i", "u"});
}

/// The number of tokens in a tag such as [code], [/code], [code=cpp] or <pre> that starts `rest`, or 0.
std::size_t tagLength(Tokens rest, const Token* previous)
{
    constexpr std::size_t kLongestTag = 24;
    const bool isHtml = rest[0].is("<");
    if (!isHtml && !rest[0].is("["))
        return 0;
    const bool isClosing = isAt(rest, 1, "/");
    const std::size_t name = isClosing ? 2 : 1;
    if (!hasName(rest, name))
        return 0;
    const bool followsOperand =
        previous && (previous->kind != Token::Kind::Symbol || isOneOf(previous->text, {"]", ")"}));
    // counts[code] is a subscript, and so is [size] on a line of its own.
    if (!isClosing && followsOperand && !(rest[0].startsLine && !previous->is("]") && isCodeTagName(rest[name].text)))
        return 0;
    if (!isTagName(rest[name].text))
        return 0;
    for (std::size_t at = name + 1; at < std::min(rest.size(), kLongestTag) && !rest[at].startsLine; ++at) {
        if (rest[at].is(isHtml ? ">" : "]"))
            return isAt(rest, at + 1, "(") && !isClosing ? 0 : at + 1;
    }
    return 0;
}

/// A backtick, or the last one of a fence together with the language after it.
std::size_t fenceLength(Tokens rest)
{
    if (!rest[0].is("`"))
        return 0;
    if (!isAt(rest, 1, "`") || !isAt(rest, 2, "`"))
        return 1;
    if (!hasName(rest, 3) || rest[3].startsLine ||
        !isOneOf(lowerCase(rest[3].text), {"c", "cpp", "cuda", "cu", "cxx", "hip", "text"}))
        return 3;
    return isAt(rest, 4, "++") ? 5 : 4;
}

std::size_t dotsLength(Tokens rest)
{
    std::size_t length = 0;
    while ((isAt(rest, length, ".") || isAt(rest, length, "...")) && (length == 0 || !rest[length].startsLine))
        ++length;
    return length > 1 ? length : 0;
}

std::string_view withoutUnderscores(std::string_view word)
{
    word.remove_prefix(std::min(word.size(), word.find_first_not_of('_')));
    return word.substr(0, word.find_last_not_of('_') + 1);
}

/// The word that `rest` starts with as it was before Markdown took its underscores for emphasis.
std::string_view restoredWord(std::string_view word, Tokens after, const Token* previous)
{
    constexpr auto kQualifiers =
        std::to_array<std::string_view>({"__global__", "__shared__", "__constant__", "__device__", "__host__",
                                         "__forceinline__", "__noinline__", "__restrict__"});
    if (!hasName(after, 0) && !isAt(after, 0, "("))
        return word;
    const std::string_view bare = withoutUnderscores(word);
    if (hasName(after, 0) && !(previous && isOneOf(previous->text, {"define", "ifdef", "ifndef", "undef"})) &&
        (!after[0].startsLine || !previous || isOneOf(previous->text, {";", "{", "}", ">"}) ||
         isKeyword(after[0].text))) {
        for (const std::string_view qualifier : kQualifiers) {
            if (qualifier.substr(2, qualifier.size() - 4) == bare)
                return qualifier;
        }
    }
    if (!isAt(after, 0, "("))
        return word;
    if (bare == "launch_bounds")
        return "__launch_bounds__";
    const bool standsInDeclaration = (isAt(after, 2, ")") && hasName(after, 3) && !after[3].startsLine);
    return bare == "align" && standsInDeclaration ? "__align__" : word;
}

/// **shared** is what some forums make of __shared__.
bool isBoldQualifier(Tokens rest)
{
    return isAt(rest, 0, "*") && isAt(rest, 1, "*") && hasName(rest, 2) && isAt(rest, 3, "*") && isAt(rest, 4, "*") &&
           restoredWord(rest[2].text, rest.subspan(5), nullptr) != rest[2].text;
}

std::size_t markupLength(Tokens rest, const Token* previous)
{
    return isAnyOf(rest[0], {"[", "<", "`"}) ? tagLength(rest, previous) + fenceLength(rest) : 0;
}

/// Makes the first token what was meant there, and returns how many it stands for.
std::size_t repairFirst(std::span<Token> rest, const Token* previous)
{
    Token& token = rest[0];
    if (token.isName()) {
        token.text = restoredWord(token.text, rest.subspan(1), previous);
    } else if (const std::size_t dots = dotsLength(rest)) {
        token.text = "...";
        return dots;
    } else if (isBoldQualifier(rest)) {
        rest[2].startsLine = token.startsLine;
        token = rest[2];
        token.text = restoredWord(token.text, rest.subspan(5), nullptr);
        return 5;
    }
    return 1;
}

std::vector<Token> allTokens(std::string_view text)
{
    std::vector<Token> tokens = Lexer(text).remaining(kMaxTokens + 1);
    if (std::ssize(tokens) > kMaxTokens)
        refuseLength(tokens.back().span);
    return tokens;
}

} // namespace

std::vector<Span> codeMarkupIn(std::string_view line)
{
    const std::vector<Token> tokens = allTokens(line);
    std::vector<Span> spans;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Tokens rest = Tokens(tokens).subspan(at);
        // In prose a tag follows a word too, but unlike a subscript it does so after a space.
        const std::size_t tag = tagLength(rest, at > 0 && !rest[0].followsSpace ? &tokens[at - 1] : nullptr);
        const bool isCodeTag = tag > 0 && isCodeTagName(rest[isAt(rest, 1, "/") ? 2 : 1].text);
        if (const std::size_t length = isCodeTag ? tag : fenceLength(rest); length > 1) {
            spans.push_back(joined(rest[0].span, rest[length - 1].span));
            at += length - 1;
        }
    }
    return spans;
}

std::vector<Token> repairedTokens(std::string_view text)
{
    std::vector<Token> tokens = allTokens(text);
    std::size_t kept = 0;
    for (std::size_t at = 0; at < tokens.size();) {
        const std::span rest = std::span(tokens).subspan(at);
        const Token* previous = kept > 0 ? &tokens[kept - 1] : nullptr;
        if (const std::size_t markup = markupLength(rest, previous)) {
            if (markup < rest.size())
                rest[markup].startsLine |= rest[0].startsLine;
            at += markup;
            continue;
        }
        const std::size_t length = repairFirst(rest, previous);
        if (kept != at)
            tokens[kept] = rest[0];
        ++kept;
        at += length;
    }
    tokens.resize(kept);
    return tokens;
}

} // namespace warplens::sketch
