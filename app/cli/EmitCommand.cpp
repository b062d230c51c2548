#include "app/cli/Command.h"
#include "app/cli/ProgressBar.h"
#include "core/report/Json.h"
#include "gpu/emit/ProgramCode.h"

namespace warplens::cli {
namespace {

Expected<std::string> programFor(const Kernel& kernel)
{
    ProgressBar bar;
    return analyzeShowing(bar, kernel).and_then([&](const Analysis& analysis) {
        return matching::writeProgram(kernel, analysis);
    });
}

Expected<ExitStatus> runEmit(const Kernel& kernel, const Input& input)
{
    return programFor(kernel).transform([&](const std::string& program) {
        Json json = kernelJson(kernel);
        json["source"] = program;
        print(input.json ? jsonText(json) : program);
        return ExitStatus::Done;
    });
}

} // namespace

void addEmitCommand(CLI::App& app)
{
    addFileCommand(app, "emit", "Write the matching CUDA program", runEmit);
}

} // namespace warplens::cli
