#pragma once

#include "core/program/Instruction.h"
#include "core/sketch/syntax/Ast.h"

namespace warplens::sketch {

/// A binary operator, and the instruction behind it.
struct Operator {
    Op op = Op::Add;
    bool swapsInputs = false; ///< a > b is b < a.
    int precedence = 0;       ///< How tightly it binds, from 1 for || to 10 for *.

    bool isComparison() const { return op >= Op::Equal; }
    bool isShift() const { return op == Op::ShiftLeft || op == Op::ShiftRight; }
    bool needsIntegers() const { return op == Op::Remainder || (op >= Op::And && op <= Op::ShiftRight); }
};

/// The precedence is 0 for the comma, and for what is no binary operator.
Operator operatorFor(std::string_view symbol);

/// The operators of `a + b + c …` from left to right. Such a chain can be too long to follow by recursion.
std::vector<const Expr*> operatorChain(const Expr& last);

} // namespace warplens::sketch
