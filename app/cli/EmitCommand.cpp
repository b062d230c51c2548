#include "app/cli/Command.h"
#include "core/report/Json.h"
#include "gpu/emit/ProgramCode.h"

namespace warplens::cli {
namespace {

Expected<ExitStatus> runEmit(const Kernel& kernel, const Input& input)
{
    return analyzeWithProgress(kernel)
        .and_then([&](const Analysis& analysis) { return matching::writeProgram(kernel, analysis); })
        .map([&](const std::string& program) {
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
