#include "core/fixes/Uses.h"

#include "core/fixes/PointerExpression.h"

#include <algorithm>
#include <set>

namespace warplens::fixes {
namespace {

/// A name that stands for the array or for a pointer into it.
struct Handle {
    std::string_view name;
    int declaration = -1;
    TokenRange scope;
    int depth = 1;       ///< How many subscripts lead from it to an element.
    bool isCall = false; ///< A function or macro that yields such a pointer.
};

class Follower {
public:
    Follower(const Code& code, const Buffer& array) : m_code(code)
    {
        const int declaration = findDeclaration(array);
        m_result.declaration = declaration;
        m_result.scope = declaration >= 0 ? code.scopeOf(declaration) : code.main();
        if (declaration >= 0)
            m_result.dimensions = code.subscripts(declaration + 1);
        const int rank = static_cast<int>(declaration >= 0 ? m_result.dimensions.size()
                                                           : std::max<std::size_t>(array.shape.size(), 1));
        m_handles.push_back({array.name, declaration, m_result.scope, rank});
    }

    ArrayUses run()
    {
        // Following one handle adds others.
        for (std::size_t index = 0; index < m_handles.size(); ++index) {
            const Handle handle = m_handles[index];
            for (const int token : m_code.mentionsOf(handle.name)) {
                if (isReachedFrom(handle.scope, token) && refersTo(handle, token))
                    follow(handle, token, index == 0);
            }
        }
        m_result.isClosed &= m_result.isFollowed && !m_result.uses.empty();
        m_result.isElementwise &= m_result.isClosed;
        return m_result;
    }

private:
    /// Of several arrays with this name, the one nearest to where the front end saw it.
    int findDeclaration(const Buffer& array) const
    {
        int nearest = -1;
        const auto distance = [&](int token) {
            return std::abs(std::int64_t{m_code[token].span.begin} - std::int64_t{array.span.begin});
        };
        for (const int token : m_code.declarationsOf(array.name)) {
            if (m_code.isDeclarator(token) && isSharedDeclaration(token) &&
                (nearest < 0 || distance(token) < distance(nearest)))
                nearest = token;
        }
        return nearest;
    }

    bool isSharedDeclaration(int declarator) const
    {
        for (int token = m_code.statementStart(declarator); token < declarator; ++token) {
            if (m_code.isOneOf(token, {"__shared__", "shared"}))
                return true;
        }
        return false;
    }

    bool refersTo(const Handle& handle, int token) const
    {
        const bool isMember = m_code.isOneOf(token - 1, {".", "->", "::"});
        if (isMember || m_code.isDeclarator(token))
            return false;
        const int declaration = m_code.declarationOf(token);
        return declaration != token && (declaration == handle.declaration || declaration < 0);
    }

    /// Whether a token stands in a scope, or in a macro that is used there.
    bool isReachedFrom(TokenRange scope, int token) const
    {
        std::set<const Definition*> tried;
        for (std::vector open{token}; !open.empty();) {
            const int next = open.back();
            open.pop_back();
            if (scope.contains(next))
                return true;
            if (const Definition* macro = m_code.definitionAround(next);
                macro != nullptr && macro->isMacro && tried.insert(macro).second)
                std::ranges::copy(m_code.mentionsOf(m_code[macro->name].text), std::back_inserter(open));
        }
        return false;
    }

    void follow(const Handle& handle, int token, bool isDirect)
    {
        TokenRange start{token, token + 1};
        while (handle.isCall && !m_code[start.end - 1].is(")") && start.end < m_code.all().end)
            start.end = std::max(start.end, m_code.partner(start.end)) + 1;
        const PointerExpression expression(m_code, start, handle.depth);
        const TokenRange range = expression.range();
        if (m_code[range.begin - 1].is("sizeof") || m_code.isOneOf(range.begin - 2, {"sizeof", "decltype"}))
            return;
        ArrayUse use{.name = token, .isDirect = isDirect, .expression = range, .isOffset = expression.isOffset()};
        if (std::ssize(expression.leadingSubscripts()) == handle.depth)
            use.subscripts = expression.leadingSubscripts();
        if (expression.depth() > 0)
            use.role = passOn(range, expression.depth());
        m_result.isFollowed &= use.role != ArrayUse::Role::Address || isIntrinsicArgument(range);
        m_result.isClosed &=
            isDirect && !use.subscripts.empty() && !use.isOffset && use.role != ArrayUse::Role::Passing;
        m_result.isElementwise &= !use.subscripts.empty() && range == TokenRange{token, use.subscripts.back().end + 1};
        m_result.uses.push_back(use);
        m_result.names.insert(token);
    }

    /// These reach only the bytes at the address that they are given.
    bool isIntrinsicArgument(TokenRange range) const
    {
        const std::string_view name = m_code[m_code.callee(m_code.parent(range.begin))].text;
        return std::ranges::any_of(
            std::array{"atomic", "ldmatrix", "stmatrix", "cp_async", "__pipeline_memcpy", "__cvta"},
            [&](const char* prefix) { return name.starts_with(prefix); });
    }

    ArrayUse::Role passOn(TokenRange pointer, int depth)
    {
        const int bracket = m_code.parent(pointer.begin);
        const Definition* around = m_code.definitionAround(pointer.begin);
        if (m_code[pointer.begin - 1].is("="))
            addAssigned(pointer.begin - 1, depth);
        else if (m_code[bracket].is("{") && m_code[bracket - 1].is("="))
            addAssigned(bracket - 1, depth + 1);
        else if (around != nullptr && (around->body == pointer || m_code[pointer.begin - 1].is("return")))
            add({m_code[around->name].text, -1, m_code.main(), depth, around->takesArguments});
        else if (m_code[bracket].is("(") && m_code.callee(bracket) >= 0 && !addParameters(bracket, pointer, depth))
            return ArrayUse::Role::Address;
        else if (m_code[bracket].is("{") && m_code.isOneOf(pointer.end, {",", "}"}))
            m_result.isFollowed = false;
        return ArrayUse::Role::Passing;
    }

    void addAssigned(int equals, int depth)
    {
        int name = equals - 1;
        while (m_code.isOneOf(name, {"]", ")"}))
            name = (m_code[name].is("]") ? m_code.partner(name) : name) - 1;
        if (m_code.isWord(name) && !m_code.isOneOf(name - 1, {".", "->"}))
            addVariable(name, depth);
        else
            m_result.isFollowed = false;
    }

    /// False if the text does not define what is called.
    bool addParameters(int bracket, TokenRange argument, int depth)
    {
        const std::vector<TokenRange> arguments = m_code.arguments(bracket);
        const auto position = std::ranges::find(arguments, argument) - arguments.begin();
        bool isDefined = false;
        for (const Definition* each : m_code.definitionsOf(m_code[m_code.callee(bracket)].text)) {
            if (position < std::ssize(each->parameters)) {
                isDefined = true;
                if (each->parameters[position] >= 0)
                    addVariable(each->parameters[position], depth);
            }
        }
        return isDefined;
    }

    void addVariable(int name, int depth)
    {
        const int declaration = m_code.declarationOf(name);
        if (declaration < 0) {
            add({m_code[name].text, -1, m_code.main(), depth});
        } else if (add({m_code[name].text, declaration, m_code.scopeOf(declaration), depth}) && depth >= 2) {
            const auto rows = m_code.subscripts(declaration + (m_code[declaration + 1].is(")") ? 2 : 1));
            if (!rows.empty())
                m_result.aliasRows.push_back(rows.back());
        }
    }

    bool add(const Handle& handle)
    {
        const bool isNew = std::ranges::none_of(m_handles, [&](const Handle& known) {
            return known.name == handle.name && known.declaration == handle.declaration;
        });
        if (isNew)
            m_handles.push_back(handle);
        return isNew;
    }

    const Code& m_code;
    std::vector<Handle> m_handles;
    ArrayUses m_result;
};

} // namespace

ArrayUses findUses(const Code& code, const Buffer& array)
{
    return Follower(code, array).run();
}

bool shareText(const ArrayUses& a, const ArrayUses& b)
{
    return std::ranges::any_of(a.names, [&](int name) { return b.names.contains(name); });
}

} // namespace warplens::fixes
