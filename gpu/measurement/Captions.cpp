#include "gpu/measurement/Captions.h"

#include "core/base/Wording.h"

#include <fmt/format.h>

#include <cmath>

namespace warplens::measuring {
namespace {

/// Below this, the time is mostly that of launching any kernel at all.
constexpr double kShortKernelMicroseconds = 6;

std::string meanCount(double mean, std::string_view noun)
{
    const std::int64_t whole = std::llround(mean);
    return std::abs(mean - static_cast<double>(whole)) < 0.05 ? counted(whole, noun)
                                                              : fmt::format("{:.1f} {}s", mean, noun);
}

std::string picoseconds(double time)
{
    return grouped(std::llround(time)) + " ps";
}

} // namespace

std::string rateText(double gigabytesPerSecond)
{
    return grouped(std::llround(gigabytesPerSecond)) + " GB/s";
}

std::string_view whyNotReplayed(const Access& access)
{
    return access.space == Space::Local ? "local memory is not replayed"
           : !access.hasCounts()        ? "not modelled"
                                        : "never executed";
}

std::string measuredFigure(const Reading& reading)
{
    return reading.space == Space::Global ? picoseconds(reading.throughput().picoseconds)
                                          : fmt::format("{:.1f} cycles", reading.cycles);
}

std::string predictedFigure(const Reading& reading)
{
    if (reading.space == Space::Global)
        return meanCount(reading.sectors, "sector");
    return (reading.predictsFloor ? "at least " : "") + meanCount(reading.predictedCycles, "cycle");
}

std::string describe(const Reading& reading)
{
    if (reading.space != Space::Global) {
        return fmt::format("{:.2f} cycles a request, {} {}.", reading.cycles,
                           reading.disagrees ? "but the rules predict" : "predicted", predictedFigure(reading));
    }
    const Throughput& throughput = reading.throughput();
    return fmt::format("{} a request, {} useful: {:.1f}× the time of a coalesced run ({}, {}). The data {} in L2.",
                       picoseconds(throughput.picoseconds), rateText(throughput.usefulGigabytesPerSecond),
                       throughput.slowdown(), picoseconds(throughput.coalescedPicoseconds),
                       rateText(throughput.coalescedGigabytesPerSecond), reading.fitsInL2 ? "fits" : "does not fit");
}

std::string describeCoverage(const Reading& reading, const Access& access)
{
    const std::int64_t all = access.counts.requests;
    if (reading.requests < all)
        return fmt::format("a sample: {} of {}", grouped(reading.requests), counted(all, "request"));
    return all == 1 ? "its one request" : "all " + counted(all, "request");
}

std::string durationText(double microseconds)
{
    if (microseconds >= 1000)
        return fmt::format("{:.2f} ms", microseconds / 1000);
    return fmt::format("{:.{}f} µs", microseconds, microseconds < 10 ? 2 : 1);
}

std::string describe(const KernelTiming& timing)
{
    return fmt::format("{} (median of {}; half took {} to {}){}", durationText(timing.median),
                       counted(timing.runs, "run"), durationText(timing.lowerQuartile),
                       durationText(timing.upperQuartile),
                       timing.median < kShortKernelMicroseconds ? ", much of it the cost of any launch" : "");
}

std::string describe(const Device& device)
{
    return fmt::format("{} (sm_{}, {}, {} of L2)", device.name, device.capability,
                       counted(device.multiprocessors, "SM"), byteSize(device.l2Bytes));
}

std::string describeOtherModel(const Device& device, const Gpu& chosen)
{
    if (&device.model() == &chosen)
        return {};
    return fmt::format("{} is not the chosen {}, so its timings are compared with the prediction for {}.", device.name,
                       chosen.id, device.model().id);
}

} // namespace warplens::measuring
