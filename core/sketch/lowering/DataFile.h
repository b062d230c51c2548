#pragma once

#include "core/sketch/DescribedData.h"

namespace warplens::sketch {

/// Reads the numbers of a text file in order, row by row. Errors point at `span`, and name the file's line. Unless the
/// caller `checksCount`, a file is refused whose commas may well be decimal commas.
DescribedData readDataFile(const std::filesystem::path& path, Type type, bool checksCount, Span span);

} // namespace warplens::sketch
