#include "core/sketch/StatedLaunch.h"

#include "core/base/Diagnostic.h"
#include "core/base/Wording.h"
#include "core/sketch/syntax/DirectiveCondition.h"
#include "core/sketch/syntax/Repair.h"
#include "core/sketch/syntax/TokenCursor.h"
#include "core/sketch/syntax/Words.h"
#include "core/source/Brackets.h"
#include "core/source/Lexer.h"
#include "core/source/Settings.h"

namespace warplens {
namespace {

using namespace sketch;

constexpr std::int64_t kMostThreads = 1024;

/// The pieces between the commas of a list, from `tokens[0]` to where the list closes.
std::vector<Tokens> itemsAt(Tokens tokens)
{
    std::vector<Tokens> items;
    TokenCursor in(tokens);
    for (std::size_t first = 0;;) {
        const bool isLast = in.atEnd() || isOneOf(in.peek().text, {")", "}", ";", ">>"});
        if (!isLast && !in.at(",")) {
            in.moveTo(in.position() + in.closerOf(0) + 1);
            continue;
        }
        items.push_back(in.since(first));
        if (isLast)
            return items;
        in.take();
        first = in.position();
    }
}

/// Finds what names stand for by their first `#define name …` or `name = …`, without regard to scopes.
class LaunchCode {
public:
    explicit LaunchCode(std::string_view text) : m_tokens(repairedTokens(text)) {}

    StatedLaunch launch();

private:
    Tokens definitionOf(std::string_view name) const;
    bool substitute(Tokens formula, std::vector<Token>& output);
    std::optional<Dim3> shapeOf(const std::vector<Tokens>& sizes);
    std::optional<Dim3> shapeOfArgument(Tokens argument);

    std::vector<Token> m_tokens;
    int m_lookUpsLeft = 200; ///< Ends circular definitions.
};

Tokens LaunchCode::definitionOf(std::string_view name) const
{
    for (std::size_t at = 1; at + 2 < m_tokens.size(); ++at) {
        if (!m_tokens[at].is(name))
            continue;
        const Tokens rest = Tokens(m_tokens).subspan(at + 1);
        if (m_tokens[at - 1].is("define"))
            return {rest.begin(), std::ranges::find_if(rest, &Token::startsLine)};
        if (rest[0].is("=") || m_tokens[at - 1].is("dim3") || (m_tokens[at - 1].is(",") && rest[0].is("(")))
            return itemsAt(rest.subspan(rest[0].is("=") ? 1 : 0))[0];
    }
    return {};
}

bool LaunchCode::substitute(Tokens formula, std::vector<Token>& output)
{
    return !formula.empty() && std::ranges::all_of(formula, [&](const Token& token) {
        if (!token.isName()) {
            output.push_back(token);
            return true;
        }
        output.push_back({.kind = Token::Kind::Symbol, .text = "("});
        const bool isKnown = --m_lookUpsLeft > 0 && substitute(definitionOf(token.text), output);
        output.push_back({.kind = Token::Kind::Symbol, .text = ")"});
        return isKnown;
    });
}

std::optional<Dim3> LaunchCode::shapeOf(const std::vector<Tokens>& sizes)
{
    std::string text;
    for (const Tokens size : sizes) {
        std::vector<Token> formula;
        const auto value =
            substitute(size, formula) ? catchRefusal([&] { return directiveValue(formula, {}); }) : failure({}, "");
        text += std::to_string(value.value_or(0)) + ' ';
    }
    const auto shape = parseShape(text);
    return shape ? std::optional(*shape) : std::nullopt;
}

std::optional<Dim3> LaunchCode::shapeOfArgument(Tokens argument)
{
    if (argument.size() == 1 && argument[0].isName())
        argument = definitionOf(argument[0].text);
    if (!argument.empty() && argument[0].is("dim3"))
        argument = argument.subspan(1);
    const bool isList = argument.size() > 2 && isOneOf(argument[0].text, {"(", "{"}) &&
                        TokenCursor(argument).closerOf(0) + 1 == argument.size();
    return shapeOf(isList ? itemsAt(argument.subspan(1)) : std::vector{argument});
}

StatedLaunch LaunchCode::launch()
{
    const Tokens tokens = m_tokens;
    for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
        if (!tokens[at].is("<<") || !tokens[at + 1].is("<"))
            continue;
        const std::vector<Tokens> arguments = itemsAt(tokens.subspan(at + 2));
        return arguments.size() < 2 ? StatedLaunch()
                                    : StatedLaunch{shapeOfArgument(arguments[1]), shapeOfArgument(arguments[0])};
    }
    StatedLaunch stated;
    for (std::size_t at = 0; at + 1 < tokens.size() && m_lookUpsLeft > 0; ++at) {
        const std::string name = tokens[at].is("dim3") ? lowerCase(tokens[at + 1].text) : "";
        const auto holds = [&](std::string_view part) { return name.contains(part); };
        const bool isGrid = holds("grid") || name.ends_with("blocks");
        if (std::optional<Dim3>& shape = isGrid ? stated.grid : stated.block;
            !shape && (isGrid || holds("block") || holds("thread"))) {
            --m_lookUpsLeft;
            shape = shapeOfArgument(tokens.subspan(at + 1, 1));
        }
    }
    return stated;
}

/// The words of the comments in lower case, with each shape such as "16 x 16" as one word.
std::vector<std::string> wordsOfComments(std::string_view text)
{
    std::vector<std::string> words;
    Lexer lexer(text);
    for (Token comment = lexer.nextOrComment(); !comment.isEnd(); comment = lexer.nextOrComment()) {
        if (comment.kind != Token::Kind::Comment || comment.text.starts_with("//@"))
            continue;
        bool joinsNext = false;
        bool isInBrackets = false;
        for (const Token& token : tokenize(comment.text.substr(2))) {
            const bool followsNumber = !words.empty() && words.back().find_first_of("0123456789") == 0;
            const std::string word = lowerCase(token.text);
            if (joinsNext && token.kind == Token::Kind::Number)
                words.back() += ' ' + word;
            else if (token.isName() ? !isOneOf(word, {"x", "by"}) : token.kind == Token::Kind::Number)
                words.push_back(word);
            isInBrackets = token.is("(") || (isInBrackets && !token.is(")"));
            joinsNext = followsNumber && (isOneOf(word, {"x", "by", "*"}) || (word == "," && isInBrackets));
        }
    }
    return words;
}

std::optional<Dim3> blockInWords(const std::vector<std::string>& words)
{
    const auto wordAt = [&](std::ptrdiff_t at) {
        return at >= 0 && at < std::ssize(words) ? std::string_view(words[at]) : "";
    };
    const auto namesBlock = [](std::string_view word) {
        return isOneOf(word,
                       {"block", "blocks", "blockdim", "blocksize", "block_size", "threadblock", "threadsperblock"});
    };
    std::optional<Dim3> weaker;
    for (std::ptrdiff_t at = 0; at < std::ssize(words); ++at) {
        std::string_view word = words[at];
        const auto shape = parseShape(word.ends_with('.') ? word.substr(0, word.size() - 1) : word);
        if (!shape || shape->count() > kMostThreads || shape->count() < 2)
            continue;
        std::ptrdiff_t before = at - 1;
        while (isOneOf(wordAt(before), {"size", "sizes", "dimension", "dimensions", "dim", "of", "is", "are", "has",
                                        "have", "with", "to"}))
            --before;
        const bool countsThreads = isOneOf(wordAt(at + 1), {"threads", "thread"});
        const bool countsOther = isOneOf(wordAt(at + 1), {"bytes", "elements", "floats", "words", "registers"});
        if ((namesBlock(wordAt(before)) && !countsOther &&
             (before < at - 1 || countsThreads || !isOneOf(wordAt(before), {"block", "blocks"}) ||
              shape->rank() > 1)) ||
            (countsThreads &&
             (namesBlock(wordAt(at + 2)) || namesBlock(wordAt(at + 3)) || namesBlock(wordAt(at + 4)))) ||
            (shape->rank() > 1 && (countsThreads || namesBlock(wordAt(at + 1)))))
            return *shape;
        if (countsThreads && shape->count() > 32 && !weaker)
            weaker = *shape;
    }
    return weaker;
}

} // namespace

StatedLaunch launchStatedIn(std::string_view text)
{
    StatedLaunch stated = catchRefusal([text] { return LaunchCode(text).launch(); }).value_or(StatedLaunch());
    if (!stated.block)
        stated.block = blockInWords(wordsOfComments(text));
    return stated;
}

} // namespace warplens
