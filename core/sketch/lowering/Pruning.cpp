#include "core/sketch/lowering/Pruning.h"

#include <algorithm>
#include <utility>

namespace warplens::sketch {
namespace {

bool refersToAllInOrder(const std::vector<int*>& references, std::size_t count)
{
    int next = 0;
    for (const int* reference : references) {
        if (*reference > next)
            return false;
        next = std::max(next, *reference + 1);
    }
    return std::cmp_equal(next, count);
}

/// Keeps the entries that something refers to, in the order of those references, and renumbers them.
template <typename Entry>
void keepReferenced(std::vector<Entry>& entries, const std::vector<int*>& references)
{
    if (refersToAllInOrder(references, entries.size()))
        return;
    std::vector<int> renumbered(entries.size(), kNone);
    std::vector<Entry> kept;
    kept.reserve(entries.size());
    for (int* reference : references) {
        if (renumbered[*reference] == kNone) {
            renumbered[*reference] = static_cast<int>(kept.size());
            kept.push_back(std::move(entries[*reference]));
        }
        *reference = renumbered[*reference];
    }
    entries = std::move(kept);
}

} // namespace

void pruneUnused(Program& program)
{
    std::vector<int*> transfers;
    std::vector<int*> conditions;
    for (Instruction& instruction : program.code) {
        if (instruction.op == Op::Access)
            transfers.push_back(&instruction.target);
        if (instruction.condition != kNone)
            conditions.push_back(&instruction.condition);
    }
    keepReferenced(program.transfers, transfers);
    keepReferenced(program.conditions, conditions);

    std::vector<int*> sites;
    for (Transfer& transfer : program.transfers) {
        if (transfer.site != kNone)
            sites.push_back(&transfer.site);
    }
    keepReferenced(program.sites, sites);

    std::vector<bool> isAccessed(program.buffers.size());
    for (const Site& site : program.sites) {
        if (site.buffer != kNone)
            isAccessed[site.buffer] = true;
    }
    for (std::size_t buffer = 0; buffer < isAccessed.size(); ++buffer) {
        const bool isUndeclared = program.buffers[buffer].space == Space::Shared && !program.buffers[buffer].bytes;
        if (!isAccessed[buffer] && (program.buffers[buffer].space != Space::Shared || isUndeclared))
            program.buffers[buffer].assumptions.clear();
    }
}

} // namespace warplens::sketch
