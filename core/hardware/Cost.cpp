#include "core/hardware/Cost.h"

#include "core/base/Division.h"
#include "core/base/Vectorised.h"
#include "core/hardware/Transactions.h"

#include <algorithm>
#include <optional>
#include <utility>

// A request is counted from its schedule. Aligned requests under the common rules take a vectorised short cut to the
// same figures, which builds no schedule.

namespace warplens {
namespace {

constexpr int kCyclesPerPass = 2;
/// The short cut works on offsets of this many bits, and keeps those above for the phase.
constexpr int kSharedOffsetBits = 24;
constexpr int kGlobalOffsetBits = 31;

using Keys = std::array<std::uint32_t, kMaxLanes>;

/// The addresses as offsets of `bits` bits from a well-aligned base; idle lanes copy an active one. It fails if they
/// are too far apart or misaligned.
bool findOffsets(const Request& request, int lanes, int bits, Keys& offsets)
{
    // `costOf` rules this out, but GCC cannot see that and warns of an overrun below.
    if (request.active == 0)
        return false;
    const std::int64_t sample = request.address[lowestLane(request.active)];
    const auto base = static_cast<std::uint64_t>(sample & -256) - (std::uint64_t{1} << (bits - 1));
    const std::int64_t* addresses = request.address.data();
    std::array<std::int64_t, kMaxLanes> filled;
    if (request.active != firstLanes(lanes)) {
        filled = request.address;
        assignLanes(filled.data(), lanes, ~request.active, [&](int) { return sample; });
        addresses = filled.data();
    }
    std::uint64_t allBits = 0;
    forAllLanes(lanes, [&](int lane) {
        allBits |= addresses[lane] - base;
        offsets[lane] = static_cast<std::uint32_t>(addresses[lane] - base);
    });
    return allBits >> bits == 0 && (allBits & (request.width - 1)) == 0;
}

constexpr int kVector = 8;

/// [a][b]: all ones unless lane a of a vector comes before lane b.
constexpr auto kUnlessEarlier = [] {
    std::array<std::array<std::uint32_t, kVector>, kVector> masks{};
    for (int a = 0; a < kVector; ++a)
        for (int b = 0; b <= a; ++b)
            masks[a][b] = UINT32_MAX;
    return masks;
}();

/// For each lane, the least XOR of its key with an earlier lane's. It is at least 2^n exactly if the lane is the first
/// in its aligned run of 2^n. Each instance does one vector of lanes, so that its loops have fixed lengths.
template <int kFirst = 0>
void findNearestEarlier(const Keys& keys, int lanes, Keys& nearest)
{
#pragma GCC unroll 1
    for (int lane = 0; lane < kVector; ++lane) {
        std::uint32_t least = UINT32_MAX;
#pragma GCC unroll 64
        for (int other = 0; other < kFirst; ++other)
            least = std::min(least, keys[kFirst + lane] ^ keys[other]);
#pragma GCC unroll 8
        for (int other = 0; other < kVector - 1; ++other)
            least = std::min(least, (keys[kFirst + lane] ^ keys[kFirst + other]) | kUnlessEarlier[other][lane]);
        nearest[kFirst + lane] = least;
    }
    if constexpr (kFirst + kVector < kMaxLanes)
        if (kFirst + kVector != kLaneGroup || lanes > kLaneGroup)
            findNearestEarlier<kFirst + kVector>(keys, lanes, nearest);
}

void addPhase(Cost& cost, int depth)
{
    cost.transactions += depth;
    cost.conflicts += std::max(depth - 1, 0);
    cost.worst = std::max(cost.worst, depth);
}

/// Returns the number of phases. An aligned wide access meets the same conflicts in each of its words, so the first
/// word decides.
std::optional<int> countPhasesQuickly(const Request& request, const Gpu& gpu, Cost& cost)
{
    Keys keys;
    if (request.space != Space::Shared || gpu.sharedRule == SharedRule::Tesla ||
        !findOffsets(request, gpu.lanes, kSharedOffsetBits, keys))
        return std::nullopt;
    const BankLayout layout = bankLayoutOf(gpu, request.operation);
    const Phases phases = phasesOf(request, gpu);
    const std::uint32_t bankBits = layout.banks - 1;
    forAllLanes(gpu.lanes, [&](int lane) {
        keys[lane] = keys[lane] >> layout.rowShift << 6 | (keys[lane] >> layout.bankShift & bankBits);
    });
    for (std::uint32_t phase = 0; std::cmp_less(phase, phases.count); ++phase)
        assignLanes(keys.data(), gpu.lanes, phases.lanes[phase] & request.active,
                    [&](int lane) { return keys[lane] | (phase + 1) << kSharedOffsetBits; });

    LaneMask separate = request.active;
    if (mergesLanes(request.operation, gpu)) {
        Keys nearest;
        findNearestEarlier(keys, gpu.lanes, nearest);
        separate &= lanesWhere(gpu.lanes, [&](int lane) { return nearest[lane] != 0; });
    }
    for (const LaneMask lanes : phases) {
        std::array<std::uint8_t, kMaxLanes> wanted{};
        int depth = 0;
        forEachLane(lanes & separate, [&](int lane) { depth = std::max<int>(depth, ++wanted[keys[lane] & bankBits]); });
        addPhase(cost, depth);
    }
    return phases.count;
}

WARPLENS_APART int countPhases(const Request& request, const Gpu& gpu, Cost& cost)
{
    const Schedule schedule = scheduleOf(request, gpu);
    for (const Phase& phase : schedule.phases)
        addPhase(cost, static_cast<int>(phase.wavefronts.size()));
    return static_cast<int>(schedule.phases.size());
}

Cost bankedCost(const Request& request, const Gpu& gpu)
{
    Cost cost;
    const std::optional<int> quickly = countPhasesQuickly(request, gpu, cost);
    const int phases = quickly ? *quickly : countPhases(request, gpu, cost);
    const bool isShared = request.space == Space::Shared;
    cost.ideal = isShared && gpu.capability >= 70
                     ? std::min(cost.transactions, dividedUp(laneCount(request.active) * request.width, kLineBytes))
                     : cost.transactions - cost.conflicts;
    // Constant memory delivers at most 8 bytes an instruction.
    cost.cycles = isShared ? std::max(cost.transactions, phases)
                           : kCyclesPerPass * cost.transactions * dividedUp(request.width, 8);
    cost.severity = static_cast<float>(cost.worst);
    cost.excess = cost.worst - 1;
    return cost;
}

bool countSegmentsQuickly(const Request& request, const Gpu& gpu, Cost& cost)
{
    Keys offsets;
    if ((gpu.globalRule != GlobalRule::Sectors && gpu.globalRule != GlobalRule::CacheLines) ||
        !findOffsets(request, gpu.lanes, kGlobalOffsetBits, offsets))
        return false;
    const std::uint32_t segmentBytes = gpu.isAmd() ? gpu.lineBytes : kSectorBytes;
    Keys nearest;
    findNearestEarlier(offsets, gpu.lanes, nearest);
    // Three counts of a byte each take one sum across the lanes.
    std::uint32_t counts = 0;
    forAllLanes(gpu.lanes, [&](int lane) {
        counts += (nearest[lane] >= segmentBytes ? 1 : 0) + (nearest[lane] >= kLineBytes ? 1 << 8 : 0) +
                  (nearest[lane] != 0 ? 1 << 16 : 0);
    });
    cost.transactions = static_cast<int>(counts & 0xFF);
    cost.lines = static_cast<int>(counts >> 8 & 0xFF);
    cost.bytesUsed = static_cast<int>(counts >> 16) * request.width;
    cost.bytesMoved = cost.transactions * static_cast<int>(segmentBytes);
    return true;
}

WARPLENS_APART void countSegments(const Request& request, const Gpu& gpu, Cost& cost)
{
    std::int64_t line = 0;
    std::bitset<kLineBytes> usedInLine;
    for (const Transaction& transaction : transactionsOf(request, gpu)) {
        if (const std::int64_t start = transaction.address & -kLineBytes; cost.lines == 0 || start != line) {
            line = start;
            usedInLine.reset();
            ++cost.lines;
        }
        const std::bitset<kLineBytes> used = transaction.used << (transaction.address - line);
        cost.bytesUsed += static_cast<int>((used & ~usedInLine).count());
        usedInLine |= used;
        cost.bytesMoved += transaction.bytes;
        ++cost.transactions;
    }
}

Cost countTransactions(const Request& request, const Gpu& gpu)
{
    Cost cost;
    if (!countSegmentsQuickly(request, gpu, cost))
        countSegments(request, gpu, cost);
    return cost;
}

WARPLENS_APART int consecutiveTransactions(const Request& request, const Gpu& gpu)
{
    Request consecutive = request;
    for (int lane = 0; lane < gpu.lanes; ++lane)
        consecutive.address[lane] = lane * request.width;
    return vectorised([&] { return countTransactions(consecutive, gpu).transactions; });
}

Cost segmentedCost(const Request& request, const Gpu& gpu)
{
    Cost cost = countTransactions(request, gpu);
    const int asked = bytesAskedBy(request);
    cost.ideal = std::min(cost.transactions,
                          gpu.capability >= 70 ? asked / kSectorBytes : consecutiveTransactions(request, gpu));
    cost.worst = cost.transactions;
    cost.severity = wasteOf(cost.bytesMoved, asked);
    cost.excess = std::max(cost.bytesMoved - asked, 0);
    return cost;
}

} // namespace

Cost costOf(const Request& request, const Gpu& gpu)
{
    if (request.active == 0)
        return {};
    return isBanked(request.space) ? vectorised([&] { return bankedCost(request, gpu); })
                                   : vectorised([&] { return segmentedCost(request, gpu); });
}

int costPeriod(const Gpu& gpu, Space space)
{
    if (space == Space::Constant)
        return 1;
    if (space != Space::Shared)
        return kLineBytes;
    // A shift by whole banks only renames them, unless a bank serves two words of a row at once.
    const BankLayout layout = bankLayoutOf(gpu);
    return 1 << (gpu.sharedRule == SharedRule::Kepler ? layout.rowShift : layout.bankShift);
}

} // namespace warplens
