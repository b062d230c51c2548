#include "gpu/MeasurementReport.h"

#include "core/base/Wording.h"
#include "core/report/Reports.h"
#include "gpu/measurement/Captions.h"
#include "gpu/measurement/Json.h"

#include <fmt/format.h>

namespace warplens::measuring {
namespace {

Terminal::Cell outcomeCell(const Reading& reading)
{
    if (reading.space == Space::Global) {
        const Throughput& throughput = reading.throughput();
        return {
            fmt::format("{:.1f}× coalesced, {}", throughput.slowdown(), rateText(throughput.usefulGigabytesPerSecond))};
    }
    return reading.disagrees ? Terminal::Cell{"DISAGREES", Ink::Bad} : Terminal::Cell{"agrees", Ink::Good};
}

void printAccesses(Terminal& terminal, const Measurement& measurement)
{
    std::vector<Terminal::Row> rows{{{"line"}, {"access"}, {"memory"}, {"predicted"}, {"measured"}, {""}, {"timed"}}};
    for (std::size_t i = 0; i < measurement.accesses.size(); ++i) {
        const Access& access = measurement.analysis.accesses[i];
        const Site& site = access.site(measurement.kernel.program);
        const std::optional<Reading>& reading = measurement.accesses[i];
        if (!reading && measurement.isSingleRequest)
            continue;
        rows.push_back({{std::to_string(site.span.line)},
                        {fmt::format("{:5} {}", nameOf(site.operation), shortened(site.text, 28))},
                        {std::string(nameOf(access.space))}});
        if (reading)
            rows.back().append_range(Terminal::Row{{predictedFigure(*reading)},
                                                   {measuredFigure(*reading), Ink::Bold},
                                                   outcomeCell(*reading),
                                                   {describeCoverage(*reading, access), Ink::Faint}});
        else
            rows.back().append_range(
                Terminal::Row{{""}, {""}, {""}, {std::string(whyNotReplayed(access)), Ink::Faint}});
    }
    terminal.line();
    terminal.table(rows, "rllrrll");
}

void printMethod(Terminal& terminal, const Measurement& measurement)
{
    std::string text = "The figures are means for one request.";
    const auto global = std::ranges::find_if(measurement.accesses, [](const std::optional<Reading>& reading) {
        return reading && reading->space == Space::Global;
    });
    if (global != measurement.accesses.end()) {
        const bool fits = (*global)->fitsInL2;
        text += fmt::format(
            " The launch's {} of global data {} in L2, so global requests were replayed {} L2, on the whole GPU.",
            byteSize(footprintOf(measurement.analysis)), fits ? "fits" : "does not fit", fits ? "within" : "beyond");
    }
    terminal.line();
    terminal.paragraph(text);
}

Json throughputJson(const Throughput& throughput)
{
    return {{"ps_per_request", roundedFigure(throughput.picoseconds)},
            {"useful_gb_per_s", roundedFigure(throughput.usefulGigabytesPerSecond)},
            {"coalesced_ps_per_request", roundedFigure(throughput.coalescedPicoseconds)},
            {"coalesced_gb_per_s", roundedFigure(throughput.coalescedGigabytesPerSecond)}};
}

Json readingJson(const Reading& reading)
{
    Json json{{"requests_timed", reading.requests}};
    if (reading.space != Space::Global) {
        json.update({{"measured_cycles", roundedFigure(reading.cycles)},
                     {"predicted_cycles", roundedFigure(reading.predictedCycles)},
                     {"prediction_is_floor", reading.predictsFloor},
                     {"agrees", !reading.disagrees}});
        return json;
    }
    json.update({{"predicted_sectors", roundedFigure(reading.sectors)}, {"fits_in_l2", reading.fitsInL2}});
    json.update(throughputJson(reading.throughput()));
    json.update({{"in_l2", throughputJson(reading.inL2)}, {"beyond_l2", throughputJson(reading.beyondL2)}});
    return json;
}

} // namespace

void printMeasurement(Terminal& terminal, const Measurement& measurement, const Gpu& chosen)
{
    terminal.line("Measured on " + describe(measurement.device), Ink::Bold);
    terminal.line("Predicted for " + launchText(measurement.kernel), Ink::Faint);
    if (const std::string note = describeOtherModel(measurement.device, chosen); !note.empty())
        terminal.paragraph(note, {"Note", Ink::Warning});
    if (!measurement.accesses.empty()) {
        printAccesses(terminal, measurement);
        printMethod(terminal, measurement);
    }
    printAssumptions(terminal, measurement.kernel);
    if (measurement.wholeKernel || !measurement.kernelNote.empty()) {
        terminal.heading("Whole kernel");
        terminal.paragraph(measurement.wholeKernel ? describe(*measurement.wholeKernel)
                                                   : "Not timed: " + measurement.kernelNote);
    }
}

Json measurementJson(const Measurement& measurement, const Gpu& chosen)
{
    Json json = kernelJson(measurement.kernel);
    json["chosen_gpu"] = chosen.id;
    json["device"] = nlohmann::json(measurement.device);
    json["accesses"] = Json::array();
    for (std::size_t i = 0; i < measurement.accesses.size(); ++i) {
        const Access& access = measurement.analysis.accesses[i];
        Json entry = accessJson(measurement.kernel, access);
        entry["measured"] = measurement.accesses[i] ? readingJson(*measurement.accesses[i]) : Json();
        json["accesses"].push_back(std::move(entry));
    }
    json["whole_kernel"] = measurement.wholeKernel ? Json(nlohmann::json(*measurement.wholeKernel)) : Json();
    json["whole_kernel_note"] = textOrNull(measurement.kernelNote);
    return json;
}

void printDevices(Terminal& terminal, const std::vector<Device>& devices)
{
    std::vector<Terminal::Row> rows{{{"device"}, {"GPU"}, {"memory"}}};
    for (const Device& device : devices)
        rows.push_back({{std::to_string(device.index)}, {describe(device)}, {byteSize(device.memoryBytes)}});
    terminal.table(rows, "rlr");
}

} // namespace warplens::measuring
