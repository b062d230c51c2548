#pragma once

#include "core/report/Terminal.h"

#include <cstdio>
#include <string>

namespace warplens::cli {

bool isTerminal(std::FILE* stream);

/// Reads a file, or standard input for "-". It stops just past the size limit, for `loadKernel` to refuse.
Expected<std::string> readText(const std::string& file);

/// Either the whole text is written, or the file stays as it was.
Expected<void> writeText(const std::string& file, std::string_view text);

/// A page for standard output: in colour if that is a terminal and NO_COLOR is not set.
Terminal newPage();
/// Writes to standard output.
void print(std::string_view text);
void printError(std::string_view file, std::string_view text, const Diagnostic& diagnostic);

} // namespace warplens::cli
