#include "app/cli/Command.h"
#include "app/cli/ProgressBar.h"
#include "core/base/Limits.h"
#include "core/base/Wording.h"
#include "gpu/MeasurementReport.h"
#include "gpu/measurement/Captions.h"

#include <CLI/CLI.hpp>

namespace warplens::cli {
namespace {

using namespace measuring;

struct MeasureArguments {
    int device = 0;
    double timeLimit = kDefaultTimeLimitSeconds;
    bool skipsKernel = false;
    int line = 0;
    std::vector<std::int64_t> block;
    std::optional<int> warp;
    std::optional<std::int64_t> step;
    std::vector<std::string> each;
    std::string save;
};

MeasureOptions measureOptionsOf(const MeasureArguments& options)
{
    MeasureOptions result{.runsKernel = !options.skipsKernel};
    if (options.line == 0)
        return result;
    result.onlyRequest = RequestChoice{options.line};
    if (options.warp || options.step || !options.block.empty()) {
        Moment moment{.warp = options.warp.value_or(0), .step = options.step.value_or(0)};
        for (int axis = 0; axis < std::ssize(options.block); ++axis)
            moment.block[axis] = options.block[axis];
        result.onlyRequest->moment = moment;
    }
    return result;
}

/// The text at every combination of the named sliders' positions.
std::vector<Source> variantsOf(const Kernel& kernel, const std::vector<std::string>& names)
{
    std::vector sources{kernel.source};
    for (const std::string& name : names) {
        const Parameter* parameter = kernel.settings.parameterNamed(name);
        if (parameter == nullptr || !parameter->range)
            refuse({}, fmt::format("--each {0}: give it a range first, as in `//@ set {0} = 1 in 0..16`", name));
        sources = orRefuse(acrossRange(sources, name, *parameter->range));
    }
    return sources;
}

/// Read before anything runs, so that a file of another kind is never overwritten.
Recordings savedRecordings(const std::string& file)
{
    std::error_code error;
    if (file.empty() || !std::filesystem::exists(file, error))
        return {};
    const Expected<Recordings> saved = readText(file).and_then(readRecordings);
    if (!saved)
        refuse({}, fmt::format("--save {}: {}", file, saved.error().message));
    return *saved;
}

void save(const std::string& file, Recordings recordings, const std::optional<Recording>& recording)
{
    if (file.empty() || !recording)
        return;
    merge(recordings, *recording);
    const std::string text = writeRecordings(recordings);
    // It could never be read again, and the earlier timings would be lost with it.
    if (std::ssize(text) > kMaxFileBytes)
        refuse({}, fmt::format("--save {}: it would pass the limit of {}; save to a new file", file,
                               byteSize(kMaxFileBytes)));
    orRefuse(writeText(file, text));
}

void reportOne(const Measurement& measurement, const Gpu& chosen, bool asJson)
{
    Terminal page = newPage();
    printMeasurement(page, measurement, chosen);
    print(asJson ? jsonText(measurementJson(measurement, chosen)) : page.text());
}

/// Fails if nothing was measured, or if the GPU failed on the way.
void reportMany(const std::vector<Source>& sources, const BatchResult& result, const MeasureArguments& options,
                bool asJson)
{
    Terminal page = newPage();
    Json refused = Json::array();
    for (std::size_t i = 0; i < result.outcomes.size(); ++i) {
        const auto& error = result.outcomes[i].error;
        if (!error)
            continue;
        std::vector<std::string> values;
        values.reserve(options.each.size());
        for (const std::string& name : options.each)
            values.push_back(name + "=" + sources[i].overrides.values.at(name));
        page.paragraph(error->message, {listed(values), Ink::Warning});
        refused.push_back({{"set", values}, {"message", error->message}});
    }
    if (result.wasCutShort || refused.size() == sources.size())
        throw Diagnostic(*result.outcomes.back().error);
    const std::size_t measured = sources.size() - refused.size();
    page.line(fmt::format("Measured {} of {} on {}", measured, counted(std::ssize(sources), "position"),
                          describe(result.recording->device)));
    print(asJson ? jsonText({{"schema", kJsonSchema}, {"measured", measured}, {"refused", refused}}) : page.text());
}

BatchResult measureShowing(Measurer& measurer, const std::vector<Source>& sources, const MeasureOptions& options)
{
    ProgressBar bar;
    return measurer.measureAll(sources, options,
                               [&](const BatchProgress& step) { bar.show(step.fraction, step.stage); });
}

ExitStatus runMeasure(const Kernel& kernel, const Input& input, const MeasureArguments& options)
{
    Recordings saved = savedRecordings(options.save);
    Measurer measurer(load, options.device, options.timeLimit);
    if (options.each.empty()) {
        reportOne(orRefuse(measurer.measure(kernel, measureOptionsOf(options))), *kernel.launch.gpu, input.json);
        save(options.save, std::move(saved), measurer.recording());
    } else {
        const std::vector<Source> sources = variantsOf(kernel, options.each);
        const BatchResult result = measureShowing(measurer, sources, measureOptionsOf(options));
        save(options.save, std::move(saved), result.recording);
        reportMany(sources, result, options, input.json);
    }
    return ExitStatus::Done;
}

} // namespace

void addMeasureCommand(CLI::App& app)
{
    const auto options = std::make_shared<MeasureArguments>();
    CLI::App* command = addFileCommand(app, "measure", "Time each access and the whole kernel on a real GPU",
                                       [options](const Kernel& kernel, const Input& input) {
                                           return catchRefusal([&] { return runMeasure(kernel, input, *options); });
                                       });
    const auto from = [](std::int64_t least) { return between(least, INT32_MAX); };
    addDeviceOption(*command, options->device);
    command->add_option("--time-limit", options->timeLimit, "Abandon a kernel that runs longer than this (10)")
        ->check(CLI::Range(0.001, 86400.0).description(""))
        ->type_name("SECONDS");
    command->add_flag("--no-kernel", options->skipsKernel, "Replay the accesses, but do not run the whole kernel");
    CLI::Option* line = command->add_option("--request", options->line, "Time one request of this line: its worst")
                            ->check(from(1))
                            ->type_name("LINE");
    command->add_option("--in-block", options->block, "Or the request in this block")
        ->delimiter(',')
        ->expected(1, 3)
        ->check(from(0))
        ->needs(line)
        ->type_name("X,Y,Z");
    command->add_option("--warp", options->warp, "Or that of this warp")->check(from(0))->needs(line)->type_name("N");
    command->add_option("--step", options->step, "Or that of this execution, from 0")
        ->check(from(0))
        ->needs(line)
        ->type_name("N");
    CLI::Option* file =
        command->add_option("--save", options->save, "Add the timings to a file that the window can show")
            ->type_name("FILE.warptimes");
    command->add_option("--each", options->each, "Measure every value in this parameter's range")
        ->allow_extra_args(false)
        ->needs(file)
        ->type_name("NAME");
}

} // namespace warplens::cli
