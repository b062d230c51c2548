#pragma once

#include "core/base/Diagnostic.h"

#include <string>

namespace warplens::cli {

/// Reads a file, or standard input for "-". It stops just past the size limit, for `loadKernel` to refuse.
Expected<std::string> readText(const std::string& file);

/// Either the whole text is written, or the file stays as it was.
Expected<void> writeText(const std::string& file, std::string_view text);

void printError(std::string_view file, std::string_view text, const Diagnostic& diagnostic);

} // namespace warplens::cli
