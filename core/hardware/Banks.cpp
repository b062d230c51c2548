#include "core/hardware/Banks.h"

#include <algorithm>
#include <initializer_list>

namespace warplens {
namespace {

constexpr int kBytesPerWavefront = 128;
constexpr int kMatrixRows = 8;

Phases consecutivePhases(int lanesEach, int lanesInAll)
{
    Phases phases;
    for (int first = 0; first < lanesInAll; first += lanesEach)
        phases.lanes[phases.count++] = firstLanes(std::min(lanesEach, lanesInAll)) << first;
    return phases;
}

/// The sets are those of the first 32 lanes, and repeat in the next 32.
Phases scatteredPhases(std::initializer_list<LaneMask> sets, int lanesInAll)
{
    Phases phases;
    for (int first = 0; first < lanesInAll; first += 32)
        for (const LaneMask set : sets)
            phases.lanes[phases.count++] = set << first;
    return phases;
}

bool neighboursPairUp(const Request& request)
{
    const auto pairsAt = [&](int distance) {
        bool pairs = true;
        forEachLane(request.active, [&](int lane) {
            const int partner = lane ^ distance;
            pairs &= !hasLane(request.active, partner) || request.address[partner] == request.address[lane];
        });
        return pairs;
    };
    return pairsAt(1) || pairsAt(2);
}

} // namespace

BankLayout bankLayoutOf(const Gpu& gpu, Operation operation)
{
    switch (gpu.sharedRule) {
    case SharedRule::Tesla: return {.banks = 16, .rowShift = 6};
    case SharedRule::Kepler: return {.rowShift = 8};
    case SharedRule::KeplerWide: return {.bankShift = 3, .rowShift = 8};
    case SharedRule::Cdna4: return isLoad(operation) ? BankLayout{.banks = 64, .rowShift = 8} : BankLayout{};
    default: return {};
    }
}

Phases phasesOf(const Request& request, const Gpu& gpu)
{
    if (gpu.sharedRule == SharedRule::Tesla)
        return consecutivePhases(16, gpu.lanes);
    if (request.space == Space::Constant)
        return consecutivePhases(gpu.lanes, gpu.lanes);
    if (isMatrix(request.operation))
        return consecutivePhases(kMatrixRows, kMaxLanes - std::countl_zero(request.active));

    const int lanes = kBytesPerWavefront / std::max(request.width, kWordBytes);
    const bool isWideLoad = isLoad(request.operation) && request.width > kWordBytes;
    const bool isWidestLoad = isWideLoad && request.width == 16;
    switch (gpu.sharedRule) {
    case SharedRule::Maxwell:
        // A load whose neighbouring lanes share addresses returns half the data, so twice the lanes fit.
        if (isWideLoad && neighboursPairUp(request)) {
            Phases phases = consecutivePhases(2 * lanes, gpu.lanes);
            phases.arePaired = true;
            return phases;
        }
        break;
    case SharedRule::KeplerWide: return consecutivePhases(2 * lanes, gpu.lanes);
    case SharedRule::Cdna:
    case SharedRule::Rdna3:
        if (isWidestLoad)
            return scatteredPhases({0x00F0000F, 0x000F00F0, 0xF0000F00, 0x0F00F000}, gpu.lanes);
        break;
    case SharedRule::Cdna4:
        if (isWidestLoad)
            return scatteredPhases({0x0FF0F00F, 0xF00F0FF0}, gpu.lanes);
        if (isLoad(request.operation))
            return consecutivePhases(2 * lanes, gpu.lanes);
        break;
    default: break;
    }
    return consecutivePhases(lanes, gpu.lanes);
}

bool mergesLanes(Operation operation, const Gpu& gpu)
{
    return !isAtomic(operation) || (operation == Operation::AtomicIncrement && gpu.capability >= 80);
}

} // namespace warplens
