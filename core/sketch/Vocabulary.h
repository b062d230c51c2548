#pragma once

#include "core/source/Source.h"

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

/// The `__global__` functions that the text defines, in order; none if its settings or directives have errors.
std::vector<std::string> kernelNames(const Source& source);

} // namespace warplens
