#include "app/cli/Command.h"
#include "core/report/Reports.h"

#include <CLI/CLI.hpp>

namespace warplens::cli {

void addCompareCommand(CLI::App& app)
{
    addFileCommand(
        app, "compare", "Show the same text on each generation of GPU", [](const Kernel& kernel, const Input& input) {
            return compare(kernel.source, generations(*kernel.launch.gpu), load).map([&](const Comparison& comparison) {
                Terminal page = newPage();
                printComparison(page, comparison);
                printAssumptions(page, kernel);
                print(input.json ? comparisonJson(comparison) : page.text());
                return ExitStatus::Done;
            });
        });
}

} // namespace warplens::cli
