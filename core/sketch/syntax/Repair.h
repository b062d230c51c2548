#pragma once

#include "core/source/Token.h"

#include <vector>

namespace warplens::sketch {

/// The tokens of a text, less forum tags and Markdown fences, with lost underscores put back and each run of dots as
/// one `...`.
std::vector<Token> repairedTokens(std::string_view text);

/// The tags and fences with which a line of a post opens or closes a piece of code.
std::vector<Span> codeMarkupIn(std::string_view line);

} // namespace warplens::sketch
