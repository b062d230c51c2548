#include "gpu/measurement/Reading.h"

#include <algorithm>
#include <cmath>

namespace warplens::measuring {
namespace {

/// Well above the clock's noise, and well below one wavefront.
constexpr double kToleranceCycles = 0.3;

const Timing* timingOf(const Recording& recording, const Pattern& pattern)
{
    const auto found = recording.requests.find(pattern.key());
    if (found == recording.requests.end())
        return nullptr;
    const Timing& timing = found->second;
    const bool suitsSpace = pattern.instruction.space == Space::Global ? timing.inL2 > 0 : timing.cycles > 0;
    return suitsSpace ? &timing : nullptr;
}

void addCycles(Reading& reading, const Pattern& pattern, const Timing& timing, const Cost& cost, double share)
{
    const MemoryInstruction& instruction = pattern.instruction;
    const bool isFloor = instruction.operation == Operation::AtomicLoop || instruction.isAsyncCopy();
    const double excess = timing.cycles - cost.cycles;
    reading.cycles += share * timing.cycles;
    reading.predictedCycles += share * cost.cycles;
    reading.predictsFloor |= isFloor;
    reading.disagrees |= (isFloor ? -excess : std::abs(excess)) > kToleranceCycles;
}

void setRates(Throughput& throughput, double bytes, double coalescedBytes)
{
    constexpr double kGigabytesPerSecond = 1000; // One byte a picosecond.
    throughput.usefulGigabytesPerSecond = kGigabytesPerSecond * bytes / throughput.picoseconds;
    throughput.coalescedGigabytesPerSecond = kGigabytesPerSecond * coalescedBytes / throughput.coalescedPicoseconds;
}

} // namespace

std::optional<Reading> readingOf(const Recording& recording, const Sample& sample, std::int64_t footprint)
{
    if (sample.entries.empty())
        return std::nullopt;
    const Gpu& gpu = recording.device.model();
    Reading reading{.space = sample.entries.front().pattern.instruction.space,
                    .requests = sample.requests(),
                    .fitsInL2 = footprint <= recording.device.l2Bytes};
    double bytes = 0;
    double coalescedBytes = 0;
    for (const auto& [pattern, requests] : sample.entries) {
        const Timing* timing = timingOf(recording, pattern);
        if (timing == nullptr)
            return std::nullopt;
        const double share = static_cast<double>(requests) / static_cast<double>(reading.requests);
        const Cost cost = costOf(pattern.request(), gpu);
        if (reading.space != Space::Global) {
            addCycles(reading, pattern, *timing, cost, share);
            continue;
        }
        const Timing* best = timingOf(recording, pattern.coalesced());
        if (best == nullptr)
            return std::nullopt;
        const Cost bestCost = costOf(pattern.coalesced().request(), gpu);
        reading.sectors += share * cost.transactions;
        reading.coalescedSectors += share * bestCost.transactions;
        reading.inL2.picoseconds += share * timing->inL2;
        reading.inL2.coalescedPicoseconds += share * best->inL2;
        reading.beyondL2.picoseconds += share * timing->beyondL2;
        reading.beyondL2.coalescedPicoseconds += share * best->beyondL2;
        bytes += share * cost.bytesUsed;
        coalescedBytes += share * bestCost.bytesUsed;
    }
    if (reading.space == Space::Global) {
        setRates(reading.inL2, bytes, coalescedBytes);
        setRates(reading.beyondL2, bytes, coalescedBytes);
    }
    return reading;
}

std::int64_t footprintOf(const Analysis& analysis)
{
    std::map<int, std::int64_t> lineBytes;
    for (const Access& access : analysis.accesses) {
        if (access.space == Space::Global && access.hasCounts() && access.buffer != kNone)
            lineBytes[access.buffer] += access.counts.lines * kLineBytes;
    }
    // Where only some blocks have run, the counts are scaled up already but the extents are not.
    const double scale = static_cast<double>(analysis.totalBlocks) /
                         static_cast<double>(std::max<std::int64_t>(analysis.coveredBlocks, 1));
    // Both overestimate: the extent includes gaps, and the lines include repeats.
    std::int64_t footprint = 0;
    for (const auto& [buffer, bytes] : lineBytes) {
        const Extent extent = analysis.extents[buffer];
        const double reach = static_cast<double>(extent.end - extent.begin) * scale;
        footprint += static_cast<std::int64_t>(std::clamp(reach, 0.0, static_cast<double>(bytes)));
    }
    return footprint;
}

std::vector<Pattern> patternsToTime(const Sample& sample)
{
    std::vector<Pattern> patterns;
    for (const Sample::Entry& entry : sample.entries) {
        patterns.push_back(entry.pattern);
        if (entry.pattern.instruction.space == Space::Global)
            patterns.push_back(entry.pattern.coalesced());
    }
    return patterns;
}

} // namespace warplens::measuring
