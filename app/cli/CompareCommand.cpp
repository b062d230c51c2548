#include "app/cli/Formats.h"
#include "app/cli/Sampling.h"
#include "core/report/Csv.h"
#include "core/report/Reports.h"

#include <CLI/CLI.hpp>

#include <atomic>

namespace warplens::cli {
namespace {

struct CompareOptions {
    Sampling sampling;
    Formats formats;
};

Expected<Comparison> compareGenerations(const Kernel& kernel, const Sampling& sampling)
{
    const std::vector<const Gpu*> gpus = generations(*kernel.launch.gpu);
    ProgressBar bar = sampling.progressBar();
    std::atomic<std::int64_t> started = 0;
    const auto loadShowing = [&](const Source& source) {
        bar.showCount(started++, std::ssize(gpus), "GPU");
        return load(source);
    };
    return compare(kernel.source, gpus, loadShowing, sampling.options());
}

Expected<ExitStatus> runCompare(const Kernel& kernel, const Input& input, const CompareOptions& options)
{
    return compareGenerations(kernel, options.sampling).transform([&](const Comparison& comparison) {
        if (input.json)
            print(comparisonJson(kernel, comparison));
        else if (options.formats.csv)
            print(comparisonCsv(comparison));
        else
            printPage(options.formats, [&](Page& page) { printComparison(page, kernel, comparison); });
        return ExitStatus::Done;
    });
}

} // namespace

void addCompareCommand(CLI::App& app)
{
    const auto options = std::make_shared<CompareOptions>();
    CLI::App* command = addFileCommand(
        app, "compare", "Show the same text on each generation of GPU",
        [options](const Kernel& kernel, const Input& input) { return runCompare(kernel, input, *options); });
    addFormatFlags(*command, options->formats);
    options->sampling.addTo(*command);
}

} // namespace warplens::cli
