#pragma once

#include <optional>
#include <string>

namespace warplens::compile {

struct CompilerError {
    std::string message;
    std::string file; ///< Empty if the log names none.
    int line = 0;
    int column = 0;
    int lineInMain = 0; ///< The line of the main file that led to an error elsewhere, if the log says.
};

CompilerError firstErrorIn(std::string_view log, std::string_view mainFile);

/// What ptxas reports of an entry when it is verbose.
std::optional<int> registersIn(std::string_view log, std::string_view entry);

} // namespace warplens::compile
