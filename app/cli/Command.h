#pragma once

#include "app/cli/Console.h"
#include "core/load/Kernel.h"
#include "core/source/TypedOverrides.h"

#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
class Validator;
} // namespace CLI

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

/// Ends the command with this status, unless it is `Done`.
void finishWith(ExitStatus status);
ExitStatus statusFor(const Diagnostic& diagnostic);

/// For a whole number; both ends are included.
CLI::Validator between(std::int64_t least, std::int64_t most);

/// --device, for a command that measures.
CLI::Option* addDeviceOption(CLI::App& command, int& device);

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
