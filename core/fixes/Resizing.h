#pragma once

#include "core/fixes/Rewrite.h"

namespace warplens::fixes {

/// Whether the tokens can stand beside any operator without brackets.
bool isOperand(const Code& code, TokenRange range);
/// Whether more can be added to the tokens without brackets.
bool isSum(const Code& code, TokenRange range);

/// Makes a declared length greater: 32 becomes 32 + 1, and 32 + 1 becomes 32 + 2.
void lengthen(Patch& patch, const Code& code, TokenRange length, std::int64_t amount);

/// Makes a declared length less: 32 + 1 and 33 become 32, and the PAD of 32 + PAD is lowered. False if it cannot.
bool shorten(Patch& patch, const Code& code, const Settings& settings, TokenRange length, std::int64_t amount);

/// Adds to the constant or setting that a length ends with, as in 32 + PAD. False if it has none, or if anything else
/// uses that name.
bool raisePaddingConstant(Patch& patch, const Code& code, const Settings& settings, TokenRange length,
                          std::int64_t amount);

/// Gives an array the room that a layout needs, by lengthening its first dimension or its dynamic memory.
void makeRoom(Patch& patch, const Code& code, const Settings& settings, const ArrayInText& array, const Layout& layout);

/// Declares an array with one dimension, and with the room that a layout needs.
void flatten(Patch& patch, const Code& code, const ArrayInText& array, const Layout& layout);

/// The value of a number, or of a name that a setting or a constant gives one.
std::optional<std::int64_t> valueOf(const Code& code, const Settings& settings, int token);

} // namespace warplens::fixes
