#include "app/cli/Command.h"
#include "core/report/Reports.h"

#include <CLI/CLI.hpp>

namespace warplens::cli {

void addGpusCommand(CLI::App& app)
{
    CLI::App* command = app.add_subcommand("gpus", "List the GPUs that WarpLens models");
    const CLI::Option* json = command->add_flag("--json")->description("Write JSON");
    command->callback([json] {
        Terminal page = newPage();
        printGpus(page);
        print(*json ? gpusJson() : page.text());
    });
}

} // namespace warplens::cli
