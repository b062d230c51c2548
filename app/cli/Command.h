#pragma once

#include "core/analysis/Analysis.h"

#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace warplens::cli {

enum class ExitStatus { Done = 0, ConditionHolds = 1, BadInput = 2, MissingTool = 3 };

/// The file and the options that every command on a file shares, as they were typed.
struct Input {
    std::string file;
    bool json = false;
    std::string gpu;
    std::string block;
    std::string grid;
    std::string kernel;
    std::string mode;
    std::vector<std::string> values;
};

/// Adds a command that takes a file and the shared options; the caller adds its own options to the result. When the
/// command is chosen, `run` gets the loaded kernel. A Diagnostic that it returns is printed and sets the exit status.
CLI::App* addFileCommand(CLI::App& app, const std::string& name, const std::string& description,
                         std::function<Expected<ExitStatus>(const Kernel&, const Input&)> run);

/// The one way from text to kernel, for both modes.
Expected<Kernel> load(const Source& source);

/// Analyses the launch, with a progress bar if it takes a while and standard error is a terminal.
Expected<Analysis> analyzeWithProgress(const Kernel& kernel, AnalysisOptions options = {});

void addAnalyzeCommand(CLI::App& app);
void addGpusCommand(CLI::App& app);

} // namespace warplens::cli
