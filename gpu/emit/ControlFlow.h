#pragma once

#include "core/program/Instruction.h"

namespace warplens::matching {

/// A statement of the generated code, in terms of the Program's instructions.
struct Node {
    enum class Kind {
        Instruction,
        Label, ///< Some jump leads to `at`. It matters only if a `Goto` does.
        If,    ///< `at` is its branch.
        Loop,  ///< Endless, from `at` until a `Break`.
        Break, ///< If `at` is a branch, only where its predicate is 0; likewise a `Goto`.
        Goto,
    };

    /// Nodes that share a scope, which covers the instructions up to `end`.
    struct Scope {
        std::vector<Node> nodes;
        int end = 0;
    };

    Kind kind = Kind::Instruction;
    int at = 0;
    Scope body;
    Scope orElse;
};

struct ControlFlow {
    struct Goto {
        int from = 0;
        int to = 0;
    };

    Node::Scope top;
    std::vector<Goto> gotos;
};

/// Finds the `if` statements and loops that the jumps came from. What fits neither stays a `goto`.
ControlFlow structure(const std::vector<Instruction>& code);

constexpr bool isJump(const Instruction& instruction)
{
    return instruction.op == Op::Jump || instruction.op == Op::Branch;
}

} // namespace warplens::matching
