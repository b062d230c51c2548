#include "core/analysis/Tally.h"

#include "core/analysis/RaceDetector.h"
#include "core/base/Vectorised.h"

#include <algorithm>

namespace warplens {

Tally::Tally(const Kernel& kernel, const Places& places, RaceDetector* races)
    : m_kernel(kernel), m_places(places), m_races(races), m_open(places.sites.size())
{
}

void Tally::startBlock(Dim3 block, Totals& totals)
{
    m_block = block;
    m_flatBlock = m_kernel.launch.grid.flatten(block);
    m_totals = &totals;
    ++m_blockNumber;
    m_setAside.clear();
    m_steps.clear();
    if (m_races != nullptr)
        m_races->startBlock();
}

[[gnu::flatten]] void Tally::onRequest(const RequestEvent& event)
{
    const int place = m_places.ofSite[event.transfer.site];
    const Cost& cost = event.latest.costOn(*m_kernel.launch.gpu);
    const OpenRow& current = m_open[place];
    if (current.blockNumber != m_blockNumber || current.buffer != event.buffer)
        open(place, event.buffer);
    const std::int64_t step = m_steps[current.steps + event.warp]++;
    Row& row = m_totals->places[place].rows[current.row];
    if (row.takesWorst(rankOf(cost), m_flatBlock))
        row.worstAt = {m_block, event.warp, step};
    row.counts.add(cost);
    widenExtents(event);
    if ((event.outOfBounds | event.misaligned) != 0 || (m_races != nullptr && event.request.space == Space::Shared))
        noteFindings(event, step);
}

WARPLENS_APART void Tally::open(int place, int buffer)
{
    OpenRow& current = m_open[place];
    if (current.blockNumber == m_blockNumber) {
        m_setAside[{place, current.buffer}] = current;
        if (const auto earlier = m_setAside.find({place, buffer}); earlier != m_setAside.end()) {
            current = earlier->second;
            return;
        }
    }
    PlaceTotals& totals = m_totals->places[place];
    const Row* row = &totals.rowFor(buffer);
    current = {m_blockNumber, buffer, static_cast<int>(row - totals.rows.data()), static_cast<int>(m_steps.size())};
    m_steps.resize(m_steps.size() + m_kernel.launch.warps());
}

void Tally::widenExtents(const RequestEvent& event)
{
    const auto include = [&](int buffer, std::int64_t lowest, std::int64_t highest) {
        widen(m_totals->extents[buffer], {lowest - event.driftDown, highest + event.request.width + event.driftUp});
    };
    if (event.buffers == nullptr) [[likely]]
        return include(event.buffer, event.latest.lowest, event.latest.highest);
    forEachLane(event.request.active,
                [&](int lane) { include(event.bufferOf(lane), event.offsets[lane], event.offsets[lane]); });
}

WARPLENS_APART void Tally::noteFindings(const RequestEvent& event, std::int64_t step)
{
    const Moment at{m_block, event.warp, step};
    if (event.outOfBounds != 0)
        noteLanes(Finding::Kind::OutOfBounds, event, event.outOfBounds, at);
    if (event.misaligned != 0)
        noteLanes(Finding::Kind::Misaligned, event, event.misaligned, at);
    if (m_races != nullptr && event.request.space == Space::Shared)
        for (const Incident& incident : m_races->check(event))
            noteAccess(incident, at);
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
