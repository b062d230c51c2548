#pragma once

#include "core/program/Instruction.h"

#include <string>

namespace warplens::sketch {

struct Literal {
    Type type = Type::S32;
    std::uint64_t bits = 0;
};

/// The value and type that C gives a number.
Literal readNumber(std::string_view text, Span span);

/// The bytes between the quotes of a string or a character.
std::string unescaped(std::string_view quoted);

/// The value of a character, as the int that it promotes to.
std::int32_t readCharacter(std::string_view text, Span span);

} // namespace warplens::sketch
