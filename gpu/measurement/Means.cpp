#include "gpu/measurement/Means.h"

namespace warplens::measuring {

std::optional<double> meanCost(const Analysis& analysis, std::span<const std::optional<Reading>> readings, Space space)
{
    double sum = 0;
    double requests = 0;
    for (std::size_t index = 0; index < analysis.accesses.size(); ++index) {
        const Access& access = analysis.accesses[index];
        if (access.space != space || !access.hasCounts() || access.counts.requests == 0)
            continue;
        if (index >= readings.size() || !readings[index])
            return std::nullopt;
        const auto weight = static_cast<double>(access.counts.requests);
        sum += weight * (space == Space::Global ? readings[index]->throughput().picoseconds : readings[index]->cycles);
        requests += weight;
    }
    return requests > 0 ? std::optional(sum / requests) : std::nullopt;
}

} // namespace warplens::measuring
