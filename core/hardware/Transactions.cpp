#include "core/hardware/Transactions.h"

#include "core/base/Division.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr int kHalfWarp = 16;

using Transactions = std::vector<Transaction>;

std::int64_t alignedDown(std::int64_t address, int bytes)
{
    return address & -std::int64_t{bytes};
}

/// The transaction at this place, serving those of the lanes that want bytes in it.
Transaction transactionAt(const Request& request, LaneMask lanes, std::int64_t address, int bytes)
{
    Transaction transaction{.address = address, .bytes = bytes};
    forEachLane(lanes, [&](int lane) {
        const std::int64_t begin = std::max(request.address[lane], address);
        const std::int64_t end = std::min(request.address[lane] + request.width, address + bytes);
        if (begin < end) {
            transaction.lanes |= laneBit(lane);
            transaction.used |= std::bitset<128>(firstLanes(static_cast<int>(end - begin))) << (begin - address);
        }
    });
    return transaction;
}

void addDistinctSegments(Transactions& to, const Request& request, LaneMask lanes, int bytes)
{
    const auto first = std::ssize(to);
    forEachLane(lanes, [&](int lane) {
        const std::int64_t end = request.address[lane] + request.width;
        for (std::int64_t address = alignedDown(request.address[lane], bytes); address < end; address += bytes) {
            const Transaction part = transactionAt(request, laneBit(lane), address, bytes);
            const auto same = std::ranges::find(to.begin() + first, to.end(), address, &Transaction::address);
            if (same == to.end()) {
                to.push_back(part);
            } else {
                same->lanes |= part.lanes;
                same->used |= part.used;
            }
        }
    });
}

/// Compute capability 1.0 and 1.1: lane k must take element k of an aligned segment.
void addStrictHalfWarp(Transactions& to, const Request& request, LaneMask lanes)
{
    const auto startFor = [&](int lane) { return request.address[lane] - lane % kHalfWarp * request.width; };
    const std::int64_t start = startFor(lowestLane(lanes));
    const int total = kHalfWarp * request.width;
    const int bytes = std::min(total, kLineBytes);
    bool coalesces = request.width >= kWordBytes && start == alignedDown(start, bytes);
    forEachLane(lanes, [&](int lane) { coalesces &= startFor(lane) == start; });
    if (coalesces) {
        for (int offset = 0; offset < total; offset += bytes)
            to.push_back(transactionAt(request, lanes, start + offset, bytes));
        return;
    }
    forEachLane(lanes, [&](int lane) {
        to.push_back(
            transactionAt(request, laneBit(lane), alignedDown(request.address[lane], kSectorBytes), kSectorBytes));
    });
}

/// Compute capability 1.2 and 1.3: each segment is halved while only one half is used.
void addShrinkingSegments(Transactions& to, const Request& request, LaneMask lanes)
{
    const std::size_t first = to.size();
    addDistinctSegments(to, request, lanes, std::min(kSectorBytes * request.width, kLineBytes));
    for (Transaction& segment : std::span(to).subspan(first)) {
        while (segment.bytes > kSectorBytes) {
            const int half = segment.bytes / 2;
            const std::bitset<128> upper = segment.used >> half;
            if (upper.any() && upper.count() != segment.used.count())
                break;
            segment.bytes = half;
            if (upper.any()) {
                segment.address += half;
                segment.used = upper;
            }
        }
    }
}

int lanesTogether(const Request& request, const Gpu& gpu)
{
    switch (gpu.globalRule) {
    case GlobalRule::StrictHalfWarps:
    case GlobalRule::ShrinkingSegments: return kHalfWarp;
    case GlobalRule::Fermi:
    case GlobalRule::Kepler: return kLineBytes / std::max(request.width, kWordBytes);
    default: return gpu.lanes;
    }
}

} // namespace

std::vector<Transaction> transactionsOf(const Request& request, const Gpu& gpu)
{
    const bool movesLines = gpu.isAmd() || (gpu.globalRule == GlobalRule::Fermi && isLoad(request.operation));
    const int together = lanesTogether(request, gpu);
    Transactions transactions;
    transactions.reserve(gpu.lanes);
    for (int first = 0; first < gpu.lanes; first += together) {
        const LaneMask lanes = request.active & firstLanes(together) << first;
        if (lanes == 0)
            continue;
        if (gpu.globalRule == GlobalRule::StrictHalfWarps)
            addStrictHalfWarp(transactions, request, lanes);
        else if (gpu.globalRule == GlobalRule::ShrinkingSegments)
            addShrinkingSegments(transactions, request, lanes);
        else
            addDistinctSegments(transactions, request, lanes, movesLines ? gpu.lineBytes : kSectorBytes);
    }
    std::ranges::sort(transactions, {}, [](const Transaction& one) { return std::pair(one.address, one.lanes); });
    return transactions;
}

int bytesAskedBy(const Request& request)
{
    return std::max(roundedUp(laneCount(request.active) * request.width, kSectorBytes), kSectorBytes);
}

float wasteOf(int bytesMoved, int bytesAsked)
{
    return std::max(1.F, static_cast<float>(bytesMoved) / static_cast<float>(bytesAsked));
}

} // namespace warplens
