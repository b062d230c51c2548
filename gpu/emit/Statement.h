#pragma once

#include "core/program/Instruction.h"

#include <functional>
#include <string>

namespace warplens::matching {

/// A statement of the generated code, kept as a tree until loops have found their heads.
struct Statement {
    enum class Kind { Simple, Comment, Label, If, Loop };

    Kind kind = Kind::Simple;
    std::string text; ///< Without a semicolon. For an `If` or a `Loop`, what stands in its brackets.
    std::vector<Statement> body;
    std::vector<Statement> orElse;

    Register assigns = kNone;
    bool declares = false;
    int newestInput = kNone;  ///< The instruction that first mentions the youngest variable that it reads.
    std::string goesOnIf;     ///< For a conditional `break`: the opposite of its condition.
    bool staysRolled = false; ///< For a `Loop`.
};

using Statements = std::vector<Statement>;

/// Turns an endless loop that starts with a test into a `for`, taking its first value from the end of `before` where
/// `endsInLoop` says that a variable is not used afterwards. `start` is the loop's first instruction.
/// Returns the variable that the head declares, or kNone.
Register findLoopHead(Statements& before, Statement& loop, int start, const std::function<bool(Register)>& endsInLoop);

void print(std::string& out, const Statements& statements, int depth);

} // namespace warplens::matching
