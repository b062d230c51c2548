#pragma once

#include <string>
#include <vector>

namespace warplens {

/// A word that a sketch can use without declaring it.
struct SketchWord {
    enum class Kind { Keyword, Type, Variable, Function };

    std::string word;
    Kind kind = Kind::Keyword;
    std::string signature; ///< For a function: "swizzle(B, M, S, offset)".
    std::string help;      ///< One sentence, for a variable or a function.
};

/// In alphabetical order.
const std::vector<SketchWord>& sketchWords();

} // namespace warplens
