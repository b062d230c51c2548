#include "app/cli/Command.h"
#include "app/cli/Sampling.h"
#include "core/base/Wording.h"
#include "core/report/FixReports.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <atomic>

namespace warplens::cli {
namespace {

struct FixOptions {
    std::int64_t applied = 0;
    Sampling sampling;
};

const std::string& appliedText(const fixes::Review& review, std::int64_t number)
{
    const std::vector<const fixes::Revision*> revisions = review.revisions();
    if (number > std::ssize(revisions))
        refuse({}, fmt::format("--apply {}: this text has {}", number,
                               revisions.empty() ? "no change that can be applied"
                                                 : "only " + counted(std::ssize(revisions), "change")));
    return revisions[number - 1]->kernel->source.text;
}

std::pair<Analysis, fixes::Review> reviewOf(const Kernel& kernel, const Sampling& sampling)
{
    ProgressBar bar = sampling.progressBar();
    Analysis analysis = orRefuse(analyzeShowing(bar, kernel, sampling.options()));
    bar.show(std::nullopt, "Looking for changes");
    std::atomic<int> trials = 0;
    const Loader loadShowing = [&](const Source& source) {
        bar.show(std::nullopt, fmt::format("Trying change {}", ++trials));
        return load(source);
    };
    fixes::Review review = orRefuse(fixes::review({kernel, analysis, loadShowing, sampling.options()}));
    return {std::move(analysis), std::move(review)};
}

ExitStatus runFix(const Kernel& kernel, const Input& input, const FixOptions& options)
{
    const auto [analysis, review] = reviewOf(kernel, options.sampling);
    if (options.applied > 0) {
        print(appliedText(review, options.applied));
    } else if (input.json) {
        print(reviewJson(kernel, analysis, review));
    } else {
        Terminal page = newPage();
        printReview(page, kernel, analysis, review);
        print(page.text());
    }
    return ExitStatus::Done;
}

} // namespace

void addFixCommand(CLI::App& app)
{
    const auto options = std::make_shared<FixOptions>();
    CLI::App* command =
        addFileCommand(app, "fix", "Search layouts that remove bank conflicts, and advise on global memory",
                       [options](const Kernel& kernel, const Input& input) {
                           return catchRefusal([&] { return runFix(kernel, input, *options); });
                       });
    command->add_option("--apply", options->applied, "Print the text with change N, from 1; the file stays as it is")
        ->check(between(1, INT64_MAX))
        ->type_name("N");
    options->sampling.addTo(*command);
}

} // namespace warplens::cli
