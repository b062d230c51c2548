#include "app/cli/Command.h"
#include "core/report/SweepReport.h"

#include <CLI/CLI.hpp>

namespace warplens::cli {
namespace {

struct Options {
    std::string axis;
};

Expected<ExitStatus> run(const Kernel& kernel, const Input& input, const Options& options)
{
    const Expected<Sweep> swept = parseSweepAxis(options.axis, kernel.launch).and_then([&](SweepAxis axis) {
        return sweep(kernel.source, std::move(axis), load);
    });
    if (!swept)
        return tl::unexpected(swept.error());
    std::optional<MeasuredSweep> measured;
    if (input.json) {
        print(sweepJson(kernel, *swept, measured));
    } else {
        Terminal page = newPage();
        printSweep(page, kernel, *swept, measured);
        print(page.text());
    }
    return ExitStatus::Done;
}

} // namespace

void addSweepCommand(CLI::App& app)
{
    const auto options = std::make_shared<Options>();
    CLI::App* command =
        addFileCommand(app, "sweep", "Analyse the text for each value of a parameter, or for each block shape",
                       [options](const Kernel& kernel, const Input& input) { return run(kernel, input, *options); });
    command->add_option("RANGE", options->axis, "NAME=FROM..TO[:STEP], NAME=A,B,C, block, or block=32x8,16x16")
        ->required();
}

} // namespace warplens::cli
