#include "app/cli/Formats.h"
#include "app/cli/Sampling.h"
#include "core/base/Wording.h"
#include "core/report/Csv.h"
#include "core/report/Markdown.h"
#include "core/report/Reports.h"

#include <CLI/CLI.hpp>

namespace warplens::cli {
namespace {

struct AnalyzeOptions {
    std::vector<std::string> failOn;
    Sampling sampling;
    Formats formats;
};

bool holds(const std::string& condition, const Analysis& analysis)
{
    if (condition == "errors")
        return std::ranges::any_of(analysis.findings, &Finding::isError);
    return std::ranges::any_of(analysis.accesses, [&](const Access& access) {
        if (condition == "unknown")
            return !access.hasCounts() || access.status == Status::Assumed;
        if (condition == "conflicts")
            return access.hasCounts() && access.counts.conflicts > 0;
        return access.hasCounts() && access.space == Space::Global && access.counts.severity > 1;
    });
}

Expected<Analysis> analyzeLaunch(const Kernel& kernel, const Sampling& sampling)
{
    ProgressBar bar = sampling.progressBar();
    return analyzeShowing(bar, kernel, sampling.options());
}

Expected<ExitStatus> runAnalyze(const Kernel& kernel, const Input& input, const AnalyzeOptions& options)
{
    const Expected<Analysis> analysis = analyzeLaunch(kernel, options.sampling);
    if (!analysis)
        return std::unexpected(analysis.error());
    std::vector<std::string> held;
    for (const std::string& condition : options.failOn)
        if (holds(lowerCase(condition), *analysis))
            held.push_back(condition);

    if (input.json) {
        print(analysisJson(kernel, *analysis));
    } else if (options.formats.csv) {
        print(accessesCsv(kernel, *analysis));
    } else if (options.formats.markdown) {
        print(markdownSummary(kernel, *analysis));
    } else {
        Terminal page = newPage();
        printAnalysis(page, kernel, *analysis);
        if (!held.empty())
            page.line("Failed on " + listed(held), Ink::Bad);
        print(page.text());
    }
    return held.empty() ? ExitStatus::Done : ExitStatus::ConditionHolds;
}

} // namespace

void addAnalyzeCommand(CLI::App& app)
{
    const auto options = std::make_shared<AnalyzeOptions>();
    CLI::App* command = addFileCommand(
        app, "analyze", "Count each access's wavefronts or sectors, and look for faults",
        [options](const Kernel& kernel, const Input& input) { return runAnalyze(kernel, input, *options); });
    command->alias("analyse");
    addFormatFlags(*command, options->formats);
    command->add_option("--fail-on", options->failOn, "Exit with status 1 if any of these is found")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember({"conflicts", "uncoalesced", "errors", "unknown"}, CLI::ignore_case))
        ->type_name("");
    options->sampling.addTo(*command);
}

} // namespace warplens::cli
