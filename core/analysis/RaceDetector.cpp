#include "core/analysis/RaceDetector.h"

#include "core/execution/Plan.h"

#include <algorithm>
#include <utility>

namespace warplens {
namespace {

/// No GPU has this much shared memory, so only an array of no stated size reaches further.
constexpr std::int64_t kCheckedBytes = std::int64_t{1} << 20;
constexpr std::size_t kLeastPostponed = 4096;
constexpr int kMostSearched = 8;
/// A thousand stores to one word are half a million pairs, and the first few of each say it all.
constexpr std::size_t kMostRivals = 16;
constexpr int kSeveralWarps = -2;

} // namespace

RaceDetector::RaceDetector(const Kernel& kernel)
    : m_kernel(kernel),
      m_targets(kernel.plan().targets),
      m_lanes(kernel.launch.gpu->lanes),
      m_mostPostponed(kLeastPostponed + kernel.program.transfers.size() * kernel.launch.warps()),
      m_shadows(kernel.program.buffers.size()),
      m_meetings(kernel.launch.warps()),
      m_reported(kernel.program.sites.size())
{
    const Program& program = kernel.program;
    for (const Transfer& transfer : program.transfers) {
        if (transfer.site == kNone || program.sites[transfer.site].space == Space::Constant)
            continue;
        const bool sparesWholeWords = (transfer.spareBytes & 0x1111) * 0xF == transfer.spareBytes;
        m_cellShift = std::min(m_cellShift, sparesWholeWords ? std::countr_zero<unsigned>(transfer.width) : 0);
    }
    const std::vector<bool> isChecked = checkedBuffers(program);
    for (int buffer = 0; buffer < std::ssize(program.buffers); ++buffer)
        shadowOf(buffer).isChecked &= isChecked[buffer];
}

std::vector<bool> RaceDetector::checkedBuffers(const Program& program)
{
    std::vector<bool> isChecked;
    isChecked.reserve(program.buffers.size());
    for (const Buffer& buffer : program.buffers)
        isChecked.push_back(buffer.space == Space::Shared && program.racesUnchecked.empty());
    for (const Site& site : program.sites) {
        if (site.notModelled.empty())
            continue;
        if (site.buffer != kNone)
            isChecked[site.buffer] = false;
        else if (site.space == Space::Shared)
            return std::vector<bool>(isChecked.size());
    }
    return isChecked;
}

void RaceDetector::startBlock()
{
    onBarrier();
    m_firstEpochOfBlock = m_epoch;
    m_hasExcusedEqualWrites = false;
    for (Shadow& shadow : m_shadows)
        shadow.mayBeWritten = false;
    for (std::vector<int>& others : m_reported)
        others.clear();
    std::ranges::fill(m_meetings, Meetings{});
}

void RaceDetector::onBarrier()
{
    ++m_epoch;
    m_records.clear();
    if (!m_crowded.empty())
        m_crowded = decltype(m_crowded)();
    for (Shadow& shadow : m_shadows)
        shadow.postponed.clear();
}

void RaceDetector::onWarpBarrier(int warp, LaneMask lanes)
{
    Meetings& meetings = m_meetings[warp];
    ++meetings.now;
    if ((m_kernel.launch.lanesOf(warp) & ~lanes) == 0) {
        meetings.whole = meetings.now;
        return;
    }
    // Each lane learns what the others knew, so that order is passed on from group to group.
    meetings.ofLanes.resize(m_lanes);
    std::array<Time, kMaxLanes> known{};
    forEachLane(lanes, [&](int lane) {
        for (int other = 0; other < m_lanes; ++other)
            known[other] = hasLane(lanes, other) ? meetings.now : std::max(known[other], meetings.ofLanes[lane][other]);
    });
    forEachLane(lanes, [&](int lane) { meetings.ofLanes[lane] = known; });
}

void RaceDetector::onUnknownAccess(int site, int buffer)
{
    if (isLoad(m_kernel.program.sites[site].operation))
        return;
    if (buffer != kNone)
        shadowOf(buffer).mayBeWritten = true;
    else if (m_kernel.program.sites[site].space == Space::Shared)
        for (Shadow& shadow : m_shadows)
            shadow.mayBeWritten = true;
}

std::span<const Incident> RaceDetector::check(const RequestEvent& event)
{
    m_found.clear();
    const Request& request = event.request;
    const Record access{.lanes = request.active,
                        .site = event.transfer.site,
                        .buffer = event.buffer,
                        .time = m_meetings[event.warp].now,
                        .warp = static_cast<std::int16_t>(event.warp),
                        .use = isLoad(request.operation)    ? Use::Read
                               : isStore(request.operation) ? Use::Write
                                                            : Use::Atomic};
    if (!postpone(event, access))
        forEachLane(request.active & ~event.outOfBounds, [&](int lane) { checkLane(event, access, lane); });
    // Before 7.0 a warp runs in lockstep, as if it met after every instruction.
    if (!m_kernel.launch.gpu->schedulesLanesIndependently())
        onWarpBarrier(event.warp, firstLanes(m_lanes));
    return m_found;
}

RaceDetector::Shadow& RaceDetector::shadowOf(int buffer)
{
    return m_shadows[m_targets.storageOf(buffer)];
}

/// Succeeds for a plain read from a buffer that nothing has written since the last barrier.
bool RaceDetector::postpone(const RequestEvent& event, const Record& access)
{
    Shadow& shadow = shadowOf(event.buffer);
    if (access.use != Use::Read || shadow.lastWrittenIn == m_epoch || event.buffers != nullptr || !shadow.isChecked ||
        (event.outOfBounds | event.misaligned | event.transfer.spareBytes) != 0 ||
        event.latest.highest >= kCheckedBytes)
        return false;
    extend(shadow, event.latest.highest + event.request.width);
    if (!shadow.mayBeWritten)
        reportFirstUnwritten(shadow, event, access);
    if (shadow.postponed.size() == m_mostPostponed)
        catchUp(shadow);
    Reading reading{access, event.request.width};
    std::copy_n(event.offsets.begin(), m_lanes, reading.offsets.begin());
    shadow.postponed.push_back(reading);
    return true;
}

void RaceDetector::extend(Shadow& shadow, std::int64_t bytes) const
{
    if (const std::int64_t needed = bytes >> m_cellShift; needed >= std::ssize(shadow.cells)) {
        shadow.cells.resize(2 * needed + 1);
        shadow.writtenIn.resize(shadow.cells.size());
    }
}

void RaceDetector::reportFirstUnwritten(const Shadow& shadow, const RequestEvent& event, Record access)
{
    const int cellsEach = event.request.width >> m_cellShift;
    for (LaneMask left = access.lanes; left != 0; left &= left - 1) {
        const std::int64_t first = event.offsets[lowestLane(left)] >> m_cellShift;
        for (std::int64_t cell = first; cell < first + cellsEach; ++cell) {
            if (shadow.writtenIn[cell] < m_firstEpochOfBlock) [[unlikely]] {
                access.lanes = left;
                return report(access, cell << m_cellShift, nullptr, kNone);
            }
        }
    }
}

void RaceDetector::catchUp(Shadow& shadow)
{
    for (const Reading& reading : shadow.postponed) {
        Record access = reading.access;
        forEachLane(reading.access.lanes, [&](int lane) {
            access.lanes = laneBit(lane);
            for (int byte = 0; byte < reading.width; byte += 1 << m_cellShift)
                visit(shadow, access, reading.offsets[lane] + byte);
        });
    }
    shadow.postponed.clear();
}

void RaceDetector::checkLane(const RequestEvent& event, Record access, int lane)
{
    access.lanes = laneBit(lane);
    access.buffer = event.bufferOf(lane);
    Shadow& shadow = shadowOf(access.buffer);
    const std::int64_t start = event.offsets[lane];
    if (hasLane(event.misaligned, lane))
        shadow.mayBeWritten |= access.use != Use::Read;
    if (!shadow.isChecked || start >= kCheckedBytes || hasLane(event.misaligned, lane))
        return;
    extend(shadow, start + event.request.width);
    if (!shadow.postponed.empty())
        catchUp(shadow);
    for (int byte = 0; byte < event.request.width; byte += 1 << m_cellShift) {
        if (hasLane(event.transfer.spareBytes, byte))
            continue;
        access.value = valueAt(event, lane, byte);
        visit(shadow, access, start + byte);
    }
}

RaceDetector::WrittenValue RaceDetector::valueAt(const RequestEvent& event, int lane, int byte) const
{
    if (event.stored == nullptr || !hasLane(event.stored->anyKnown, lane))
        return kNoValue;
    std::uint32_t value = 0;
    for (int at = byte; at < byte + (1 << m_cellShift); ++at) {
        if (!hasLane(event.stored->known[lane], at))
            return kNoValue;
        value = value << 8 | event.stored->bytes[lane][at];
    }
    return value;
}

void RaceDetector::visit(Shadow& shadow, const Record& access, std::int64_t offset)
{
    Cell& cell = shadow.cells[offset >> m_cellShift];
    if (cell.epoch != m_epoch)
        cell = {.epoch = m_epoch};
    std::uint64_t& writtenIn = shadow.writtenIn[offset >> m_cellShift];
    if (access.use != Use::Write && writtenIn < m_firstEpochOfBlock && !shadow.mayBeWritten)
        report(access, offset, nullptr, kNone);
    if (access.use != Use::Read)
        writtenIn = shadow.lastWrittenIn = m_epoch;

    if (!isOwnedBy(cell, access) && writtenIn == m_epoch)
        findRivals(cell, access, offset);
    remember(cell, access, offset);
}

/// Whether all that the cell has seen is plainly ordered before the access, which then joins the cell's summary.
bool RaceDetector::isOwnedBy(Cell& cell, const Record& access) const
{
    if (cell.onlyWarp != kNone && cell.onlyWarp != access.warp) {
        cell.onlyWarp = kSeveralWarps;
        return false;
    }
    cell.onlyWarp = access.warp;
    cell.lanes = access.lanes | (cell.time < m_meetings[access.warp].whole ? 0 : cell.lanes);
    cell.time = std::max(cell.time, access.time);
    return cell.lanes == access.lanes;
}

void RaceDetector::findRivals(const Cell& cell, const Record& access, std::int64_t offset)
{
    const std::vector<int>& reported = m_reported[access.site];
    for (const Use use : {Use::Write, Use::Atomic, Use::Read}) {
        if (use == access.use && use != Use::Write)
            continue;
        for (int number = cell.firstRecord[static_cast<std::size_t>(use)];
             number != kNone && reported.size() < kMostRivals; number = m_records[number].next)
            if (const int thread = rival(m_records[number], access); thread != kNone)
                report(access, offset, &m_records[number], thread);
    }
}

/// A thread of the record that races with the access, or kNone.
int RaceDetector::rival(const Record& earlier, const Record& access)
{
    const auto unlessEqual = [&](int thread, bool isValueFromIt) {
        const bool isExcused = isValueFromIt && access.value != kNoValue && earlier.value == access.value;
        m_hasExcusedEqualWrites |= isExcused;
        return isExcused ? kNone : thread;
    };
    if (earlier.warp != access.warp)
        return unlessEqual(earlier.warp * m_lanes + lowestLane(earlier.lanes), earlier.isAlwaysValue);
    if (earlier.otherThread != kNone && unlessEqual(earlier.otherThread, earlier.isAlwaysValue) != kNone)
        return earlier.otherThread;

    const Meetings& meetings = m_meetings[access.warp];
    LaneMask unordered = earlier.time < meetings.whole ? 0 : earlier.lanes & ~access.lanes;
    if (!meetings.ofLanes.empty())
        forEachLane(unordered, [&](int lane) {
            if (earlier.time < meetings.ofLanes[lowestLane(access.lanes)][lane])
                unordered &= ~laneBit(lane);
        });
    return unordered == 0 ? kNone : unlessEqual(access.warp * m_lanes + lowestLane(unordered), true);
}

void RaceDetector::remember(Cell& cell, const Record& access, std::int64_t offset)
{
    int& first = cell.firstRecord[static_cast<std::size_t>(access.use)];
    int number = first;
    for (int searched = 0; number != kNone && searched < kMostSearched; ++searched, number = m_records[number].next)
        if (m_records[number].site == access.site && absorb(m_records[number], access))
            return;
    const auto added = static_cast<int>(m_records.size());
    if (number != kNone) {
        const std::int64_t address = m_kernel.program.buffers[access.buffer].offset + offset;
        const auto [entry, isNew] = m_crowded.try_emplace(static_cast<std::uint64_t>(access.site) << 32 | address);
        if (!isNew && absorb(m_records[entry->second], access))
            return;
        entry->second = added;
    }
    m_records.emplace_back(access).next = std::exchange(first, added);
}

bool RaceDetector::absorb(Record& record, const Record& access) const
{
    const bool isSameWarp = record.warp == access.warp;
    const bool isAlongside = isSameWarp && record.time == access.time;
    // Other lanes that came before only part of the warp met keep their record, and their time.
    if (isSameWarp && !isAlongside && record.time >= m_meetings[access.warp].whole && record.lanes != access.lanes) {
        record.lanes &= ~access.lanes;
        return false;
    }
    if (!isSameWarp)
        record.otherThread = static_cast<std::int16_t>(record.warp * m_lanes + lowestLane(record.lanes));
    const bool isSameValue = record.value == access.value;
    record.isAlwaysValue &= isSameValue;
    record.value = isSameValue || !isAlongside ? access.value : kNoValue;
    record.lanes = isAlongside ? record.lanes | access.lanes : access.lanes;
    record.warp = access.warp;
    record.time = access.time;
    return true;
}

void RaceDetector::report(const Record& access, std::int64_t offset, const Record* other, int otherThread)
{
    const int otherSite = other != nullptr ? other->site : kNone;
    std::vector<int>& reported = m_reported[access.site];
    if (std::ranges::contains(reported, otherSite))
        return;
    reported.push_back(otherSite);
    m_found.push_back({.kind = other != nullptr ? Finding::Kind::Race : Finding::Kind::UninitializedRead,
                       .site = access.site,
                       .otherSite = otherSite,
                       .buffer = access.buffer,
                       .otherBuffer = other != nullptr ? other->buffer : kNone,
                       .thread = access.warp * m_lanes + lowestLane(access.lanes),
                       .otherThread = otherThread,
                       .offset = offset});
}

} // namespace warplens
