#include "core/hardware/Schedule.h"

#include "core/hardware/Transactions.h"

#include <algorithm>

namespace warplens {
namespace {

/// What lanes want from one bank. Those with the same key can be served at once.
struct Demand {
    std::int64_t key = 0;
    BankCell cell;
};

using Queues = std::array<std::vector<Demand>, kMaxLanes>;

std::int64_t wordAt(std::int64_t address)
{
    return address & -std::int64_t{kWordBytes};
}

void enqueue(Queues& queues, int bank, std::int64_t key, std::int64_t address, int lane)
{
    std::vector<Demand>& queue = queues[bank];
    if (const auto same = std::ranges::find(queue, key, &Demand::key); same != queue.end())
        same->cell.lanes |= laneBit(lane);
    else
        queue.push_back({key, {bank, address, laneBit(lane)}});
}

/// Each wavefront takes the next demand of every bank.
std::vector<Wavefront> serveInTurn(const Queues& queues)
{
    std::vector<Wavefront> wavefronts;
    for (const std::vector<Demand>& queue : queues) {
        wavefronts.resize(std::max(wavefronts.size(), queue.size()));
        for (std::size_t turn = 0; turn < queue.size(); ++turn)
            wavefronts[turn].cells.push_back(queue[turn].cell);
    }
    return wavefronts;
}

/// Compute capability 1.x broadcasts one word a step; each other bank serves one lane.
std::vector<Wavefront> serveOneBroadcastAStep(const Request& request, LaneMask waiting, int offset,
                                              const BankLayout& layout)
{
    std::vector<Wavefront> steps;
    while (waiting != 0) {
        std::vector<BankCell>& cells = steps.emplace_back().cells;
        forEachLane(waiting, [&](int lane) {
            const std::int64_t word = wordAt(request.address[lane] + offset);
            const int bank = layout.bankOf(word);
            if (!cells.empty() && cells.front().address == word)
                cells.front().lanes |= laneBit(lane);
            else if (!std::ranges::contains(cells, bank, &BankCell::bank))
                cells.push_back({bank, word, laneBit(lane)});
            else
                return;
            waiting &= ~laneBit(lane);
        });
    }
    return steps;
}

std::vector<Wavefront> serve(const Request& request, const Gpu& gpu, const Phase& phase)
{
    const BankLayout layout = bankLayoutOf(gpu, request.operation);
    const LaneMask lanes = phase.lanes & request.active;
    const bool isTesla = gpu.sharedRule == SharedRule::Tesla;
    const int offset = phase.word * kWordBytes;
    if (request.space == Space::Shared && isTesla && isLoad(request.operation))
        return serveOneBroadcastAStep(request, lanes, offset, layout);

    const bool merges = mergesLanes(request.operation, gpu);
    Queues queues;
    forEachLane(lanes, [&](int lane) {
        const std::int64_t address = request.address[lane] + offset;
        if (request.space == Space::Constant)
            return enqueue(queues, 0, address, address, lane);
        if (isTesla)
            return enqueue(queues, layout.bankOf(address), merges ? address : lane, wordAt(address), lane);
        for (std::int64_t word = wordAt(address); word < address + request.width; word += kWordBytes)
            enqueue(queues, layout.bankOf(word), merges ? layout.rowOf(word) : lane, word, lane);
    });
    return serveInTurn(queues);
}

void colourLanes(const Phase& phase, std::array<float, kMaxLanes>& severity)
{
    std::array<int, kMaxLanes> depthOfBank{};
    for (int turn = 0; turn < std::ssize(phase.wavefronts); ++turn)
        for (const BankCell& cell : phase.wavefronts[turn].cells)
            depthOfBank[cell.bank] = turn + 1;
    for (const Wavefront& wavefront : phase.wavefronts)
        for (const BankCell& cell : wavefront.cells)
            forEachLane(cell.lanes, [&](int lane) {
                severity[lane] = std::max(severity[lane], static_cast<float>(depthOfBank[cell.bank]));
            });
}

} // namespace

Schedule scheduleOf(const Request& request, const Gpu& gpu)
{
    Schedule schedule{.layout = bankLayoutOf(gpu, request.operation)};
    if (!isBanked(request.space)) {
        schedule.transactions = transactionsOf(request, gpu);
        int bytesMoved = 0;
        for (const Transaction& transaction : schedule.transactions)
            bytesMoved += transaction.bytes;
        forEachLane(request.active,
                    [&](int lane) { schedule.severity[lane] = wasteOf(bytesMoved, bytesAskedBy(request)); });
        return schedule;
    }

    const bool goesByWords = gpu.sharedRule == SharedRule::Tesla && request.space == Space::Shared;
    for (int word = 0; word < (goesByWords ? std::max(request.width / kWordBytes, 1) : 1); ++word) {
        for (const LaneMask lanes : phasesOf(request, gpu)) {
            Phase& phase = schedule.phases.emplace_back(Phase{.lanes = lanes, .word = word});
            phase.wavefronts = serve(request, gpu, phase);
            colourLanes(phase, schedule.severity);
        }
    }
    return schedule;
}

} // namespace warplens
