#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

namespace warplens::ptx {

/// A constant plus multiples of atoms, which are values that are not looked into. Sums wrap at 64 bits.
struct Sum {
    int terms = 0; ///< Equal numbers mean equal terms, and 0 means none.
    std::uint64_t constant = 0;

    bool isConstant() const { return terms == 0; }
};

class Sums {
public:
    /// Each atom, as the `terms` of the sum that is that atom alone, with its factor.
    using Terms = std::vector<std::pair<int, std::uint64_t>>;

    Sums() { intern({}); }

    /// `zeros` of its low bits are known to be 0.
    Sum newAtom(int zeros);
    /// first + second * factor, unless that has too many terms to be worth following.
    std::optional<Sum> add(Sum first, Sum second, std::uint64_t factor = 1);
    const Terms& termsOf(Sum sum) const { return m_terms[sum.terms]; }
    /// The low bits that are 0 in the sum without its constant.
    int zerosOfTerms(Sum sum) const { return m_zeros[sum.terms]; }

private:
    int intern(const Terms& terms);

    std::map<Terms, int> m_numbers; ///< Of all but the atoms.
    std::deque<Terms> m_terms;
    std::vector<int> m_zeros;
};

} // namespace warplens::ptx
