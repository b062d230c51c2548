#pragma once

#include "core/source/Token.h"

#include <vector>

namespace warplens::sketch {

/// The tokens of a text, less forum tags and Markdown fences, with lost underscores put back and each run of dots as
/// one
/// `...`.
std::vector<Token> repairedTokens(std::string_view text);

} // namespace warplens::sketch
