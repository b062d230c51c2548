#include "core/source/Kernels.h"

#include "core/source/Lexer.h"

#include <algorithm>

namespace warplens {
namespace {

WrittenVariable variableOf(Tokens declarator, std::size_t declaredBy)
{
    const Token* name = declaredName(declarator);
    if (name == nullptr)
        return {.typeName = spellingOf(declarator), .span = spanOfAll(declarator)};
    const std::size_t place = name - declarator.data();
    WrittenVariable variable{std::string(name->text), spellingOf(declarator.first(place)), name->span, {}, declaredBy};
    for (std::size_t at = place + 1; isAt(declarator, at, "["); at = skipGroup(declarator, at))
        if (const Span extent = spanOfAll(between(declarator, at + 1, skipGroup(declarator, at) - 1)); extent.isValid())
            variable.shapeSpans.push_back(extent);
    if (isAt(declarator, place + 1, "["))
        variable.typeName += "[]";
    return variable;
}

std::vector<WrittenVariable> argumentsOf(const OutlineItem& kernel)
{
    std::vector<WrittenVariable> arguments;
    for (const Tokens parameter : splitList(kernel.parameters)) {
        if (parameter.size() == 1 && parameter.front().is("void"))
            continue;
        arguments.push_back(variableOf(parameter, kernel.body.front().span.end));
        // A lone name is a type, and a pack is no single argument.
        if (arguments.back().typeName.empty() || hasToken(parameter, "..."))
            arguments.back() = {.typeName = spellingOf(parameter), .span = spanOfAll(parameter)};
    }
    return arguments;
}

bool namesType(const OutlineItem& item, std::string_view name)
{
    const Tokens afterBody =
        between(item.tokens, item.body.data() + item.body.size() - item.tokens.data(), item.tokens.size());
    return (!item.head.empty() && item.head.back().is(name)) || hasToken(afterBody, name);
}

} // namespace

std::vector<WrittenKernel> findKernels(const Outline& outline, const std::set<std::string_view>& spellings)
{
    std::vector<WrittenKernel> kernels;
    std::set<std::string> seen;
    for (const OutlineItem& item : outline.items()) {
        const bool isKernel =
            item.name != nullptr && !item.body.empty() &&
            std::ranges::any_of(item.head, [&](const Token& token) { return spellings.contains(token.text); });
        if (!isKernel)
            continue;
        std::string name = item.scope + std::string(item.name->text);
        if (seen.insert(name).second)
            kernels.push_back({std::move(name), &item, argumentsOf(item)});
    }
    return kernels;
}

std::vector<std::string> findInstances(const Outline& outline, const WrittenKernel& kernel)
{
    constexpr std::size_t kMostInstances = 64;
    constexpr std::size_t kLongestArguments = 256;
    std::vector<std::string> instances;
    const Tokens tokens = outline.tokens();
    for (std::size_t at = 0; at < tokens.size() && instances.size() < kMostInstances; ++at) {
        if (!tokens[at].is(kernel.item->name->text) || !isAt(tokens, at + 1, "<"))
            continue;
        const Tokens rest = between(tokens, at + 1, at + kLongestArguments);
        const std::string instance = kernel.name + spellingOf(rest.first(skipTypeGroup(rest, 0)));
        if (instance.ends_with('>') && !std::ranges::contains(instances, instance))
            instances.push_back(instance);
    }
    return instances;
}

std::vector<WrittenVariable> findDeviceVariables(const OutlineItem& item)
{
    std::vector<WrittenVariable> variables;
    const Tokens tokens = item.tokens;
    const bool isVariable = item.kind != OutlineItem::Kind::Function && item.body.empty() && !item.isTemplate;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (!tokens[at].is("__shared__") && !(isVariable && isAnyOf(tokens[at], {"__constant__", "__device__"})))
            continue;
        const std::size_t first = at;
        while (at < tokens.size() && !tokens[at].is(";"))
            at = skipGroup(tokens, at);
        if (at == tokens.size())
            break;
        for (const Tokens declarator : splitList(between(tokens, first + 1, at)))
            if (declaredName(declarator) != nullptr)
                variables.push_back(variableOf(declarator, tokens[at].span.end));
    }
    return variables;
}

std::vector<std::string> findMemberNames(const Outline& outline, std::string_view typeName)
{
    const std::vector<Token> tokens = tokenize(typeName);
    const Token* name =
        declaredName(Tokens(tokens).first(std::ranges::find(tokens, "<", &Token::text) - tokens.begin()));
    if (name == nullptr || hasToken(tokens, "*"))
        return {};
    const std::string_view vector = name->text.substr(0, name->text.size() - 1);
    if (const int count = name->text.back() - '0';
        count >= 2 && count <= 4 && isAnyOf({.text = vector}, {"dim", "int", "uint", "float", "double"})) {
        const std::vector<std::string> axes{"x", "y", "z", "w"};
        return {axes.begin(), axes.begin() + count};
    }

    std::vector<std::string> names;
    for (const OutlineItem& item : outline.items()) {
        if (item.kind != OutlineItem::Kind::Type || !hasToken(item.head, "struct") || item.body.empty() ||
            !namesType(item, name->text) || hasToken(item.body, "private"))
            continue;
        for (const OutlineItem& member : Outline::membersOf(item)) {
            if (member.kind != OutlineItem::Kind::Other || member.head.empty() || hasToken(member.head, ":") ||
                isAnyOf(member.head.front(), {"static", "constexpr", "using", "typedef", "friend", "static_assert"}))
                continue;
            for (const Tokens declarator : splitList(member.head))
                if (const Token* declared = declaredName(declarator))
                    names.emplace_back(declared->text);
        }
    }
    return names;
}

} // namespace warplens
