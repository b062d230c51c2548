#pragma once

#include "core/source/Token.h"

#include <span>

namespace warplens::sketch {

/// Whether the condition of an #if holds. Its macros are expanded already, and any name that is left counts as 0.
bool directiveConditionHolds(std::span<const Token> tokens, Span directive);

} // namespace warplens::sketch
