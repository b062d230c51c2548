#pragma once

#include "core/source/Token.h"

#include <span>
#include <string>
#include <vector>

namespace warplens {

// Finding one's way in C++ tokens by their brackets alone.

using Tokens = std::span<const Token>;

/// The tokens from `first` up to but not including `last`, as far as there are any.
Tokens between(Tokens tokens, std::size_t first, std::size_t last);
inline bool isAt(Tokens tokens, std::size_t at, std::string_view text)
{
    return at < tokens.size() && tokens[at].is(text);
}
bool hasToken(Tokens tokens, std::string_view text);
/// From the first token to the last; invalid if there are none.
Span spanOfAll(Tokens tokens);
/// The tokens on one line, with a space wherever the text has any.
std::string spellingOf(Tokens tokens);

/// 1 for a bracket that opens, -1 for one that closes, and otherwise 0.
int depthChange(const Token& token);
/// The place after the token at `at`, or, if that opens a bracket, after the one that closes it.
std::size_t skipGroup(Tokens tokens, std::size_t at);
/// As `skipGroup`, but < opens a bracket too. For types, where it cannot be a comparison.
std::size_t skipTypeGroup(Tokens tokens, std::size_t at);
/// Splits declarators, parameters or template arguments at their commas.
std::vector<Tokens> splitList(Tokens tokens);
/// The name that one declarator or parameter declares, or nothing.
const Token* declaredName(Tokens declarator);
/// A word such as __align__, which takes parentheses without being the name that is declared.
bool isAttribute(const Token& token);

} // namespace warplens
