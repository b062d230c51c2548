#pragma once

#include "core/program/Program.h"

namespace warplens::sketch {

// What a name suggests, where the text says no more about it. Every guess becomes a visible assumption.

/// A value that gives a useful first picture. `isBound` says that something is tested for being less than it.
std::int64_t guessValue(std::string_view name, const Target& target, bool isBound);

/// The built-in index that people usually give this name to, such as "tid" for `idx`; otherwise empty.
std::string_view guessIndex(std::string_view name);

Space guessSpace(std::string_view name);

/// The length of a row of an array that has several subscripts and no declaration.
std::int64_t guessRowLength(const Target& target);

} // namespace warplens::sketch
