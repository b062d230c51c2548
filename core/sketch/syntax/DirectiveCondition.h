#pragma once

#include "core/source/Token.h"

#include <span>

namespace warplens::sketch {

/// The value of the condition of an #if. Its macros are expanded already, and any name that is left counts as 0.
std::int64_t directiveValue(std::span<const Token> tokens, Span directive);

} // namespace warplens::sketch
