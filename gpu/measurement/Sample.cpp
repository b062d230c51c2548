#include "gpu/measurement/Sample.h"

#include "core/analysis/Inspection.h"
#include "gpu/measurement/Hash.h"

#include <algorithm>
#include <map>

namespace warplens::measuring {
namespace {

constexpr std::int64_t kMaxBlocks = 16;
/// No further block is run after this many requests.
constexpr std::int64_t kEnoughRequests = 100'000;
constexpr std::size_t kMaxSharedPatterns = 256;
/// A global pattern takes some hundred times longer to time than a shared one.
constexpr std::size_t kMaxGlobalPatterns = 16;

/// Counts patterns in bounded memory. It keeps those with the lowest hashes, which is a draw that does not depend on
/// the order in which they come.
class Tally {
public:
    Tally(const Program& program, const Access& access)
        : m_patternOf(program, access), m_limit(access.space == Space::Global ? kMaxGlobalPatterns : kMaxSharedPatterns)
    {
    }

    void add(const Request& request)
    {
        const std::optional<Pattern> pattern = m_patternOf(request);
        if (!pattern)
            return;
        Hash hash;
        for (const std::int32_t offset : pattern->offsets)
            hash.add(offset);
        ++m_counts[{hash.value(), *pattern}];
        if (m_counts.size() > m_limit)
            m_counts.erase(std::prev(m_counts.end()));
    }

    bool isEmpty() const { return m_counts.empty(); }

    Sample sample() const
    {
        Sample sample;
        for (const auto& [key, requests] : m_counts)
            sample.entries.push_back({key.second, requests});
        return sample;
    }

private:
    PatternMaker m_patternOf;
    std::size_t m_limit;
    std::map<std::pair<std::uint64_t, Pattern>, std::int64_t> m_counts;
};

/// One block from each equal stretch of the grid. Its place in the stretch varies, or a 2-D grid could give only blocks
/// at its edge.
std::vector<Dim3> spreadBlocks(Dim3 grid)
{
    const std::int64_t count = std::min(grid.count(), kMaxBlocks);
    const std::int64_t stretch = grid.count() / count;
    std::vector<Dim3> blocks;
    for (std::int64_t i = 0; i < count; ++i) {
        Hash place;
        place.add(i);
        blocks.push_back(grid.indexAt(i * stretch + static_cast<std::int64_t>(place.value() % stretch)));
    }
    return blocks;
}

} // namespace

std::int64_t Sample::requests() const
{
    std::int64_t requests = 0;
    for (const Entry& entry : entries)
        requests += entry.requests;
    return requests;
}

Expected<std::vector<Sample>> sampleAccesses(const Kernel& kernel, std::span<const Access> accesses,
                                             const std::stop_token& stop)
{
    std::vector<Tally> tallies;
    for (const Access& access : accesses)
        tallies.emplace_back(kernel.program, access);

    std::int64_t seen = 0;
    std::vector<bool> wanted(accesses.size(), true);
    const auto count = [&](int access, int, const Request& request) {
        ++seen;
        if (wanted[access] && accesses[access].hasCounts())
            tallies[access].add(request);
    };
    for (const Dim3 block : spreadBlocks(kernel.launch.grid)) {
        if (const auto ran = forEachRequest(kernel, accesses, block, count, stop); !ran)
            return std::unexpected(ran.error());
        if (seen >= kEnoughRequests)
            break;
    }

    // An access that only other blocks make is taken from the block that has its worst request.
    const auto isMissed = [&](std::size_t i) {
        const Access& access = accesses[i];
        return tallies[i].isEmpty() && access.hasCounts() && access.counts.requests > 0 && access.space != Space::Local;
    };
    std::vector<Dim3> tried;
    for (std::size_t i = 0; i < accesses.size(); ++i) {
        const Dim3 block = accesses[i].worstAt.block;
        if (!isMissed(i) || std::ranges::contains(tried, block))
            continue;
        tried.push_back(block);
        for (std::size_t other = 0; other < accesses.size(); ++other)
            wanted[other] = isMissed(other) && accesses[other].worstAt.block == block;
        if (const auto ran = forEachRequest(kernel, accesses, block, count, stop); !ran)
            return std::unexpected(ran.error());
    }

    std::vector<Sample> samples;
    std::ranges::transform(tallies, std::back_inserter(samples), &Tally::sample);
    return samples;
}

Sample sampleOf(const Program& program, const Access& access, const Request& request)
{
    Tally tally(program, access);
    tally.add(request);
    return tally.sample();
}

} // namespace warplens::measuring
