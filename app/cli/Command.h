#pragma once

#include "core/analysis/Analysis.h"
#include "core/report/Terminal.h"
#include "core/source/TypedOverrides.h"

#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace warplens::cli {

enum class ExitStatus { Done = 0, ConditionHolds = 1, BadInput = 2, MissingTool = 3 };

/// The file and the options that every command on a file shares, as they were typed.
struct Input : TypedOverrides {
    std::string file;
    bool json = false;
};

using FileCommand = std::function<Expected<ExitStatus>(const Kernel&, const Input&)>;

/// Adds a command that takes a file and the shared options; the caller adds its own options to the result. When the
/// command is chosen, `run` gets the loaded kernel. A Diagnostic that it returns is printed and sets the exit status.
CLI::App* addFileCommand(CLI::App& app, const std::string& name, const std::string& description, FileCommand run);

/// The one way from text to kernel, for both modes.
Expected<Kernel> load(const Source& source);

/// Analyses the launch, with a progress bar if it takes a while and standard error is a terminal.
Expected<Analysis> analyzeWithProgress(const Kernel& kernel, AnalysisOptions options = {});

/// A page for standard output: in colour if that is a terminal and NO_COLOR is not set.
Terminal newPage();
/// Writes to standard output.
void print(std::string_view text);

void addAnalyzeCommand(CLI::App& app);
void addCompareCommand(CLI::App& app);
void addFixCommand(CLI::App& app);
void addDeviceCommands(CLI::App& app);
void addEmitCommand(CLI::App& app);
void addGpusCommand(CLI::App& app);
void addLessonCommand(CLI::App& app);
void addMeasureCommand(CLI::App& app);
void addSweepCommand(CLI::App& app);

} // namespace warplens::cli
