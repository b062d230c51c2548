#include "core/sketch/syntax/Macros.h"

#include "core/base/Wording.h"
#include "core/sketch/syntax/Nesting.h"
#include "core/source/Lexer.h"
#include "core/source/PastLimits.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace warplens::sketch {
namespace {

/// Tokens are handled more than once on their way through nested macros.
constexpr std::size_t kMaxWork = 3 * kMaxTokens;
constexpr std::string_view kAfterExpansion = "once its macros are expanded";

} // namespace

/// The tokens that are still to be scanned: the text, under the replacements that are being read.
class Macros::Input {
public:
    explicit Input(std::span<const Token> text) : m_text(text) {}

    const Token* peek()
    {
        while (!m_replacements.empty()) {
            Replacement& top = m_replacements.back();
            if (top.at < top.tokens.size())
                return &top.tokens[top.at];
            top.macro->isExpanding = false;
            m_replacements.pop_back();
        }
        return m_at < m_text.size() ? &m_text[m_at] : nullptr;
    }

    /// After `peek` has found one.
    const Token& take()
    {
        return m_replacements.empty() ? m_text[m_at++] : m_replacements.back().tokens[m_replacements.back().at++];
    }

    void push(Macro& macro, std::vector<Token> tokens, Span use)
    {
        if (std::ssize(m_replacements) == kMaxNesting)
            refuseDepth(use, "macros");
        macro.isExpanding = true;
        m_replacements.push_back({&macro, std::move(tokens)});
    }

private:
    struct Replacement {
        Macro* macro = nullptr;
        std::vector<Token> tokens;
        std::size_t at = 0;
    };

    std::span<const Token> m_text;
    std::size_t m_at = 0;
    std::vector<Replacement> m_replacements;
};

int Macros::Macro::parameterNamed(const Token& token) const
{
    const auto found = std::ranges::find_if(parameters, [&](std::string_view name) { return token.is(name); });
    return found == parameters.end() ? -1 : static_cast<int>(found - parameters.begin());
}

void Macros::define(std::span<const Token> definition)
{
    if (!definition[0].isName())
        refuse(definition[0].span, "write a name after #define");
    Macro macro;
    macro.takesArguments = definition.size() > 1 && definition[1].is("(") && !definition[1].followsSpace;
    const auto body = definition.subspan(macro.takesArguments ? readParameters(definition, macro) : 1);
    if (!body.empty() && (body.front().is("##") || body.back().is("##")))
        refuse(definition[0].span, "## needs something on both sides");
    macro.body.assign(body.begin(), body.end());
    m_names.add(definition[0].text);
    m_macros.insert_or_assign(definition[0].text, std::move(macro));
}

/// Returns where the body starts.
std::size_t Macros::readParameters(std::span<const Token> definition, Macro& macro)
{
    for (std::size_t at = 2; at < definition.size() && std::ssize(macro.parameters) <= kMaxNesting; ++at) {
        const Token& token = definition[at];
        if (token.is(")"))
            return at + 1;
        if (token.is("...")) {
            macro.isVariadic = true;
            if (!definition[at - 1].isName())
                macro.parameters.emplace_back("__VA_ARGS__");
        } else if (token.isName() && !definition[at - 1].isName()) {
            macro.parameters.push_back(token.text);
        } else if (!token.is(",")) {
            refuse(token.span, fmt::format("expected a parameter's name or ')', but found '{}'", token.text));
        }
    }
    refuse(definition[1].span, "close this list of parameters with ')'");
}

void Macros::expand(std::span<const Token> tokens, std::vector<Token>& output)
{
    Input input(tokens);
    while (input.peek()) {
        const Token& token = input.take();
        if (token.text.size() > kLongestWord && (token.isName() || token.kind == Token::Kind::Number))
            refuse(token.span,
                   fmt::format("this is longer than {} characters, which is the limit", grouped(kLongestWord)));
        output.push_back(token);
        if (token.isName() && !token.isFinal && m_names.mayHold(token.text) && replace(output.back(), input))
            output.pop_back();
        else if (std::ssize(output) > kMaxTokens)
            refuseLength(output.back().span, kAfterExpansion);
    }
}

/// If the name uses a macro, puts what that stands for in front of the input.
bool Macros::replace(Token& name, Input& input)
{
    const auto found = m_macros.find(name.text);
    if (found == m_macros.end())
        return false;
    Macro& macro = found->second;
    name.isFinal = macro.isExpanding;
    if (name.isFinal || (macro.takesArguments && !(input.peek() && input.peek()->is("("))))
        return false;
    const Arguments arguments = macro.takesArguments ? readArguments(macro, input, name) : Arguments();
    input.push(macro, substitute(macro, arguments, name), name.span);
    return true;
}

/// Also stretches the span of `use` to the closing bracket.
Macros::Arguments Macros::readArguments(const Macro& macro, Input& input, Token& use)
{
    Arguments arguments(1);
    input.take();
    for (int depth = 0;;) {
        if (!input.peek())
            refuse(use.span, fmt::format("close the arguments of the macro '{}' with ')'", use.text));
        spend(1, use);
        const Token token = input.take();
        if (depth == 0 && token.is(")")) {
            use.span.end = std::max(use.span.end, token.span.end);
            break;
        }
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        if (depth > kMaxNesting)
            refuseDepth(token.span, "brackets");
        if (depth == 0 && token.is(",") && !(macro.isVariadic && arguments.size() == macro.parameters.size()))
            arguments.emplace_back();
        else
            arguments.back().push_back(token);
    }
    if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty())
        arguments.clear();
    if (macro.isVariadic && arguments.size() + 1 == macro.parameters.size())
        arguments.emplace_back();
    if (arguments.size() != macro.parameters.size())
        refuse(use.span, fmt::format("the macro '{}' takes {}, but is given {}", use.text,
                                     counted(std::ssize(macro.parameters), "argument"), arguments.size()));
    return arguments;
}

std::vector<Token> Macros::substitute(const Macro& macro, const Arguments& arguments, const Token& use)
{
    const std::vector<Token>& body = macro.body;
    std::vector<std::optional<std::vector<Token>>> expanded(arguments.size());
    const auto expandedArgument = [&](int number) -> const std::vector<Token>& {
        if (!expanded[number]) {
            const Nesting nesting(m_depth, use.span, "macros");
            expand(arguments[number], expanded[number].emplace());
        }
        return *expanded[number];
    };

    spend(body.size(), use);
    std::vector<Token> result;
    result.reserve(body.size());
    bool leftIsEmpty = true;
    for (std::size_t at = 0; at < body.size(); ++at) {
        const bool isPasted = body[at].is("##") && at + 1 < body.size();
        at += isPasted ? 1 : 0;
        const std::size_t start = result.size();
        const bool hasNext = at + 1 < body.size();
        if (body[at].is("#") && hasNext && macro.parameterNamed(body[at + 1]) >= 0) {
            result.push_back(stringized(arguments[macro.parameterNamed(body[++at])], use));
        } else if (const int number = macro.parameterNamed(body[at]); number >= 0) {
            const bool isRaw = isPasted || (hasNext && body[at + 1].is("##"));
            const std::vector<Token>& tokens = isRaw ? arguments[number] : expandedArgument(number);
            spend(tokens.size(), use);
            if (std::ssize(result) + std::ssize(tokens) > kMaxTokens)
                refuseLength(use.span, kAfterExpansion);
            result.append_range(tokens);
        } else {
            Token& token = result.emplace_back(body[at]);
            token.span = use.span;
            token.isExpanded = true;
        }
        const bool isEmpty = result.size() == start;
        if (isPasted && !leftIsEmpty && result[start - 1].is(",")) {
            // `, ## __VA_ARGS__` drops the comma when there are no arguments.
            result.resize(result.size() - (isEmpty ? 1 : 0));
            leftIsEmpty = true;
            continue;
        }
        if (isPasted && !leftIsEmpty && !isEmpty)
            paste(result, start, use);
        leftIsEmpty = isEmpty && (leftIsEmpty || !isPasted);
    }
    if (!result.empty())
        result[0].startsLine = use.startsLine;
    return result;
}

Token Macros::stringized(std::span<const Token> tokens, const Token& use)
{
    std::string text = "\"";
    for (const Token& token : tokens) {
        spend(token.text.size(), use);
        text.append(token.followsSpace && text.size() > 1 ? " " : "").append(token.text);
    }
    return {.kind = Token::Kind::String, .isExpanded = true, .text = keep(text + '"', use), .span = use.span};
}

void Macros::paste(std::vector<Token>& tokens, std::size_t second, const Token& use)
{
    const std::string_view text = keep(std::string(tokens[second - 1].text).append(tokens[second].text), use);
    const Token joined = Lexer(text).next();
    if (joined.text.size() != text.size())
        refuse(use.span, fmt::format("## makes '{}' here, which is not one token", text));
    tokens[second - 1] = {.kind = joined.kind, .isExpanded = true, .text = text, .span = use.span};
    tokens.erase(tokens.begin() + static_cast<std::ptrdiff_t>(second));
}

std::string_view Macros::keep(std::string text, const Token& use)
{
    spend(text.size(), use);
    return m_madeText.emplace_back(std::move(text));
}

void Macros::spend(std::size_t tokens, const Token& use)
{
    m_work += tokens;
    if (m_work > kMaxWork)
        refuseLength(use.span, kAfterExpansion);
}

} // namespace warplens::sketch
