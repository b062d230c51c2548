#include "core/analysis/Totals.h"

#include <algorithm>

namespace warplens {
namespace {

/// A sum that would overflow sticks at the greatest value, for `analyze` to refuse.
void addTimes(std::int64_t& sum, std::int64_t value, std::int64_t times)
{
    sum = value != 0 && times > (INT64_MAX - sum) / value ? INT64_MAX : sum + value * times;
}

} // namespace

void Counts::add(const Cost& cost)
{
    ++requests;
    transactions += cost.transactions;
    ideal += cost.ideal;
    conflicts += cost.conflicts;
    cycles += cost.cycles;
    lines += cost.lines;
    bytesUsed += cost.bytesUsed;
    bytesMoved += cost.bytesMoved;
    worst = std::max(worst, cost.worst);
    if (rankOf(cost) > rankOf(*this))
        std::tie(excess, severity) = rankOf(cost);
}

void Counts::add(const Counts& other, std::int64_t times)
{
    for (const auto sum : kSums)
        addTimes(this->*sum, other.*sum, times);
    worst = std::max(worst, other.worst);
    if (rankOf(other) > rankOf(*this))
        std::tie(excess, severity) = rankOf(other);
}

Row& PlaceTotals::rowFor(int buffer)
{
    const auto found = std::ranges::find(rows, buffer, &Row::buffer);
    return found != rows.end() ? *found : rows.emplace_back(Row{buffer});
}

Totals::Totals(const Kernel& kernel, const Places& places)
    : grid(kernel.launch.grid),
      places(places.sites.size()),
      divergence(kernel.program.conditions.size()),
      extents(kernel.program.buffers.size())
{
}

void Totals::add(const Totals& other, std::int64_t times)
{
    for (std::size_t place = 0; place < places.size(); ++place) {
        places[place].isDataDependent |= other.places[place].isDataDependent;
        for (const Row& added : other.places[place].rows) {
            Row& row = places[place].rowFor(added.buffer);
            if (added.counts.requests != 0 && row.takesWorst(rankOf(added.counts), added.worstBlock))
                row.worstAt = added.worstAt;
            row.counts.add(added.counts, times);
        }
    }
    for (std::size_t condition = 0; condition < divergence.size(); ++condition) {
        addTimes(divergence[condition].evaluations, other.divergence[condition].evaluations, times);
        addTimes(divergence[condition].splits, other.divergence[condition].splits, times);
        divergence[condition].isDataDependent |= other.divergence[condition].isDataDependent;
    }
    for (std::size_t buffer = 0; buffer < extents.size(); ++buffer)
        widen(extents[buffer], other.extents[buffer]);
    for (const auto& [key, incident] : other.incidents)
        note(key, incident);
}

void Totals::note(const IncidentKey& key, const Incident& incident)
{
    Incident& first = incidents.try_emplace(key, incident).first->second;
    if (grid.flatten(incident.at.block) < grid.flatten(first.at.block))
        first = incident;
}

} // namespace warplens
