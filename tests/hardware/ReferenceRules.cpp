#include "tests/hardware/ReferenceRules.h"

#include <algorithm>
#include <map>
#include <set>

namespace warplens::test {
namespace {

using Lanes = std::vector<int>;

template <typename GroupOf>
std::map<int, Lanes> activeLanesBy(const Request& request, GroupOf groupOf)
{
    std::map<int, Lanes> groups;
    for (int lane = 0; lane < kMaxLanes; ++lane)
        if (hasLane(request.active, lane))
            groups[groupOf(lane)].push_back(lane);
    return groups;
}

bool pairsUp(const Request& request, int k)
{
    for (int lane = 0; lane < 32; ++lane)
        if (hasLane(request.active, lane) && hasLane(request.active, lane ^ k) &&
            request.address[lane] != request.address[lane ^ k])
            return false;
    return true;
}

int phaseOf(const Request& request, const Gpu& gpu, int lane)
{
    const int words = std::max(request.width / 4, 1);
    const bool isRead = request.operation == Operation::Load;
    const int quad = lane % 32 / 4;
    if (isMatrix(request.operation))
        return lane / 8;
    if (gpu.capability >= 50 && isRead && words > 1 && (pairsUp(request, 1) || pairsUp(request, 2)))
        return lane / (64 / words);
    if (gpu.id.ends_with("8byte"))
        return lane / (64 / words);
    if (gpu.id == "gfx950" && isRead)
        return words == 4 ? std::array{0, 1, 1, 0, 1, 0, 0, 1}[quad] + lane / 32 * 2 : lane / (64 / words);
    if (gpu.isAmd() && gpu.id != "gfx1201" && isRead && words == 4)
        return std::array{0, 1, 2, 3, 1, 0, 3, 2}[quad] + lane / 32 * 4;
    return lane / (32 / words);
}

int stepsOfOldLoad(const Request& request, Lanes waiting, int offset)
{
    int steps = 0;
    for (; !waiting.empty(); ++steps) {
        const auto wordOf = [&](int lane) { return (request.address[lane] + offset) / 4; };
        const std::int64_t broadcast = wordOf(waiting.front());
        std::set<std::int64_t> busyBanks{broadcast % 16};
        Lanes left;
        for (const int lane : waiting)
            if (wordOf(lane) != broadcast && !busyBanks.insert(wordOf(lane) % 16).second)
                left.push_back(lane);
        waiting = left;
    }
    return steps;
}

int deepestBank(const std::map<std::int64_t, std::set<std::int64_t>>& wanted)
{
    std::size_t depth = 0;
    for (const auto& [bank, items] : wanted)
        depth = std::max(depth, items.size());
    return static_cast<int>(depth);
}

std::vector<int> oldDepths(const Request& request)
{
    std::vector<int> depths;
    for (int offset = 0; offset < request.width; offset += 4) {
        for (const auto& [half, lanes] : activeLanesBy(request, [](int lane) { return lane / 16; })) {
            std::map<std::int64_t, std::set<std::int64_t>> wanted;
            for (const int lane : lanes)
                wanted[(request.address[lane] + offset) / 4 % 16].insert(
                    isAtomic(request.operation) ? lane : request.address[lane]);
            depths.push_back(isLoad(request.operation) ? stepsOfOldLoad(request, lanes, offset) : deepestBank(wanted));
        }
    }
    return depths;
}

void addStrictHalfWarp(std::vector<int>& sizes, const Request& request, const Lanes& lanes)
{
    std::set<std::int64_t> starts;
    for (const int lane : lanes)
        starts.insert(request.address[lane] - lane % 16 * request.width);
    const int segment = request.width == 4 ? 64 : 128;
    if (request.width >= 4 && starts.size() == 1 && *starts.begin() % segment == 0)
        sizes.insert(sizes.end(), request.width == 16 ? 2 : 1, segment);
    else
        sizes.insert(sizes.end(), lanes.size(), 32);
}

void addShrinkingSegments(std::vector<int>& sizes, const Request& request, Lanes waiting)
{
    while (!waiting.empty()) {
        int size = request.width == 1 ? 32 : request.width == 2 ? 64 : 128;
        const std::int64_t segment = request.address[waiting.front()] / size;
        std::set<std::int64_t> served;
        std::erase_if(waiting, [&](int lane) {
            return request.address[lane] / size == segment && (served.insert(request.address[lane]), true);
        });
        while (size > 32 && *served.begin() / (size / 2) == *served.rbegin() / (size / 2))
            size /= 2;
        sizes.push_back(size);
    }
}

} // namespace

std::vector<int> referenceDepths(const Request& request, const Gpu& gpu)
{
    if (gpu.family == "Tesla")
        return oldDepths(request);
    const bool countsLanes =
        isAtomic(request.operation) && (request.operation != Operation::AtomicIncrement || gpu.capability < 80);
    const int banks = gpu.id == "gfx950" && isLoad(request.operation) ? 64 : 32;
    std::vector<int> depths;
    for (const auto& [phase, lanes] : activeLanesBy(request, [&](int lane) { return phaseOf(request, gpu, lane); })) {
        std::map<std::int64_t, std::set<std::int64_t>> wanted;
        for (const int lane : lanes) {
            for (int byte = 0; byte < request.width; ++byte) {
                const std::int64_t word = (request.address[lane] + byte) / 4;
                wanted[(gpu.id.ends_with("8byte") ? word / 2 : word) % banks].insert(countsLanes ? lane
                                                                                     : gpu.family.starts_with("Kepler")
                                                                                         ? word / 64
                                                                                         : word);
            }
        }
        depths.push_back(deepestBank(wanted));
    }
    return depths;
}

std::vector<int> referenceTransactions(const Request& request, const Gpu& gpu)
{
    const int generation = gpu.capability / 10;
    const int together = generation == 1                      ? 16
                         : generation == 2 || generation == 3 ? 32 / std::max(request.width / 4, 1)
                                                              : 64;
    const bool movesLines = gpu.isAmd() || (generation == 2 && isLoad(request.operation));
    const int size = gpu.id == "gfx90a" ? 64 : movesLines ? 128 : 32;
    std::vector<int> sizes;
    for (const auto& [group, lanes] : activeLanesBy(request, [&](int lane) { return lane / together; })) {
        std::set<std::int64_t> segments;
        for (const int lane : lanes)
            segments.insert(request.address[lane] / size);
        if (generation != 1)
            sizes.insert(sizes.end(), segments.size(), size);
        else if (gpu.capability < 12)
            addStrictHalfWarp(sizes, request, lanes);
        else
            addShrinkingSegments(sizes, request, lanes);
    }
    return sizes;
}

} // namespace warplens::test
