#pragma once

#include "core/base/Dim3.h"
#include "core/base/Lanes.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warplens {

/// "16,384"
std::string grouped(std::int64_t number);

/// "1 sector", "2,048 sectors". The plural adds an s unless it is given.
std::string counted(std::int64_t number, std::string_view noun, std::string_view plural = {});

/// "96 B", "4 KiB", "4.1 KiB"
std::string byteSize(std::int64_t bytes);

/// "lane 3", "lanes 0–7", "lanes 0, 2, 4 … 14"
std::string laneList(LaneMask lanes);

/// "a", "a and b", "a, b and c"
std::string listed(const std::vector<std::string>& items, std::string_view conjunction = "and");

/// "32", "16 × 16"
std::string shapeText(Dim3 shape);

/// "32", "16 16": as a setting has it.
std::string shapeSetting(Dim3 shape);

/// "4", "(4, 0)": as many coordinates as `shape` uses.
std::string indexText(Dim3 index, Dim3 shape);

/// The candidate that `word` is most likely a misspelling of, or an empty string.
std::string closestWord(std::string_view word, const std::vector<std::string>& candidates);

/// ASCII letters only.
std::string lowerCase(std::string_view text);

} // namespace warplens
