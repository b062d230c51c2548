#include "core/fixes/Families.h"

#include "core/base/Division.h"
#include "core/fixes/XorSolver.h"
#include "core/hardware/Banks.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace warplens::fixes {
namespace {

constexpr std::size_t kMaxGuessedPitches = 3;
constexpr std::int64_t kMaxRowsPerTurn = 16;

bool isPowerOfTwo(std::int64_t number)
{
    return std::has_single_bit(static_cast<std::uint64_t>(number));
}

} // namespace

Families::Families(const Workload& workload, const Buffer& array, const Gpu& gpu)
    : m_workload(workload),
      m_array(array),
      m_gpu(gpu),
      m_bytes(std::max(array.bytes.value_or(0), workload.reach())),
      m_count((m_bytes + array.elementBytes - 1) / array.elementBytes),
      m_granule(std::lcm(workload.widest(), array.elementBytes) / array.elementBytes),
      m_bankRowBytes(1 << bankLayoutOf(gpu).rowShift),
      m_period(std::lcm(m_bankRowBytes, array.elementBytes) / array.elementBytes),
      m_pitches(likelyPitches())
{
}

bool Families::hasWholeRows() const
{
    return m_array.shape.size() >= 2 && m_array.shape.back() % m_granule == 0;
}

/// A flat array shows its pitch only in the distance between neighbouring lanes.
std::vector<std::int64_t> Families::likelyPitches() const
{
    std::map<std::int64_t, std::int64_t> votes;
    for (const WeightedRequest& each : m_workload.requests()) {
        const Request& request = each.request;
        forEachLane(request.active & request.active >> 1, [&](int lane) {
            const std::int64_t distance = std::abs(request.address[lane + 1] - request.address[lane]);
            const std::int64_t pitch = distance / m_array.elementBytes;
            if (pitch > m_granule && distance % (m_granule * m_array.elementBytes) == 0)
                votes[pitch] += each.weight;
        });
    }
    std::vector<std::int64_t> pitches;
    pitches.reserve(votes.size());
    for (const auto& [pitch, count] : votes)
        pitches.push_back(pitch);
    std::ranges::stable_sort(pitches, std::greater(), [&](std::int64_t pitch) { return votes[pitch]; });
    pitches.resize(std::min(pitches.size(), kMaxGuessedPitches));
    if (hasWholeRows()) {
        std::erase(pitches, m_array.shape.back());
        pitches.insert(pitches.begin(), m_array.shape.back());
    }
    return pitches;
}

std::optional<Unpadding> Families::unpadding() const
{
    if (m_pitches.empty() || (m_array.shape.size() >= 2 && !hasWholeRows()))
        return std::nullopt;
    const std::int64_t pitch = m_pitches.front();
    std::int64_t lastColumn = 0;
    for (const WeightedRequest& each : m_workload.requests()) {
        forEachLane(each.request.active, [&](int lane) {
            const std::int64_t last = (each.request.address[lane] + each.request.width - 1) / m_array.elementBytes;
            lastColumn = std::max(lastColumn, last % pitch);
        });
    }
    const auto used = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(pitch)));
    return lastColumn < used && used < pitch && used % m_granule == 0 ? std::optional(Unpadding{pitch, used})
                                                                      : std::nullopt;
}

std::vector<Layout> Families::rowPaddings() const
{
    std::vector<Layout> layouts;
    RowPadding rule{m_array.shape, std::vector<std::int64_t>(m_array.shape.size())};
    for (std::int64_t padding = m_granule; hasWholeRows() && padding < m_period; padding += m_granule) {
        rule.padding.back() = padding;
        layouts.push_back({rule, m_array.elementBytes});
    }
    return layouts;
}

std::vector<Layout> Families::planePaddings() const
{
    std::vector<Layout> layouts;
    const std::size_t rank = m_array.shape.size();
    RowPadding rule{m_array.shape, std::vector<std::int64_t>(rank)};
    for (std::int64_t padding = 0; rank >= 3 && hasWholeRows() && padding < m_period; padding += m_granule) {
        rule.padding.back() = padding;
        const std::int64_t rowsInPeriod = m_period / std::gcd(m_period, m_array.shape.back() + padding);
        for (std::int64_t rows = 1; rows < std::min(rowsInPeriod, m_array.shape[rank - 2] + 1); ++rows) {
            rule.padding[rank - 2] = rows;
            layouts.push_back({rule, m_array.elementBytes});
        }
    }
    return layouts;
}

std::vector<Layout> Families::periodicPaddings() const
{
    std::vector<std::int64_t> runs = m_pitches;
    for (std::int64_t run = m_granule; run < m_count; run *= 2) {
        if (!std::ranges::contains(runs, run))
            runs.push_back(run);
    }
    std::vector<Layout> layouts;
    for (const std::int64_t run : runs) {
        for (std::int64_t padding = m_granule; padding < m_period && padding <= run; padding += m_granule)
            layouts.push_back({PeriodicPadding{run, padding}, m_array.elementBytes});
    }
    return layouts;
}

std::vector<Layout> Families::elementPaddings() const
{
    std::vector<Layout> layouts;
    const int step = m_workload.widest();
    for (int bytes = step; reachesFields() && bytes <= std::min(m_array.elementBytes, m_bankRowBytes); bytes += step)
        layouts.push_back({ElementPadding{bytes}, m_array.elementBytes});
    return layouts;
}

std::vector<Layout> Families::swaps() const
{
    std::vector<Layout> layouts;
    for (int outer = static_cast<int>(m_array.shape.size()) - 2; outer >= 0 && m_granule == 1; --outer)
        layouts.push_back({SwappedDimensions{m_array.shape, outer}, m_array.elementBytes});
    return layouts;
}

std::vector<Layout> Families::swizzlesIn(int unitBytes) const
{
    const int indexBits = bitsFor(dividedUp(m_bytes, unitBytes));
    const int firstBit = bitsFor(std::lcm(std::max(m_workload.widest(), kWordBytes), unitBytes) / unitBytes);
    const int endBit = bitsFor(std::lcm(m_bankRowBytes, unitBytes) / unitBytes);
    std::vector<Layout> layouts;
    for (int bits = 1; firstBit + bits <= endBit; ++bits) {
        for (int base = endBit - bits; base >= firstBit; --base) {
            for (int shift = bits; base + shift + bits <= indexBits; ++shift)
                layouts.push_back({XorMap{{Swizzle{bits, base, shift}.term()}}, unitBytes});
        }
    }
    return layouts;
}

std::vector<Layout> Families::rowSwizzles(std::int64_t pitch) const
{
    const int columnBits = bitsFor(pitch);
    const int rowBits = bitsFor(dividedUp(m_count, pitch));
    const int endBit = std::min(std::countr_zero(static_cast<std::uint64_t>(pitch)), bitsFor(m_period));
    std::vector<Layout> layouts;
    for (int bits = 1; bits <= endBit; ++bits) {
        for (int base = endBit - bits; base >= bitsFor(m_granule); --base) {
            for (int rowBit = 0; rowBit + bits <= rowBits; ++rowBit) {
                const Swizzle swizzle{bits, base, columnBits + rowBit - base};
                layouts.push_back({XorMap{{swizzle.term()}, pitch}, m_array.elementBytes});
            }
        }
    }
    return layouts;
}

std::vector<Layout> Families::swizzles() const
{
    std::vector<Layout> layouts = swizzlesIn(m_array.elementBytes);
    for (const std::int64_t pitch : m_pitches) {
        if (isPowerOfTwo(pitch))
            continue;
        // In declared rows, a swizzle by row and column reads better than one of the flat index.
        const bool isDeclared = hasWholeRows() && pitch == m_array.shape.back();
        const std::vector<Layout> byRow = rowSwizzles(pitch);
        layouts.insert(isDeclared ? layouts.begin() : layouts.end(), byRow.begin(), byRow.end());
    }
    return layouts;
}

std::vector<Layout> Families::rotations() const
{
    std::vector<Layout> layouts;
    for (const std::int64_t pitch : m_pitches) {
        for (std::int64_t rows = 1; rows <= kMaxRowsPerTurn && rows * pitch < m_count; rows *= 2) {
            for (std::int64_t step = m_granule; step < std::min(pitch, m_period); step += m_granule)
                layouts.push_back({Rotation{pitch, rows, step}, m_array.elementBytes});
        }
    }
    return layouts;
}

std::vector<Layout> Families::xorMaps() const
{
    const int unit = m_array.elementBytes;
    if (!isPowerOfTwo(unit))
        return {};
    return {{solveXorMap(m_workload, m_gpu, unit, std::max(m_workload.widest(), unit)), unit}};
}

std::vector<Layout> Families::fieldSwizzles() const
{
    if (!reachesFields())
        return {};
    const int unit = m_workload.widest();
    std::vector<Layout> layouts = swizzlesIn(unit);
    layouts.push_back({solveXorMap(m_workload, m_gpu, unit, unit), unit});
    return layouts;
}

} // namespace warplens::fixes
