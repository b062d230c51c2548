#include "app/cli/Formats.h"
#include "app/cli/Sampling.h"
#include "core/report/Csv.h"
#include "core/report/SweepReport.h"
#include "gpu/Measurer.h"
#include "gpu/measurement/Captions.h"
#include "gpu/measurement/Means.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <atomic>

namespace warplens::cli {
namespace {

struct SweepOptions {
    std::string axis;
    bool measures = false;
    int device = 0;
    Sampling sampling;
    Formats formats;
};

MeasuredSweep::Point figuresOf(const measuring::Measurement& measurement)
{
    return {meanCost(measurement.analysis, measurement.accesses, Space::Shared),
            meanCost(measurement.analysis, measurement.accesses, Space::Global),
            measurement.wholeKernel ? std::optional(measurement.wholeKernel->median) : std::nullopt};
}

/// A value that is refused does not stop the others, but a missing GPU does.
MeasuredSweep measureAll(const Kernel& kernel, const SweepAxis& axis, int device)
{
    measuring::Measurer measurer(load, device);
    MeasuredSweep measured;
    ProgressBar bar;
    for (std::size_t point = 0; point < axis.values.size(); ++point) {
        bar.showCount(static_cast<std::int64_t>(point), std::ssize(axis.values), "measurement");
        const auto measurement = load(axis.sourceAt(kernel.source, point)).and_then([&](const Kernel& each) {
            return measurer.measure(each);
        });
        if (!measurement && measurement.error().kind == Diagnostic::Kind::MissingTool)
            orRefuse(measurement);
        measured.points.push_back(measurement ? figuresOf(*measurement)
                                              : MeasuredSweep::Point{.refusal = measurement.error().message});
    }
    const std::optional<measuring::Recording> recording = measurer.recording();
    if (!recording)
        refuse({}, "no value could be measured: " + measured.points.front().refusal);
    measured.device = describe(recording->device);
    if (&recording->device.model() != kernel.launch.gpu)
        measured.remark = fmt::format("The predictions are for {}, which is another GPU.", kernel.launch.gpu->id);
    return measured;
}

Sweep analyzeAll(const Kernel& kernel, const SweepAxis& axis, const Sampling& sampling)
{
    ProgressBar bar = sampling.progressBar();
    std::atomic<std::int64_t> done = 0;
    const auto count = [&](std::size_t /*point*/, const Kernel& /*kernel*/, const Analysis& /*analysis*/) {
        bar.showCount(++done, std::ssize(axis.values), "value");
    };
    return orRefuse(sweep(kernel.source, axis, load, sampling.options(), count));
}

ExitStatus runSweep(const Kernel& kernel, const Input& input, const SweepOptions& options)
{
    const Sweep swept = analyzeAll(kernel, orRefuse(parseSweepAxis(options.axis, kernel.launch)), options.sampling);
    const auto measured =
        options.measures ? std::optional(measureAll(kernel, swept.axis, options.device)) : std::nullopt;
    if (input.json)
        print(sweepJson(kernel, swept, measured));
    else if (options.formats.csv)
        print(sweepCsv(kernel, swept, measured));
    else
        printPage(options.formats, [&](Page& page) { printSweep(page, kernel, swept, measured); });
    return ExitStatus::Done;
}

} // namespace

void addSweepCommand(CLI::App& app)
{
    const auto options = std::make_shared<SweepOptions>();
    CLI::App* command =
        addFileCommand(app, "sweep", "Analyse the text for each value of a parameter, or for each block shape",
                       [options](const Kernel& kernel, const Input& input) {
                           return catchRefusal([&] { return runSweep(kernel, input, *options); });
                       });
    command->add_option("RANGE", options->axis, "NAME=FROM..TO[:STEP], NAME=A,B,C, block, or block=32x8,16x16")
        ->required();
    addFormatFlags(*command, options->formats);
    CLI::Option* measure = command->add_flag("--measure", options->measures, "Also time each value on a real GPU");
    addDeviceOption(*command, options->device)->needs(measure);
    options->sampling.addTo(*command);
}

} // namespace warplens::cli
