#include "core/fixes/Rewrite.h"

#include "core/fixes/Formula.h"
#include "core/fixes/LayoutText.h"
#include "core/fixes/Resizing.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::fixes {
namespace {

constexpr std::size_t kMaxInlineKey = 48; ///< Characters; a longer formula goes into a function.
constexpr std::int64_t kMaxUsefulAlignment = 1024;
constexpr int kIndexLayer = 1; ///< In a[b[i]], what moves a's index goes around what moves b's element.

using Role = ArrayUse::Role;
using Reach = Rewrite::Reach;
using Attempt = std::optional<Rewrite>;

class Rewriter {
public:
    Rewriter(const Layout& layout, const std::vector<ArrayInText>& arrays, const Code& code, const Settings& settings)
        : m_layout(layout),
          m_arrays(arrays),
          m_first(arrays.front()),
          m_code(code),
          m_settings(settings),
          m_function(code.freeName(m_first.buffer.name + "_at"))
    {
        for (const ArrayInText& array : arrays)
            m_uses.insert(m_uses.end(), array.uses.uses.begin(), array.uses.uses.end());
    }

    std::vector<Rewrite> run() const
    {
        std::vector<Attempt> attempts;
        const bool movesElements = std::ranges::all_of(m_arrays, [&](const ArrayInText& array) {
            return array.buffer.elementBytes == m_layout.unitBytes && array.buffer.shape == m_first.buffer.shape;
        });
        if (movesElements) {
            attempts = {padRows(true), padRows(false), padElements(), changePitch(), swapSubscripts()};
            for (const bool followsPointers : {false, true})
                attempts.insert(attempts.end(), {changeColumns(followsPointers), mapIndices(followsPointers)});
        }
        attempts.insert(attempts.end(), {mapPointers(), mapAddresses()});
        std::vector<Rewrite> rewrites;
        for (Attempt& attempt : attempts) {
            if (attempt)
                rewrites.push_back(std::move(*attempt));
        }
        return rewrites;
    }

private:
    /// float tile[32][32 + 1]
    Attempt padRows(bool raisesConstant) const
    {
        const auto* rule = m_layout.as<RowPadding>();
        if (rule == nullptr || !areDeclared())
            return {};
        Patch patch;
        for (const ArrayInText& array : m_arrays) {
            const std::vector<TokenRange>& dimensions = array.uses.dimensions;
            for (std::size_t axis = 0; axis + 1 < dimensions.size(); ++axis)
                lengthen(patch, m_code, dimensions[axis], rule->padding[axis]);
            if (!raisesConstant)
                lengthen(patch, m_code, dimensions.back(), rule->padding.back());
            else if (!raisePaddingConstant(patch, m_code, m_settings, dimensions.back(), rule->padding.back()))
                return {};
            for (const TokenRange row : array.uses.aliasRows)
                lengthen(patch, m_code, row, rule->padding.back());
        }
        return Rewrite{patch, Reach::Subscripts};
    }

    /// points[i].value
    Attempt padElements() const
    {
        const auto* rule = m_layout.as<ElementPadding>();
        const int type = m_first.uses.declaration - 1;
        if (rule == nullptr || m_arrays.size() > 1 || !m_code.isWord(type))
            return {};
        const std::string name = m_code.freeName(m_first.buffer.name + "_slot");
        Patch patch;
        patch.insertLines(m_code, m_code.statementStart(type), paddedStruct(*rule, name, m_code[type].text));
        patch.replace(m_code, {type, type + 1}, name);
        for (const ArrayUse& use : subscripted(false))
            patch.wrap(m_code, {use.subscripts.front().begin - 1, use.subscripts.back().end + 1}, "", ".value");
        if (m_first.buffer.isDynamic)
            makeRoom(patch, m_code, m_settings, m_first, m_layout);
        return Rewrite{patch, Reach::Subscripts};
    }

    /// s[ty * 33 + tx]
    Attempt changePitch() const
    {
        const auto* rule = m_layout.as<PeriodicPadding>();
        if (rule == nullptr || rank() != 1)
            return {};
        Patch patch = withRoom();
        for (const ArrayUse& use : subscripted(false)) {
            const std::optional<int> factor = findFactor(use.subscripts.front(), rule->run);
            if (!factor)
                return {};
            const Token& pitch = m_code[*factor];
            patch.replace(m_code, {*factor, *factor + 1},
                          pitch.isName() ? fmt::format("({} + {})", pitch.text, rule->padding)
                                         : std::to_string(rule->run + rule->padding));
        }
        return Rewrite{patch, Reach::Some};
    }

    /// tile[c][r]
    Attempt swapSubscripts() const
    {
        const auto* rule = m_layout.as<SwappedDimensions>();
        if (rule == nullptr || !areDeclared())
            return {};
        Patch patch;
        const auto swap = [&](const std::vector<TokenRange>& ranges) {
            patch.replace(m_code, ranges[rule->outer], std::string(m_code.text(ranges.back())));
            patch.replace(m_code, ranges.back(), std::string(m_code.text(ranges[rule->outer])));
        };
        for (const ArrayInText& array : m_arrays)
            swap(array.uses.dimensions);
        for (const ArrayUse& use : subscripted(false)) {
            if (!isPure(use.subscripts[rule->outer]) || !isPure(use.subscripts.back()))
                return {};
            swap(use.subscripts);
        }
        return Rewrite{patch, Reach::Subscripts};
    }

    /// tile[r][c ^ (r & 31)]
    Attempt changeColumns(bool followsPointers) const
    {
        if (rank() < 2 || !isWorthTrying(followsPointers))
            return {};
        Patch patch;
        for (const ArrayUse& use : subscripted(followsPointers)) {
            if (use.subscripts.size() != rank() || !changeColumn(patch, use.subscripts))
                return {};
        }
        return Rewrite{patch, followsPointers ? Reach::Some : Reach::Subscripts};
    }

    bool changeColumn(Patch& patch, const std::vector<TokenRange>& subscripts) const
    {
        constexpr std::string_view kUnrepeatable = "\n";
        std::vector<std::string> indices;
        for (const TokenRange subscript : subscripts) {
            const std::string_view text = isPure(subscript) ? m_code.text(subscript) : kUnrepeatable;
            indices.push_back(isOperand(m_code, subscript) ? std::string(text) : fmt::format("({})", text));
        }
        const TokenRange column = subscripts.back();
        const auto* map = m_layout.as<XorMap>();
        const auto* rotation = m_layout.as<Rotation>();
        std::optional<std::string> suffix;
        std::string prefix;
        if (map != nullptr)
            suffix = columnKey(*map, m_first.buffer.shape, indices);
        if (rotation != nullptr && rank() == 2 && rotation->pitch == m_first.buffer.shape.back()) {
            suffix = fmt::format(" + {}) % {}", turnFormula(*rotation, indices.front()), rotation->pitch);
            prefix = "(";
        }
        if (!suffix || suffix->size() > kMaxInlineKey || suffix->find(kUnrepeatable) != std::string::npos)
            return false;
        const bool needsBrackets = isInMacro(column) || !(map ? isOperand(m_code, column) : isSum(m_code, column));
        patch.wrap(m_code, column, prefix + (needsBrackets ? "(" : ""), (needsBrackets ? ")" : "") + *suffix,
                   kIndexLayer);
        return true;
    }

    /// s[s_at(i)], or tile[tile_at(r, c)] in an array that is declared flat.
    Attempt mapIndices(bool followsPointers) const
    {
        if (m_layout.as<ElementPadding>() || !isWorthTrying(followsPointers) || (rank() > 1 && !areDeclared()))
            return {};
        Patch patch = rank() == 1 ? withRoom() : Patch();
        for (const ArrayInText& array : m_arrays) {
            if (rank() > 1)
                flatten(patch, m_code, array, m_layout);
        }
        for (const ArrayUse& use : subscripted(followsPointers)) {
            if (use.subscripts.size() != rank())
                return {};
            const TokenRange all{use.subscripts.front().begin, use.subscripts.back().end};
            patch.wrap(m_code, all, m_function + "(", ")", kIndexLayer);
            for (std::size_t axis = 0; axis + 1 < rank(); ++axis)
                patch.replace(m_code, {use.subscripts[axis].end, use.subscripts[axis + 1].begin}, ", ");
        }
        define(patch, indexFunction(m_layout, m_first.buffer.shape, m_function));
        return Rewrite{patch, followsPointers ? Reach::Some : Reach::Subscripts};
    }

    /// *tile_at(&row[c], tile), wherever the array's name is known.
    Attempt mapPointers() const
    {
        const bool seesArray = std::ranges::all_of(m_uses, [&](const ArrayUse& use) {
            return use.role == Role::Passing || m_first.uses.scope.contains(use.name) || isInMacro(use.expression);
        });
        if (!seesArray || m_layout.as<ElementPadding>())
            return {};
        Patch patch = withRoom();
        const bool isStruct = m_first.uses.declaration >= 0 && m_first.uses.dimensions.empty();
        wrapAccesses(patch, fmt::format(", {}{}", isStruct ? "&" : "", m_first.buffer.name));
        define(patch, pointerFunction(m_layout, m_function, m_code.hasName("volatile")));
        return Rewrite{patch, Reach::All};
    }

    /// *tile_at(&p[i]), which works on the bits of the address itself and so needs the array to be aligned.
    Attempt mapAddresses() const
    {
        const auto* map = m_layout.as<XorMap>();
        const auto unit = static_cast<unsigned>(m_layout.unitBytes);
        if (map == nullptr || map->pitch != 0 || !std::has_single_bit(unit) || !areDeclared())
            return {};
        XorMap inBytes = *map;
        for (XorTerm& term : inBytes.terms)
            term.mask *= unit;
        const auto period = static_cast<std::int64_t>(
            std::bit_ceil(static_cast<std::uint64_t>(inBytes.sourceBits() | inBytes.changedBits()) + 1));
        Patch patch = withRoom();
        for (const ArrayInText& array : m_arrays)
            align(patch, array, array.buffer.offset % period == 0 ? std::min(period, kMaxUsefulAlignment) : period);
        wrapAccesses(patch, "");
        define(patch, addressFunction(inBytes, m_function));
        return Rewrite{patch, Reach::All};
    }

    void align(Patch& patch, const ArrayInText& array, std::int64_t bytes) const
    {
        int shared = m_code.statementStart(array.uses.declaration);
        for (int token = shared; token < array.uses.declaration; ++token) {
            if (m_code.isOneOf(token, {"__align__", "alignas"})) {
                if (array.buffer.alignment < bytes)
                    patch.replace(m_code, {token + 2, m_code.partner(token + 1)}, std::to_string(bytes));
                return;
            }
            shared = m_code.isOneOf(token, {"__shared__", "shared"}) ? token : shared;
        }
        patch.wrap(m_code, {shared, shared + 1}, "", fmt::format(" __align__({})", bytes));
    }

    /// Passes the address of each access through the function, followed by `arguments`.
    void wrapAccesses(Patch& patch, const std::string& arguments) const
    {
        for (const ArrayUse& use : m_uses) {
            const TokenRange range = use.expression;
            if (use.role == Role::Address)
                patch.wrap(m_code, range, m_function + "(", arguments + ")");
            else if (use.role == Role::Element)
                wrapElement(patch, range, arguments);
        }
    }

    void wrapElement(Patch& patch, TokenRange element, const std::string& arguments) const
    {
        const bool isStarred = m_code[element.begin].is("*");
        const TokenRange pointer{element.begin + 1, element.end};
        if (isStarred && m_code[pointer.begin].is("(") && m_code.partner(pointer.begin) == pointer.end - 1)
            patch.wrap(m_code, {pointer.begin, pointer.end - 1}, m_function, arguments);
        else if (isStarred)
            patch.wrap(m_code, pointer, m_function + "(", arguments + ")");
        else if (wouldBindWrongly(element))
            patch.wrap(m_code, element, fmt::format("(*{}(&", m_function), arguments + "))");
        else
            patch.wrap(m_code, element, fmt::format("*{}(&", m_function), arguments + ")");
    }

    /// Whether a star before the tokens would open a comment, or lose to an operator after them.
    bool wouldBindWrongly(TokenRange range) const
    {
        return m_code[range.begin - 1].is("/") || m_code.isOneOf(range.end, {"++", "--", "."}) || isInMacro(range);
    }

    /// Puts a function before the first thing that needs it.
    void define(Patch& patch, const std::string& function) const
    {
        int first = m_code.main().end;
        for (const ArrayInText& array : m_arrays)
            first = std::min(first, std::max(array.uses.declaration, 0));
        for (const ArrayUse& use : m_uses)
            first = std::min(first, use.name);
        while (m_code.parent(first) >= 0)
            first = m_code.parent(first);
        patch.insertLines(m_code, m_code.statementStart(first), function);
    }

    Patch withRoom() const
    {
        Patch patch;
        for (const ArrayInText& array : m_arrays)
            makeRoom(patch, m_code, m_settings, array, m_layout);
        return patch;
    }

    /// The uses whose subscripts lead to an element: those on the arrays' own names, or else those that end in an
    /// access.
    std::vector<ArrayUse> subscripted(bool followsPointers) const
    {
        std::vector<ArrayUse> uses = m_uses;
        std::erase_if(uses, [&](const ArrayUse& use) {
            return use.subscripts.empty() || (followsPointers ? use.role == Role::Passing : !use.isDirect);
        });
        return uses;
    }

    bool isWorthTrying(bool followsPointers) const
    {
        const auto isPassed = [](const ArrayUse& use) { return use.role == Role::Passing; };
        return !subscripted(followsPointers).empty() && (!followsPointers || std::ranges::any_of(m_uses, isPassed));
    }

    /// The last factor of this value in a subscript.
    std::optional<int> findFactor(TokenRange subscript, std::int64_t value) const
    {
        for (int token = subscript.end - 1; token >= subscript.begin; --token) {
            const bool isFactor = m_code[token - 1].is("*") ||
                                  (m_code[token + 1].is("*") && m_code.isOneOf(token - 1, {"[", "(", "+", "-"}));
            if (isFactor && valueOf(m_code, m_settings, token) == value)
                return token;
        }
        return std::nullopt;
    }

    /// Whether an index can be repeated or moved: it reads no memory, calls nothing and changes nothing.
    bool isPure(TokenRange index) const
    {
        for (int token = index.begin; token < index.end; ++token) {
            const bool followsOperand = m_code[token - 1].kind != Token::Kind::Symbol || m_code[token - 1].is(")");
            const bool isPlain = m_code[token].kind != Token::Kind::Symbol ||
                                 m_code.isOneOf(token, {")", ".", "+", "-", "/", "%", "&", "|", "^", "<<", ">>"});
            const bool isGroup = m_code[token].is("(") && m_code.callee(token) < 0;
            if (!isPlain && !isGroup && !(m_code[token].is("*") && followsOperand))
                return false;
        }
        return !isInMacro(index);
    }

    bool isInMacro(TokenRange range) const { return !m_code.main().contains(range.begin); }
    std::size_t rank() const { return std::max<std::size_t>(m_first.buffer.shape.size(), 1); }

    bool areDeclared() const
    {
        return std::ranges::all_of(m_arrays, [&](const ArrayInText& array) {
            return array.uses.declaration >= 0 && (rank() == 1 || array.uses.dimensions.size() == rank());
        });
    }

    const Layout& m_layout;
    const std::vector<ArrayInText>& m_arrays;
    const ArrayInText& m_first;
    const Code& m_code;
    const Settings& m_settings;
    std::string m_function;
    std::vector<ArrayUse> m_uses;
};

} // namespace

std::vector<Rewrite> rewritesFor(const Layout& layout, const std::vector<ArrayInText>& arrays, const Code& code,
                                 const Settings& settings)
{
    return Rewriter(layout, arrays, code, settings).run();
}

} // namespace warplens::fixes
