#include "core/fixes/PointerRewrites.h"

#include "core/fixes/LayoutText.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::fixes {
namespace {

constexpr std::int64_t kMaxUsefulAlignment = 1024;

class PointerRewriter : RewriteSubject {
public:
    explicit PointerRewriter(const RewriteSubject& subject) : RewriteSubject(subject) {}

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

private:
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
};

} // namespace

std::optional<Rewrite> mapPointers(const RewriteSubject& subject)
{
    return PointerRewriter(subject).mapPointers();
}

std::optional<Rewrite> mapAddresses(const RewriteSubject& subject)
{
    return PointerRewriter(subject).mapAddresses();
}

} // namespace warplens::fixes
