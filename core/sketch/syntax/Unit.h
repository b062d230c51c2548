#pragma once

#include "core/sketch/syntax/Parser.h"

namespace warplens::sketch {

/// A text, preprocessed and parsed. The text and the settings must outlive it.
struct Unit {
    Unit(std::string_view text, const Settings& settings, const Target& target);
    /// Goes on from one that must outlive it, and leaves that unchanged. Only the values of the parameters may differ.
    Unit(const Unit& parsed, const Settings& settings);

    std::string_view text;
    Preprocessor preprocessor;
    Parser parser;
    std::int64_t tokenCount = 0; ///< With its macros expanded.
    const Body* file = nullptr;
    /// Those with a body that stand outside any struct, in the order of the text.
    std::vector<const Function*> functions;
};

} // namespace warplens::sketch
