#include "core/fixes/XorSolver.h"

#include "core/hardware/Banks.h"

#include <algorithm>
#include <map>

namespace warplens::fixes {
namespace {

constexpr int kAddressBits = 20;
constexpr int kMaxBankValues = 64;
constexpr std::int64_t kMaxSteps = 400'000;

using Bits = std::uint32_t;

/// Two lanes of a phase, whose byte addresses XOR to `difference`. A linear map M gives them different banks exactly
/// when M(difference) has one of `bankBits`, wherever the two lie.
struct Constraint {
    Bits difference = 0;
    Bits bankBits = 0;
    std::int64_t weight = 0;
};

/// The constraints by the highest bit of their difference, which is the last column of M that they depend on.
using Constraints = std::array<std::vector<Constraint>, kAddressBits>;

/// For each address bit, the bank bits that it flips.
using Columns = std::array<Bits, kAddressBits>;

Bits bankBitsOf(const BankLayout& banks, int granuleBytes)
{
    return static_cast<Bits>(banks.banks - 1) << banks.bankShift & ~static_cast<Bits>(granuleBytes - 1);
}

/// The weight of each difference between the addresses of two lanes that could meet in a bank.
void countDifferences(const WeightedRequest& each, const Gpu& gpu, int granuleBytes, std::vector<std::int64_t>& weights)
{
    const Request& request = each.request;
    const BankLayout banks = bankLayoutOf(gpu, request.operation);
    const Bits fixedBankBits = bankBitsOf(banks, 1) ^ bankBitsOf(banks, granuleBytes);
    const Bits sameBank = (Bits{1} << banks.rowShift) - 1 - bankBitsOf(banks, 1);
    for (const LaneMask phase : phasesOf(request, gpu)) {
        std::array<Bits, kMaxLanes> words{};
        int count = 0;
        forEachLane(phase & request.active, [&](int lane) {
            const Bits word = static_cast<Bits>(request.address[lane]) & ~sameBank;
            if (std::find(words.begin(), words.begin() + count, word) != words.begin() + count)
                return;
            for (int other = 0; other < count; ++other) {
                if (((word ^ words[other]) & fixedBankBits) == 0)
                    weights[(word ^ words[other]) / granuleBytes] += each.weight;
            }
            words[count++] = word;
        });
    }
}

Constraints constraintsOf(const Workload& workload, const Gpu& gpu, int granuleBytes)
{
    // Loads and stores can have different numbers of banks.
    std::map<Bits, std::vector<std::int64_t>> weightsByBankBits;
    for (const WeightedRequest& each : workload.requests()) {
        auto& weights = weightsByBankBits[bankBitsOf(bankLayoutOf(gpu, each.request.operation), granuleBytes)];
        weights.resize(std::bit_ceil(static_cast<Bits>(workload.reach())) / granuleBytes + 1);
        countDifferences(each, gpu, granuleBytes, weights);
    }
    Constraints constraints;
    for (const auto& [bankBits, weights] : weightsByBankBits) {
        for (Bits index = 1; index < weights.size(); ++index) {
            const Bits difference = index * granuleBytes;
            if (weights[index] != 0)
                constraints[std::bit_width(difference) - 1].push_back({difference, bankBits, weights[index]});
        }
    }
    return constraints;
}

/// Chooses the columns of M from the lowest address bit up, going back when a column has no value left.
class Solver {
public:
    Solver(const Constraints& constraints, Bits bankBits, int addressBits)
        : m_constraints(constraints),
          m_bankBits(bankBits),
          m_firstBit(std::countr_zero(bankBits)),
          m_endBit(std::max(addressBits, static_cast<int>(std::bit_width(bankBits))))
    {
    }

    /// The bank bits keep their own columns, so elements move only within their row of banks.
    std::optional<Columns> solveWithinRows() { return solve(false); }
    /// Any address bit may become a bank bit.
    std::optional<Columns> solveFreely() { return solve(true); }

    Columns approximate()
    {
        m_isFree = false;
        for (int bit = m_firstBit; bit < m_endBit; ++bit) {
            const auto penalty = penalties(bit);
            m_columns[bit] =
                std::ranges::min(choices(bit), {}, [&](Bits value) { return penalty[value >> m_firstBit]; });
        }
        return m_columns;
    }

private:
    std::optional<Columns> solve(bool isFree)
    {
        m_isFree = isFree;
        m_steps = 0;
        return choose(m_firstBit) ? std::optional(m_columns) : std::nullopt;
    }

    bool choose(int bit)
    {
        if (bit == m_endBit)
            return !m_isFree || usedBankBits(bit) == m_bankBits;
        m_steps += std::ssize(m_constraints[bit]) + kMaxBankValues;
        const auto penalty = penalties(bit);
        for (const Bits value : choices(bit)) {
            m_columns[bit] = value;
            if (m_steps < kMaxSteps && penalty[value >> m_firstBit] == 0 && choose(bit + 1))
                return true;
        }
        return false;
    }

    /// For each value of a column, the weight of the constraints that it would break.
    std::array<std::int64_t, kMaxBankValues> penalties(int bit) const
    {
        std::array<std::int64_t, kMaxBankValues> penalty{};
        for (const Constraint& constraint : m_constraints[bit]) {
            Bits image = 0;
            forEachLane(constraint.difference ^ Bits{1} << bit, [&](int lower) { image ^= m_columns[lower]; });
            const Bits ignored = m_bankBits & ~constraint.bankBits;
            penalty[image >> m_firstBit] += constraint.weight;
            if (ignored != 0)
                penalty[(image ^ ignored) >> m_firstBit] += constraint.weight;
        }
        return penalty;
    }

    Bits usedBankBits(int endBit) const
    {
        Bits used = 0;
        for (int bit = m_firstBit; bit < endBit; ++bit)
            used |= m_columns[bit];
        return used;
    }

    /// The values of a column, with those first that add the fewest terms to the formula.
    std::vector<Bits> choices(int bit) const
    {
        if (!m_isFree && hasLane(m_bankBits, bit))
            return {Bits{1} << bit};
        // Renaming banks changes nothing, so a column is a sum of earlier ones or else the next unused bank bit.
        const Bits used = m_isFree ? usedBankBits(bit) : m_bankBits;
        const Bits step = Bits{1} << m_firstBit;
        std::vector<Bits> values;
        for (Bits value = 0; value <= std::min(used + step, m_bankBits); value += step)
            values.push_back(value);
        Bits onKnownShifts = Bits{1} << bit;
        for (int lower = m_firstBit; lower < bit; ++lower)
            onKnownShifts |= m_columns[lower] << (bit - lower);
        std::ranges::stable_sort(
            values, {}, [&](Bits value) { return std::popcount(value & ~onKnownShifts) * 8 + std::popcount(value); });
        return values;
    }

    const Constraints& m_constraints;
    Bits m_bankBits;
    int m_firstBit;
    int m_endBit;
    bool m_isFree = false;
    std::int64_t m_steps = 0;
    Columns m_columns{};
};

/// Completes the bank bits to an invertible map. A higher bit that became a bank bit of its own hands its place in the
/// address to a low bit that did not.
Columns completed(Columns columns, Bits bankBits)
{
    Bits used = 0;
    Bits homeless = 0;
    for (int bit = std::countr_zero(bankBits); bit < kAddressBits; ++bit) {
        const bool isPivot = (columns[bit] & ~used & bankBits) != 0;
        used |= columns[bit];
        if (hasLane(bankBits, bit)) {
            homeless |= isPivot ? 0 : Bits{1} << bit;
        } else if (isPivot) {
            columns[std::countr_zero(homeless)] |= Bits{1} << bit;
            homeless &= homeless - 1;
        } else {
            columns[bit] |= Bits{1} << bit;
        }
    }
    return columns;
}

XorMap termsOf(const Columns& columns, int firstBit, int unitBytes)
{
    std::map<int, std::int64_t> maskByShift;
    for (int bit = firstBit; bit < kAddressBits; ++bit) {
        forEachLane(columns[bit] ^ Bits{1} << bit,
                    [&](int target) { maskByShift[bit - target] |= (std::int64_t{1} << target) / unitBytes; });
    }
    XorMap map;
    for (const auto& [shift, mask] : maskByShift)
        map.terms.push_back({shift, mask});
    return map;
}

} // namespace

XorMap solveXorMap(const Workload& workload, const Gpu& gpu, int unitBytes, int granuleBytes)
{
    const Bits bankBits = bankBitsOf(bankLayoutOf(gpu, Operation::Load), granuleBytes);
    if (bankBits == 0 || workload.requests().empty() || workload.reach() > std::int64_t{1} << kAddressBits)
        return {};
    const Constraints constraints = constraintsOf(workload, gpu, granuleBytes);
    Solver solver(constraints, bankBits, std::bit_width(static_cast<Bits>(workload.reach() - 1)));
    std::optional<Columns> columns = solver.solveWithinRows();
    if (!columns)
        columns = solver.solveFreely();
    return termsOf(completed(columns ? *columns : solver.approximate(), bankBits), std::countr_zero(bankBits),
                   unitBytes);
}

} // namespace warplens::fixes
