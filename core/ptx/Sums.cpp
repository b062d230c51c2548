#include "core/ptx/Sums.h"

#include "core/ptx/Alignment.h"

#include <algorithm>

namespace warplens::ptx {

int Sums::intern(const Terms& terms)
{
    if (terms.size() == 1 && terms[0].second == 1)
        return terms[0].first;
    const auto [found, isNew] = m_numbers.try_emplace(terms, static_cast<int>(m_terms.size()));
    if (isNew) {
        m_terms.push_back(terms);
        int& zeros = m_zeros.emplace_back(kAllZeros);
        for (const auto& [atom, factor] : terms)
            zeros = std::min(zeros, m_zeros[atom] + zerosOf(factor));
    }
    return found->second;
}

Sum Sums::newAtom(int zeros)
{
    const int atom = static_cast<int>(m_terms.size());
    m_terms.push_back({{atom, 1}});
    m_zeros.push_back(zeros);
    return {atom};
}

std::optional<Sum> Sums::add(Sum first, Sum second, std::uint64_t factor)
{
    constexpr std::size_t kMostTerms = 6;
    const std::uint64_t constant = first.constant + second.constant * factor;
    if (second.isConstant())
        return Sum{first.terms, constant};
    Terms terms = termsOf(first);
    for (const auto& [atom, own] : termsOf(second)) {
        auto place = std::ranges::lower_bound(terms, atom, {}, &Terms::value_type::first);
        if (place == terms.end() || place->first != atom)
            place = terms.emplace(place, atom, 0);
        place->second += own * factor;
    }
    std::erase_if(terms, [](const auto& term) { return term.second == 0; });
    return terms.size() > kMostTerms ? std::nullopt : std::optional(Sum{intern(terms), constant});
}

} // namespace warplens::ptx
