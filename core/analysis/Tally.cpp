#include "core/analysis/Tally.h"

#include "core/analysis/RaceDetector.h"
#include "core/base/Vectorised.h"

#include <algorithm>

namespace warplens {

Tally::Tally(const Kernel& kernel, const Places& places, RaceDetector* races)
    : m_kernel(kernel), m_places(places), m_races(races), m_memos(places.sites.size()), m_steps(places.sites.size())
{
    for (const Space space : {Space::Shared, Space::Global, Space::Constant, Space::Local})
        m_costPeriods[static_cast<std::size_t>(space)] = costPeriod(*kernel.launch.gpu, space);
}

void Tally::startBlock(Dim3 block, Totals& totals)
{
    m_block = block;
    m_totals = &totals;
    ++m_blockNumber;
    if (m_races != nullptr)
        m_races->startBlock();
}

void Tally::onRequest(const RequestEvent& event)
{
    const int place = m_places.ofSite[event.transfer.site];
    Memo& memo = m_memos[place];
    const std::int64_t shift = recall(memo, event.request);
    const Moment at{m_block, event.warp, takeStep(place, event)};
    Row& row = m_totals->places[place].rowFor(event.buffer);
    row.considerWorst(rankOf(memo.cost), at, m_totals->grid);
    row.counts.add(memo.cost);
    widenExtents(event, {memo.reach.begin + shift, memo.reach.end + shift});

    if (event.outOfBounds != 0)
        noteLanes(Finding::Kind::OutOfBounds, event, event.outOfBounds, at);
    if (event.misaligned != 0)
        noteLanes(Finding::Kind::Misaligned, event, event.misaligned, at);
    if (m_races != nullptr && event.request.space == Space::Shared)
        for (const Incident& incident : m_races->check(event))
            noteAccess(incident, at);
}

std::int64_t Tally::recall(Memo& memo, const Request& request) const
{
    const Gpu& gpu = *m_kernel.launch.gpu;
    const int first = lowestLane(request.active);
    const std::int64_t shift = request.address[first] - memo.request.address[first];
    const bool mayMatch = request.active == memo.request.active && request.space == memo.request.space &&
                          request.width == memo.request.width && request.operation == memo.request.operation &&
                          (shift & (m_costPeriods[static_cast<std::size_t>(request.space)] - 1)) == 0;
    const bool matches = vectorised([now = request.address.data(), before = memo.request.address.data(), &memo, shift,
                                     mayMatch, lanes = gpu.lanes] {
        std::int64_t differences = 0;
        if (mayMatch)
            forAllLanes(lanes, [&](int lane) { differences |= (now[lane] - before[lane]) ^ shift; });
        if (mayMatch && differences == 0)
            return true;
        std::int64_t lowest = INT64_MAX;
        std::int64_t highest = INT64_MIN;
        forAllLanes(lanes, [&](int lane) {
            const std::int64_t address = before[lane] = now[lane];
            lowest = std::min(lowest, address);
            highest = std::max(highest, address);
        });
        memo.reach = {lowest, highest};
        return false;
    });
    if (matches)
        return shift;
    memo.reach.end += request.width;
    memo.request.space = request.space;
    memo.request.operation = request.operation;
    memo.request.width = request.width;
    memo.request.active = request.active;
    memo.cost = costOf(request, gpu);
    return 0;
}

std::int64_t Tally::takeStep(int place, const RequestEvent& event)
{
    std::vector<Steps>& rows = m_steps[place];
    const auto found = std::ranges::find(rows, event.buffer, &Steps::buffer);
    Steps& steps = found != rows.end() ? *found : rows.emplace_back();
    if (steps.blockNumber != m_blockNumber)
        steps = {event.buffer, m_blockNumber};
    return steps.ofWarp[event.warp]++;
}

void Tally::widenExtents(const RequestEvent& event, Extent reach)
{
    const auto include = [&](int buffer, std::int64_t begin, std::int64_t end) {
        widen(m_totals->extents[buffer], {begin - event.driftDown, end + event.driftUp});
    };
    if (event.buffers == nullptr && event.request.space != Space::Local) {
        const std::int64_t start = startOf(m_kernel.program, event.buffer);
        return include(event.buffer, reach.begin - start, reach.end - start);
    }
    forEachLane(event.request.active, [&](int lane) {
        include(event.bufferOf(lane), event.offsets[lane], event.offsets[lane] + event.request.width);
    });
}

void Tally::noteLanes(Finding::Kind kind, const RequestEvent& event, LaneMask lanes, Moment at)
{
    const int lane = lowestLane(lanes);
    noteAccess({.kind = kind,
                .site = event.transfer.site,
                .buffer = event.bufferOf(lane),
                .thread = event.warp * m_kernel.launch.gpu->lanes + lane,
                .lanes = lanes,
                .offset = event.offsets[lane]},
               at);
}

void Tally::noteAccess(Incident incident, Moment at)
{
    const std::vector<Site>& sites = m_kernel.program.sites;
    const int line = sites[incident.site].span.line;
    const int otherLine = incident.otherSite == kNone ? line : sites[incident.otherSite].span.line;
    incident.at = at;
    m_totals->note({incident.kind, std::min(line, otherLine), std::max(line, otherLine),
                    std::max(incident.buffer, incident.otherBuffer)},
                   incident);
}

void Tally::onUnknownAccess(int site, int buffer)
{
    PlaceTotals& totals = m_totals->places[m_places.ofSite[site]];
    totals.isDataDependent = true;
    if (buffer != kNone)
        totals.rowFor(buffer);
    if (m_races != nullptr)
        m_races->onUnknownAccess(site, buffer);
}

void Tally::onBarrier()
{
    if (m_races != nullptr)
        m_races->onBarrier();
}

void Tally::onWarpBarrier(int warp, LaneMask lanes)
{
    if (m_races != nullptr)
        m_races->onWarpBarrier(warp, lanes);
}

void Tally::onMissedBarrier(const Instruction& barrier, int waiting, int absent)
{
    noteInstruction(
        {.kind = Finding::Kind::DivergentBarrier, .instruction = &barrier, .thread = waiting, .otherThread = absent});
}

void Tally::onUndefined(const Instruction& instruction, int thread, std::uint64_t a, std::uint64_t b)
{
    noteInstruction(
        {.kind = Finding::Kind::UndefinedArithmetic, .instruction = &instruction, .thread = thread, .inputs = {a, b}});
}

void Tally::noteInstruction(Incident incident)
{
    const int line = incident.instruction->span.line;
    incident.at = {m_block, incident.thread / m_kernel.launch.gpu->lanes};
    m_totals->note({incident.kind, line, line, static_cast<int>(incident.instruction->op)}, incident);
}

void Tally::onCondition(int condition, LaneMask active, LaneMask holds, LaneMask unknown)
{
    Divergence& divergence = m_totals->divergence[condition];
    ++divergence.evaluations;
    divergence.splits += holds != 0 && holds != active ? 1 : 0;
    divergence.isDataDependent |= unknown != 0;
}

} // namespace warplens
