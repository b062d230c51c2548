#pragma once

#include "app/cli/Command.h"

namespace warplens::cli {

/// What a command with a table can write besides text and JSON.
struct Formats {
    bool csv = false;
    bool markdown = false;
};

/// For a command from `addFileCommand`. The flags exclude each other and --json.
void addFormatFlags(CLI::App& command, Formats& formats);

/// Prints a report as Markdown if that was chosen, and otherwise for the terminal.
void printPage(const Formats& formats, const std::function<void(Page&)>& write);

} // namespace warplens::cli
