#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warplens {

/// Replaces the bytes from `begin` up to `end`.
struct TextEdit {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string replacement;
};

/// The edits refer to the original text and must not overlap. Insertions at one place keep their order.
std::string applyEdits(std::string_view text, std::vector<TextEdit> edits);

} // namespace warplens
