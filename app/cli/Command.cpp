#include "app/cli/Command.h"

#include "gpu/compile/FrontEnd.h"

#include <CLI/CLI.hpp>

namespace warplens::cli {
namespace {

ExitStatus runOnFile(const Input& input, const FileCommand& run)
{
    const bool isPiped = input.file == "-";
    Source source{.path = isPiped ? "" : input.file};
    const Expected<ExitStatus> status = readText(input.file)
                                            .and_then([&](std::string text) {
                                                source.text = std::move(text);
                                                return readOverrides(input);
                                            })
                                            .and_then([&](Overrides overrides) {
                                                source.overrides = std::move(overrides);
                                                return load(source);
                                            })
                                            .and_then([&](const Kernel& kernel) { return run(kernel, input); });
    if (status)
        return *status;
    printError(isPiped ? "<stdin>" : input.file, source.text, status.error());
    return statusFor(status.error());
}

} // namespace

CLI::App* addFileCommand(CLI::App& app, const std::string& name, const std::string& description, FileCommand run)
{
    const auto input = std::make_shared<Input>();
    CLI::App* command = app.add_subcommand(name, description);
    command->add_option("FILE", input->file, "A sketch (.warp), a CUDA file or PTX; - is standard input")->required();
    command->add_flag("--json", input->json, "Write JSON");
    command->add_option("--gpu", input->gpu, "An id such as sm_90, or a product such as H100")->type_name("NAME");
    command->add_option("--block", input->block, "Threads in a block, such as 32x8")->type_name("SHAPE");
    command->add_option("--grid", input->grid, "Blocks in the grid, such as 8x8")->type_name("SHAPE");
    command->add_option("--kernel", input->kernel, "The kernel, with any template arguments")->type_name("NAME");
    command->add_option("--mode", input->mode, "Analyse the text as written, or as compiled")
        ->check(CLI::IsMember({"written", "compiled"}, CLI::ignore_case))
        ->type_name("");
    command->add_option("--set", input->values, "The value of a constant or a scalar argument")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    command->callback([input, run = std::move(run)] { finishWith(runOnFile(*input, run)); });
    return command;
}

Expected<Kernel> load(const Source& source)
{
    return loadKernel(source, compileKernel);
}

void finishWith(ExitStatus status)
{
    if (status != ExitStatus::Done)
        throw CLI::RuntimeError(static_cast<int>(status));
}

ExitStatus statusFor(const Diagnostic& diagnostic)
{
    return diagnostic.kind == Diagnostic::Kind::MissingTool ? ExitStatus::MissingTool : ExitStatus::BadInput;
}

CLI::Validator between(std::int64_t least, std::int64_t most)
{
    return CLI::Range(least, most).description("");
}

CLI::Option* addDeviceOption(CLI::App& command, int& device)
{
    return command.add_option("--device", device, "The GPU, by its number in `warplens-cli devices`")
        ->check(between(0, INT32_MAX))
        ->type_name("N");
}

} // namespace warplens::cli
