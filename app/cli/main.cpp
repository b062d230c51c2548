#include "app/cli/Command.h"

#include <CLI/CLI.hpp>

#include <cstdio>

using namespace warplens::cli;

int main(int argc, char** argv)
{
    CLI::App app("Shows how a GPU's threads reach memory.", "warplens-cli");
    app.set_version_flag("--version", "warplens-cli " WARPLENS_VERSION);
    app.require_subcommand(1);
    addAnalyzeCommand(app);
    addCompareCommand(app);
    addFixCommand(app);
    addSweepCommand(app);
    addMeasureCommand(app);
    addEmitCommand(app);
    addLessonCommand(app);
    addGpusCommand(app);
    addDeviceCommands(app);

    int status = 0;
    try {
        app.parse(argc, argv);
    } catch (const CLI::RuntimeError& outcome) {
        status = outcome.get_exit_code();
    } catch (const CLI::ParseError& error) {
        status = app.exit(error) == 0 ? 0 : static_cast<int>(ExitStatus::BadInput);
    } catch (const std::bad_alloc&) {
        std::fputs("warplens-cli: there is not enough memory for this input\n", stderr);
        status = static_cast<int>(ExitStatus::BadInput);
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        std::perror("warplens-cli: cannot write the result");
        return static_cast<int>(ExitStatus::BadInput);
    }
    return status;
}
