#include "core/fixes/Rewrite.h"

#include "core/fixes/Formula.h"
#include "core/fixes/LayoutText.h"
#include "core/fixes/PointerRewrites.h"
#include "core/fixes/Resizing.h"
#include "core/fixes/RewriteSubject.h"
#include "core/fixes/Search.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::fixes {
namespace {

constexpr std::size_t kMaxInlineKey = 48; ///< Characters; a longer formula goes into a function.
constexpr int kIndexLayer = 1;            ///< In a[b[i]], what moves a's index goes around what moves b's element.

/// The rewrites that change declarations and subscripts.
class Rewriter : RewriteSubject {
public:
    using RewriteSubject::RewriteSubject;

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
        if (!m_layout.unpadding)
            attempts.insert(attempts.end(), {mapPointers(*this), mapAddresses(*this)});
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
        if (!suffix || suffix->size() > kMaxInlineKey || suffix->contains(kUnrepeatable))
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
};

/// Declares the rows without their padding, and then writes the rule as for any array.
std::vector<Rewrite> withShorterRows(const Layout& layout, std::vector<ArrayInText> arrays, const Code& code,
                                     const Settings& settings)
{
    Patch shortened;
    const std::int64_t padding = layout.unpadding->pitch - layout.unpadding->used;
    for (ArrayInText& array : arrays) {
        if (array.uses.dimensions.empty() || !shorten(shortened, code, settings, array.uses.dimensions.back(), padding))
            return {};
        for (const TokenRange row : array.uses.aliasRows)
            shorten(shortened, code, settings, row, padding);
        array.buffer = withoutPadding(array.buffer, layout);
    }
    std::vector<Rewrite> rewrites = Rewriter({layout.rule, layout.unitBytes}, arrays, code, settings).run();
    for (Rewrite& rewrite : rewrites)
        rewrite.patch.add(shortened);
    return rewrites;
}

} // namespace

std::vector<Rewrite> rewritesFor(const Layout& layout, const std::vector<ArrayInText>& arrays, const Code& code,
                                 const Settings& settings)
{
    if (layout.unpadding && arrays.front().buffer.shape.size() > 1)
        return withShorterRows(layout, arrays, code, settings);
    return Rewriter(layout, arrays, code, settings).run();
}

} // namespace warplens::fixes
