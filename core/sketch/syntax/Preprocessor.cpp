#include "core/sketch/syntax/Preprocessor.h"

#include "core/base/Wording.h"
#include "core/sketch/syntax/DirectiveCondition.h"
#include "core/sketch/syntax/Nesting.h"
#include "core/sketch/syntax/Repair.h"
#include "core/sketch/syntax/Words.h"
#include "core/source/Lexer.h"
#include "core/source/Numbers.h"
#include "core/source/PastLimits.h"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace warplens::sketch {
namespace {

// clang-format off
constexpr auto kPredefined = std::to_array<std::string_view>({
    "__cplusplus 201703L", "_Pragma(x)", "NULL 0", "CHAR_BIT 8", "UCHAR_MAX 255", "SHRT_MAX 32767", "USHRT_MAX 65535",
    "INT_MAX 2147483647", "INT_MIN (-2147483647 - 1)", "UINT_MAX 4294967295u", "INT32_MAX INT_MAX",
    "INT32_MIN INT_MIN", "UINT32_MAX UINT_MAX", "LLONG_MAX 9223372036854775807ll", "INT64_MAX LLONG_MAX",
    "ULLONG_MAX 18446744073709551615ull", "UINT64_MAX ULLONG_MAX", "SIZE_MAX ULLONG_MAX", "FLT_MAX 3.402823466e38f",
    "FLT_MIN 1.175494351e-38f", "FLT_EPSILON 1.192092896e-7f", "DBL_MAX 1.7976931348623157e308",
    "INFINITY __int_as_float(0x7f800000)", "M_PI 3.14159265358979323846", "and &&", "or ||", "not !", "xor ^",
    "SCHAR_MAX 127", "SCHAR_MIN (-128)", "SHRT_MIN (-32768)", "INT8_MAX SCHAR_MAX", "INT8_MIN SCHAR_MIN",
    "UINT8_MAX UCHAR_MAX", "INT16_MAX SHRT_MAX", "INT16_MIN SHRT_MIN", "UINT16_MAX USHRT_MAX", "LONG_MAX LLONG_MAX",
    "LLONG_MIN (-LLONG_MAX - 1)", "LONG_MIN LLONG_MIN", "INT64_MIN LLONG_MIN", "ULONG_MAX ULLONG_MAX", "INT32_C(x) x",
    "UINT32_C(x) x##u", "INT64_C(x) x##ll", "UINT64_C(x) x##ull",
    "offsetof(type, member) ((size_t)&((type*)0)->member)",
});
// clang-format on

std::vector<Token> placedTokens(std::string_view text, Span span)
{
    std::vector<Token> tokens = tokenize(text);
    for (Token& token : tokens) {
        token.startsLine = false;
        token.span = !span.isValid() ? Span{}
                                     : Span{span.begin + token.span.begin, span.begin + token.span.end, span.line,
                                            span.column + token.span.column - 1};
    }
    return tokens;
}

} // namespace

Preprocessor::Preprocessor(std::string_view text, const Settings& settings, const Target& target) : m_text(text)
{
    takeParameters(settings);
    for (const std::string_view definition : kPredefined)
        m_macros.define(tokenize(definition));
    predefine(target.capability > 0 ? "__CUDACC__ 1" : "__HIPCC__ 1");
    predefine(target.capability > 0 ? fmt::format("__CUDA_ARCH__ {}", 10 * target.capability)
                                    : "__HIP_DEVICE_COMPILE__ 1");
    for (auto [definition, span] : settings.defines) {
        if (const std::size_t equals = definition.find('='); equals != std::string::npos)
            definition[equals] = ' ';
        predefine(isIdentifier(definition) ? definition + " 1" : definition, span);
    }
}

void Preprocessor::predefine(std::string definition, Span span)
{
    define({.span = span}, placedTokens(m_definitions.emplace_back(std::move(definition)), span));
}

std::vector<Token> Preprocessor::run()
{
    const std::vector<Token> tokens = repairedTokens(m_text);
    const auto startsDirective = [](const Token& token) { return token.startsLine && token.is("#"); };
    std::vector<Token> output;
    output.reserve(tokens.size() + 1);
    for (auto at = tokens.begin(); at != tokens.end();) {
        const bool isDirective = startsDirective(*at);
        const auto end = isDirective ? std::ranges::find_if(at + 1, tokens.end(), &Token::startsLine)
                                     : std::find_if(at, tokens.end(), startsDirective);
        if (isDirective)
            obey(*at, {at + 1, end});
        else if (isActive())
            m_macros.expand({at, end}, output);
        at = end;
    }
    if (!m_conditionals.empty())
        refuse(m_conditionals.back().span, "close this conditional with #endif");
    return output;
}

std::vector<Token> Preprocessor::tokensOfSetting(std::string_view value, Span span)
{
    std::vector<Token> tokens;
    m_macros.expand(placedTokens(value, span), tokens);
    return tokens;
}

void Preprocessor::obey(const Token& hash, Tokens line)
{
    if (line.empty())
        return;
    const Token& directive = line[0];
    const Tokens rest = line.subspan(1);
    if (isOneOf(directive.text, {"if", "ifdef", "ifndef"})) {
        if (std::ssize(m_conditionals) == kMaxNesting)
            refuseDepth(hash.span, "conditionals");
        const bool isTaken = isActive() && holds(directive, rest);
        m_conditionals.push_back({.span = hash.span, .isActive = isTaken, .isDecided = isTaken || !isActive()});
    } else if (isOneOf(directive.text, {"elif", "elifdef", "elifndef", "else", "endif"})) {
        continueConditional(directive, rest);
    } else if (!isActive()) {
        return;
    } else if (directive.is("define")) {
        define(directive, rest);
    } else if (directive.is("undef") && !rest.empty()) {
        m_macros.undefine(rest[0].text);
    } else if (directive.is("pragma") && !rest.empty() && rest[0].is("pack")) {
        pack(rest);
    } else if (directive.is("error")) {
        refuse(hash.span, std::string(m_text.substr(hash.span.begin, line.back().span.end - hash.span.begin)));
    } else if (directive.isName() && !isOneOf(directive.text, {"include", "pragma", "line", "warning"})) {
        const std::string closest =
            closestWord(directive.text, {"define", "include", "pragma", "ifdef", "ifndef", "endif", "elif", "undef"});
        refuse(directive.span,
               fmt::format("there is no directive #{}; {}", directive.text,
                           closest.empty() ? "start a comment with //" : fmt::format("did you mean #{}?", closest)));
    }
}

void Preprocessor::continueConditional(const Token& directive, Tokens rest)
{
    if (m_conditionals.empty())
        refuse(directive.span, fmt::format("this #{} has no #if before it", directive.text));
    if (directive.is("endif")) {
        m_conditionals.pop_back();
        return;
    }
    Conditional& conditional = m_conditionals.back();
    if (conditional.hasElse)
        refuse(directive.span,
               fmt::format("#{} cannot follow #else; close the conditional with #endif", directive.text));
    conditional.hasElse = directive.is("else");
    conditional.isActive = !conditional.isDecided && (conditional.hasElse || holds(directive, rest));
    conditional.isDecided = conditional.isDecided || conditional.isActive;
}

bool Preprocessor::holds(const Token& directive, Tokens rest)
{
    if (directive.text.ends_with("def"))
        return isDefined(rest.empty() ? Token{.span = directive.span} : rest[0]) != directive.text.ends_with("ndef");

    std::vector<Token> tokens;
    for (std::size_t at = 0; at < rest.size(); ++at) {
        Token& token = tokens.emplace_back(rest[at]);
        if (token.is("defined") && at + 1 < rest.size()) {
            const bool hasBrackets = rest[at + 1].is("(") && at + 3 < rest.size();
            token.kind = Token::Kind::Number;
            token.text = isDefined(rest[at + (hasBrackets ? 2 : 1)]) ? "1" : "0";
            at += hasBrackets ? 3 : 1;
        }
    }
    std::vector<Token> expanded;
    m_macros.expand(tokens, expanded);
    tokens.clear();
    for (const Token& token : expanded) {
        if (const Parameter* parameter = token.isName() ? useParameter(token.text) : nullptr) {
            if (!parameter->integer && !isOneOf(parameter->value, {"true", "false"}))
                refuse(token.span, fmt::format("#if needs '{}' to be set to a whole number", token.text));
            m_readParameters.insert(parameter->name);
            std::ranges::copy(placedTokens(parameter->value, parameter->valueSpan), std::back_inserter(tokens));
        } else {
            tokens.push_back(token);
        }
    }
    return directiveValue(tokens, directive.span) != 0;
}

bool Preprocessor::isDefined(const Token& name)
{
    if (!name.isName())
        refuse(name.span, "write the name of a macro here");
    return m_macros.isDefined(name.text) || useParameter(name.text);
}

void Preprocessor::takeParameters(const Settings& settings)
{
    for (const Parameter& parameter : settings.parameters)
        m_parameters[parameter.name] = &parameter;
}

const Parameter* Preprocessor::parameterNamed(std::string_view name) const
{
    const auto found = m_parameters.find(name);
    return found == m_parameters.end() ? nullptr : found->second;
}

const Parameter* Preprocessor::useParameter(std::string_view name)
{
    const Parameter* parameter = parameterNamed(name);
    if (parameter)
        m_usedParameters.insert(parameter->name);
    return parameter;
}

void Preprocessor::define(const Token& directive, Tokens definition)
{
    if (definition.empty())
        refuse(directive.span, "write a name after #define");
    const bool takesArguments = definition.size() > 1 && definition[1].is("(") && !definition[1].followsSpace;
    // Without its macro, the name means the parameter, or a value that is left open.
    const bool isLeftOpen = definition.size() == 2 && definition[1].is("...");
    if (takesArguments || (!isLeftOpen && !useParameter(definition[0].text)))
        m_macros.define(definition);
}

void Preprocessor::pack(Tokens arguments)
{
    const int current = m_packing.empty() ? 0 : m_packing.rbegin()->second;
    int next = 0;
    for (const Token& token : arguments) {
        if (token.is("push")) {
            m_savedPacking.push_back(next = current);
        } else if (token.is("pop") && !m_savedPacking.empty()) {
            next = m_savedPacking.back();
            m_savedPacking.pop_back();
        } else if (const auto bytes = parseWholeNumber(token.text)) {
            if (*bytes > 16 || !std::has_single_bit(static_cast<std::uint64_t>(*bytes)))
                refuse(token.span, "#pragma pack takes 1, 2, 4, 8 or 16");
            next = static_cast<int>(*bytes);
        }
    }
    m_packing[arguments[0].span.begin] = next;
}

} // namespace warplens::sketch
