#include "app/cli/Command.h"
#include "core/base/Wording.h"
#include "core/report/FixReports.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace warplens::cli {
namespace {

Expected<ExitStatus> printApplied(const fixes::Review& review, std::int64_t number)
{
    const std::vector<const fixes::Revision*> revisions = review.revisions();
    if (number > std::ssize(revisions))
        return failure({}, fmt::format("--apply {}: this text has {}", number,
                                       revisions.empty() ? "no change that can be applied"
                                                         : "only " + counted(std::ssize(revisions), "change")));
    print(revisions[number - 1]->kernel->source.text);
    return ExitStatus::Done;
}

Expected<ExitStatus> runFix(const Kernel& kernel, const Input& input, std::int64_t applied)
{
    const Expected<Analysis> analysis = analyzeWithProgress(kernel);
    if (!analysis)
        return tl::unexpected(analysis.error());
    const Loader loader = load;
    const Expected<fixes::Review> review = fixes::review({kernel, *analysis, loader});
    if (!review)
        return tl::unexpected(review.error());
    if (applied > 0)
        return printApplied(*review, applied);
    if (input.json) {
        print(reviewJson(kernel, *analysis, *review));
    } else {
        Terminal page = newPage();
        printReview(page, kernel, *analysis, *review);
        print(page.text());
    }
    return ExitStatus::Done;
}

} // namespace

void addFixCommand(CLI::App& app)
{
    const auto applied = std::make_shared<std::int64_t>(0);
    addFileCommand(app, "fix", "Search layouts that remove bank conflicts, and advise on global memory",
                   [applied](const Kernel& kernel, const Input& input) { return runFix(kernel, input, *applied); })
        ->add_option("--apply", *applied, "Print the text with change N, from 1; the file stays as it is")
        ->check(CLI::Range(std::int64_t{1}, INT64_MAX).description(""))
        ->type_name("N");
}

} // namespace warplens::cli
