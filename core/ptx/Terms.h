#pragma once

#include "core/ptx/Module.h"
#include "core/ptx/Scanner.h"

namespace warplens::ptx {

Term readTerm(Scanner& scanner, int depth = 0);

/// Terms with commas between them, up to but not including `closer`.
std::vector<Term> readTerms(Scanner& scanner, std::string_view closer, int depth = 0);

/// A whole number from 0 to `limit`.
std::int64_t readCount(Scanner& scanner, std::int64_t limit);
int readInt(Scanner& scanner);

/// The bits of a literal when an instruction or a variable of `type` uses it.
std::uint64_t literalBits(const Term& literal, Type type);

} // namespace warplens::ptx
