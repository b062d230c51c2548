#pragma once

#include "core/source/Token.h"

#include <algorithm>
#include <string_view>
#include <vector>

namespace warplens::sketch {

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

bool isAssignment(std::string_view symbol);

} // namespace warplens::sketch
