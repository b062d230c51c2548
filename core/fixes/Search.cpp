#include "core/fixes/Search.h"

#include "core/fixes/Families.h"
#include "core/hardware/Cost.h"

#include <algorithm>
#include <limits>
#include <tuple>

namespace warplens::fixes {
namespace {

constexpr std::int64_t kUnbounded = std::numeric_limits<std::int64_t>::max();
constexpr std::size_t kScreeningRequests = 48;
constexpr std::size_t kFinalists = 4;
/// A layout may double an array, or add this much to a small one.
constexpr std::int64_t kModestBytes = 8192;

/// Counts the conflicts of a set of requests under one layout after another.
class Scorer {
public:
    Scorer(const Workload& workload, const Gpu& gpu, std::size_t most) : m_gpu(gpu)
    {
        for (const WeightedRequest& each : workload.requests())
            m_requests.push_back(&each);
        // A shuffle, since a regular sample could fall in step with the loops that made the requests.
        std::ranges::sort(m_requests, {}, [&](const auto* each) { return mixed(each - workload.requests().data()); });
        m_requests.resize(std::min(most, m_requests.size()));
    }

    /// Stops as soon as the count reaches `bound`.
    std::int64_t conflicts(const Layout& layout, std::int64_t bound = kUnbounded)
    {
        std::int64_t sum = 0;
        for (auto each = m_requests.begin(); each != m_requests.end(); ++each) {
            sum += costOf((*each)->under(layout), m_gpu).conflicts * (*each)->weight;
            if (sum >= bound) {
                // What sank this layout will most likely sink the next.
                std::rotate(m_requests.begin(), each, each + 1);
                break;
            }
        }
        return sum;
    }

private:
    const Gpu& m_gpu;
    std::vector<const WeightedRequest*> m_requests;
};

/// A layout that removes less than a tenth of the conflicts most likely fits only the data at hand.
std::int64_t worthwhile(std::int64_t conflicts)
{
    return conflicts - conflicts / 10;
}

auto rankOf(const Candidate& candidate)
{
    return std::tuple(candidate.conflicts, candidate.extraBytes, complexityOf(candidate.layout));
}

class Search {
public:
    Search(const Workload& workload, const Buffer& array, const Gpu& gpu, std::int64_t room,
           const std::stop_token& stop)
        : m_workload(workload),
          m_array(array),
          m_gpu(gpu),
          m_stop(stop),
          m_families(workload, array, gpu),
          m_all(workload, gpu, workload.requests().size()),
          m_screen(workload, gpu, kScreeningRequests),
          m_room(std::min(room, std::max(m_families.bytes(), kModestBytes))),
          m_toBeat(worthwhile(m_all.conflicts({XorMap{}})))
    {
    }

    std::vector<Candidate> run()
    {
        searchPaddings();
        searchPermutations();
        searchWithoutPadding();
        std::ranges::stable_sort(m_offered, {}, rankOf);
        return m_offered;
    }

private:
    void searchPaddings()
    {
        const std::vector<Layout> rows = m_families.rowPaddings();
        std::int64_t toBeat = offerBest(rows, m_toBeat);
        // The least padding is what people try first, so it is shown even where more does better.
        if (!rows.empty() && m_all.conflicts(rows.front()) > toBeat)
            offerBest({rows.front()}, m_toBeat);
        toBeat = offerBest(m_families.planePaddings(), toBeat);
        toBeat = offerBest(m_families.elementPaddings(), toBeat);
        offerBest(m_families.periodicPaddings(), toBeat);
    }

    void searchPermutations()
    {
        offerBest(m_families.swizzles(), m_toBeat);
        offerBest(m_families.swaps(), std::min(m_toBeat, bestWithoutMemory() + 1));
        for (const auto family : {&Families::rotations, &Families::xorMaps, &Families::fieldSwizzles}) {
            if (isWorthGoingOn())
                offerBest((m_families.*family)(), bestWithoutMemory());
        }
    }

    /// Padding that did not help also stands in the way of a swizzle, which needs rows of a power of two.
    void searchWithoutPadding()
    {
        const std::optional<Unpadding> unpadding = isWorthGoingOn() ? m_families.unpadding() : std::nullopt;
        if (!unpadding)
            return;
        const Layout unpadded{XorMap{}, m_array.elementBytes, unpadding};
        const Workload workload = m_workload.under(unpadded);
        const Buffer array = withoutPadding(m_array, unpadded);
        Search inner(workload, array, m_gpu, 0, m_stop);
        inner.offerBest(inner.m_families.swizzles(), inner.m_toBeat);
        inner.offerBest(inner.m_families.xorMaps(), inner.bestWithoutMemory());
        Layout best = inner.m_offered.empty() ? unpadded : inner.m_offered.back().layout;
        best.unpadding = unpadding;
        offerBest({best}, bestWithoutMemory());
    }

    bool isWorthGoingOn() const { return bestWithoutMemory() > 0 && !m_stop.stop_requested(); }

    std::int64_t bestWithoutMemory() const
    {
        std::int64_t best = m_toBeat;
        for (const Candidate& candidate : m_offered)
            best = candidate.extraBytes <= 0 ? std::min(best, candidate.conflicts) : best;
        return best;
    }

    /// Offers the best of a family if it has fewer conflicts than `toBeat`, and returns the lesser of the two.
    std::int64_t offerBest(const std::vector<Layout>& family, std::int64_t toBeat)
    {
        if (toBeat == 0 || m_stop.stop_requested())
            return toBeat;
        const std::vector<Candidate> candidates = smallestFirst(family);
        const Candidate* best = nullptr;
        for (const Candidate* candidate : finalists(candidates)) {
            if (const std::int64_t conflicts = m_all.conflicts(candidate->layout, toBeat); conflicts < toBeat) {
                best = candidate;
                toBeat = conflicts;
            }
        }
        if (best != nullptr)
            m_offered.push_back({best->layout, toBeat, best->extraBytes});
        return toBeat;
    }

    std::vector<Candidate> smallestFirst(const std::vector<Layout>& family) const
    {
        std::vector<Candidate> candidates;
        for (const Layout& layout : family) {
            const std::int64_t extraBytes = layout.sizeFor(m_families.bytes()) - m_families.bytes();
            if (extraBytes <= m_room)
                candidates.push_back({layout, 0, extraBytes});
        }
        std::ranges::stable_sort(candidates, {}, &Candidate::extraBytes);
        return candidates;
    }

    /// The first candidate with no conflict at all, or else the few that do best on a sample of the requests.
    std::vector<const Candidate*> finalists(const std::vector<Candidate>& candidates)
    {
        for (const Candidate& candidate : candidates) {
            if (m_all.conflicts(candidate.layout, 1) == 0)
                return {&candidate};
        }
        std::vector<std::pair<std::int64_t, const Candidate*>> leaders;
        for (const Candidate& candidate : candidates) {
            const std::int64_t bound = leaders.size() < kFinalists ? kUnbounded : leaders.back().first;
            leaders.emplace_back(m_screen.conflicts(candidate.layout, bound), &candidate);
            std::ranges::sort(leaders);
            leaders.resize(std::min(leaders.size(), kFinalists));
        }
        std::vector<const Candidate*> chosen;
        chosen.reserve(leaders.size());
        for (const auto& [conflicts, candidate] : leaders)
            chosen.push_back(candidate);
        std::ranges::sort(chosen);
        return chosen;
    }

    const Workload& m_workload;
    const Buffer& m_array;
    const Gpu& m_gpu;
    const std::stop_token& m_stop;
    Families m_families;
    Scorer m_all;
    Scorer m_screen;
    std::int64_t m_room;
    std::int64_t m_toBeat;
    std::vector<Candidate> m_offered;
};

} // namespace

std::vector<Candidate> searchLayouts(const Workload& workload, const Buffer& array, const Gpu& gpu, std::int64_t room,
                                     const std::stop_token& stop)
{
    return Search(workload, array, gpu, room, stop).run();
}

Buffer withoutPadding(Buffer array, const Layout& layout)
{
    if (layout.unpadding && array.bytes)
        array.bytes = layout.unpaddedSize(*array.bytes);
    if (layout.unpadding && !array.shape.empty())
        array.shape.back() =
            array.shape.size() > 1 ? layout.unpadding->used : array.bytes.value_or(0) / array.elementBytes;
    return array;
}

int complexityOf(const Layout& layout)
{
    const auto* map = layout.as<XorMap>();
    return static_cast<int>(layout.rule.index() + (map != nullptr && map->terms.size() > 1 ? map->terms.size() : 0));
}

} // namespace warplens::fixes
