#pragma once

#include "core/source/Token.h"

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace warplens::sketch {

inline bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::find(words, word) != words.end();
}

/// `int`, `unsigned` and the other keywords that combine into a type.
bool isTypeKeyword(std::string_view word);
/// `const`, `__shared__`, `inline` and the other words that may stand beside a type.
bool isQualifier(std::string_view word);
/// A word that cannot name a variable.
bool isKeyword(std::string_view word);
std::vector<std::string_view> allKeywords();

inline bool isPlainName(const Token& token)
{
    return token.isName() && !isKeyword(token.text);
}

/// How tightly a binary operator binds, from 1 for || to 10 for *; 0 for anything else.
int precedenceOf(std::string_view symbol);
bool isAssignment(std::string_view symbol);

} // namespace warplens::sketch
