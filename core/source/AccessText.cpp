#include "core/source/AccessText.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens {
namespace {

constexpr std::size_t kLongestStatement = 2000;

/// A name with its subscripts and members, or with the offset that is added to it.
struct Use {
    Tokens tokens;
    Tokens subscripts;
    bool loads = true;
    bool stores = true;
    bool isPassedOn = false; ///< It is a whole argument of a call, which may do either.
};

Use useAt(Tokens statement, std::size_t first)
{
    std::size_t at = first + 1;
    while (isAt(statement, at, "["))
        at = skipGroup(statement, at);
    const Tokens subscripts = between(statement, first + 1, at);
    while (isAt(statement, at, "[") || isAt(statement, at, ".") || isAt(statement, at, "->"))
        at = statement[at].is("[") ? skipGroup(statement, at) : at + 2;
    const bool isPointer = at == first + 1 && first > 0 && isAnyOf(statement[first - 1], {"(", ",", ")"});
    if (isPointer && isAt(statement, at, "+"))
        while (at < statement.size() && !isAnyOf(statement[at], {")", ",", ";", "]"}))
            at = skipGroup(statement, at);

    Use use{between(statement, first, at), subscripts};
    const Token after = at < statement.size() ? statement[at] : Token();
    const bool isUpdated = isAnyOf(after, {"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"}) ||
                           (first > 0 && isAnyOf(statement[first - 1], {"++", "--"}));
    const bool isAddress = isPointer || (first > 0 && statement[first - 1].is("&"));
    const bool opensArgument =
        first > 1 && (statement[first - 1].is(",") ||
                      (statement[first - 1].is("(") && !isAnyOf(statement[first - 2], {"if", "while"})));
    use.isPassedOn = opensArgument && isAnyOf(after, {",", ")"});
    if (!isUpdated && !isAddress)
        use.loads = !(use.stores = after.is("="));
    return use;
}

template <typename IsWanted>
std::vector<Use> usesIn(Tokens statement, Operation operation, IsWanted isWanted)
{
    std::vector<Use> uses;
    std::vector<Use> passedOn;
    for (std::size_t at = 0; at < statement.size(); ++at) {
        const bool isDeclaredOrMember =
            at > 0 && (isAnyOf(statement[at - 1], {".", "->"}) ||
                       (statement[at - 1].isName() && !isAnyOf(statement[at - 1], {"return", "else"})));
        if (!statement[at].isName() || isDeclaredOrMember || !isWanted(statement[at].text))
            continue;
        const Use use = useAt(statement, at);
        const bool isRepeat = std::ranges::any_of(uses, [&](const Use& other) {
            return std::ranges::equal(other.tokens, use.tokens, {}, &Token::text, &Token::text);
        });
        if (!isRepeat && (isLoad(operation) ? use.loads : use.stores))
            uses.push_back(use);
        else if (use.isPassedOn)
            passedOn = {use};
    }
    return uses.empty() ? passedOn : uses;
}

} // namespace

AccessFinder::AccessFinder(const Outline& outline, std::set<std::string, std::less<>> arrays)
    : m_outline(outline), m_arrays(std::move(arrays))
{
    const Tokens tokens = outline.tokens();
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at)
        if (isAnyOf(tokens[at - 1], {"*", "__restrict__", "auto"}) && isAnyOf(tokens[at + 1], {"=", ",", ")"}) &&
            !m_arrays.contains(tokens[at].text))
            m_pointers.insert(tokens[at].text);
}

Tokens AccessFinder::statementAt(Span place) const
{
    const Tokens all = m_outline.tokens();
    const auto first =
        std::ranges::lower_bound(all, place.line, {}, [](const Token& token) { return token.span.line; });
    const Tokens tokens = between(all, first - all.begin(), first - all.begin() + kLongestStatement);
    std::size_t end = 0;
    for (bool isComplete = false; end < tokens.size() && (!isComplete || tokens[end].span.line == place.line);) {
        const bool closesHeader = end > 0 && tokens[end].is("(") && isAnyOf(tokens[end - 1], {"if", "for", "while"});
        isComplete = closesHeader || isAnyOf(tokens[end], {";", "{", "}", "else"});
        end = tokens[end].is("{") ? end + 1 : skipGroup(tokens, end);
    }
    return tokens.first(end);
}

AccessText AccessFinder::find(Span place, std::string_view array, Operation operation) const
{
    const Tokens statement = statementAt(place);
    // Variables that the compiler reaches together have one name: "mean, scale".
    const std::string names = fmt::format(" {},", array.substr(0, array.find('.')));
    std::vector<Use> uses =
        usesIn(statement, operation, [&](std::string_view name) { return names.contains(fmt::format(" {},", name)); });
    // A pointer in a struct that is passed by value is named "matrix.cells".
    if (array.contains('.'))
        std::erase_if(uses, [array](const Use& use) { return !spellingOf(use.tokens).starts_with(array); });
    if (uses.empty()) {
        uses = usesIn(statement, operation, [this](std::string_view name) { return m_pointers.contains(name); });
        std::erase_if(uses, [](const Use& use) { return use.subscripts.empty(); });
        // Two other pointers may well lead to two arrays.
        if (std::ranges::any_of(
                uses, [&](const Use& use) { return use.tokens.front().text != uses.front().tokens.front().text; }))
            uses.clear();
    }
    if (uses.empty())
        return {statement.empty() ? place : spanOfAll(statement),
                array.empty() ? spellingOf(statement) : fmt::format("{}[…]", array)};
    const Use& first = uses.front();
    if (uses.size() == 1)
        return {spanOfAll(first.tokens), spellingOf(first.tokens), spanOfAll(first.subscripts)};
    return {spanOfAll(first.tokens), fmt::format("{} and {} more", spellingOf(first.tokens), uses.size() - 1)};
}

} // namespace warplens
