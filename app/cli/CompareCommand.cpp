#include "app/cli/Formats.h"
#include "core/report/Csv.h"
#include "core/report/Reports.h"

#include <CLI/CLI.hpp>

namespace warplens::cli {
namespace {

Expected<ExitStatus> runCompare(const Kernel& kernel, const Input& input, const Formats& formats)
{
    return compare(kernel.source, generations(*kernel.launch.gpu), load).map([&](const Comparison& comparison) {
        if (input.json || formats.csv) {
            print(input.json ? comparisonJson(comparison) : comparisonCsv(comparison));
        } else {
            printPage(formats, [&](Page& page) {
                printComparison(page, comparison);
                printAssumptions(page, kernel);
            });
        }
        return ExitStatus::Done;
    });
}

} // namespace

void addCompareCommand(CLI::App& app)
{
    const auto formats = std::make_shared<Formats>();
    CLI::App* command = addFileCommand(
        app, "compare", "Show the same text on each generation of GPU",
        [formats](const Kernel& kernel, const Input& input) { return runCompare(kernel, input, *formats); });
    addFormatFlags(*command, *formats);
}

} // namespace warplens::cli
