#include "app/cli/Command.h"
#include "core/base/Wording.h"
#include "core/lessons/Check.h"
#include "core/lessons/Reader.h"
#include "gpu/measurement/RecordedTimes.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace warplens::cli {
namespace {

using lessons::Lesson;

struct LessonOptions {
    std::string file;
    int step = 0;
};

measuring::Recordings timingsOf(const Lesson& lesson, const std::filesystem::path& file)
{
    if (!lesson.timings)
        return {};
    const auto& [name, span] = *lesson.timings;
    auto recordings = readText((file.parent_path() / name).string()).and_then(measuring::readRecordings);
    if (!recordings)
        refuse(span, fmt::format("{}: {}", name, recordings.error().message));
    return std::move(*recordings);
}

std::vector<Diagnostic> check(const Lesson& lesson, const LessonOptions& options)
{
    std::vector<Diagnostic> faults =
        orRefuse(checkLesson(lesson, measuring::recordedTimesIn(timingsOf(lesson, options.file))));
    std::int64_t figures = 0;
    std::int64_t goals = 0;
    for (const lessons::Step& step : lesson.steps) {
        figures += std::ssize(step.claims);
        goals += step.goal ? 1 : 0;
    }
    if (faults.empty())
        print(fmt::format("No faults in {}, {} and {}.\n", counted(std::ssize(lesson.steps), "step"),
                          counted(figures, "figure"), counted(goals, "goal")));
    return faults;
}

void printCode(const Lesson& lesson, int step)
{
    if (step > std::ssize(lesson.steps))
        refuse({}, fmt::format("--code {}: the lesson has {}", step, counted(std::ssize(lesson.steps), "step")));
    print(lesson.steps[step - 1].code);
}

ExitStatus runLesson(const LessonOptions& options)
{
    std::string text;
    const Expected<std::vector<Diagnostic>> faults = catchRefusal([&] {
        text = orRefuse(readText(options.file));
        const Lesson lesson = orRefuse(lessons::readLesson(text));
        if (options.step == 0)
            return check(lesson, options);
        printCode(lesson, options.step);
        return std::vector<Diagnostic>();
    });
    if (!faults) {
        printError(options.file, text, faults.error());
        return ExitStatus::BadInput;
    }
    for (const Diagnostic& fault : *faults)
        printError(options.file, text, fault);
    return faults->empty() ? ExitStatus::Done : ExitStatus::ConditionHolds;
}

} // namespace

void addLessonCommand(CLI::App& app)
{
    const auto options = std::make_shared<LessonOptions>();
    CLI::App* command = app.add_subcommand("lesson", "Check a lesson's code, figures and goals");
    command->add_option("FILE", options->file, "A lesson (.warplesson)")->required();
    command->add_option("--code", options->step, "Print the code of this step instead, from 1")
        ->check(between(1, lessons::kMaxSteps))
        ->type_name("STEP");
    command->callback([options] { finishWith(runLesson(*options)); });
}

} // namespace warplens::cli
