#pragma once

#include "core/sketch/lowering/Scalars.h"
#include "core/sketch/lowering/Types.h"

#include <variant>

namespace warplens::sketch {

struct Value {
    const CType* type = nullptr;
    Scalars leaves; ///< In the order of `Types::leavesOf`.

    /// Of a number or a pointer.
    Operand operand() const { return leaves[0].operand; }
};

/// A variable that lives in registers. One that is never changed stands for the operands that it was given.
struct Variable {
    std::string name;
    const CType* type = nullptr;
    const void* origin = nullptr; ///< The node that made it, by which it is known from one pass to the next.
    Span span;
    bool isChanged = false;
    bool isConst = false;
    bool isUndeclared = false;
    std::string elementName; ///< For a pointer: what it points to, as the user spelt it.
    Scalars leaves;
    std::vector<bool> hasValue; ///< For each leaf: whether anything up to here in the text gave it one.
};

/// Where a value lies: in memory, in a variable, or in memory with a variable that says what it holds.
struct Place {
    const CType* type = nullptr;
    Variable* variable = nullptr;
    std::int64_t firstLeaf = 0;
    Scalar address;
    std::int64_t offset = 0;
    int alignment = 16;            ///< Less than that of its type only inside a packed struct.
    const Expr* written = nullptr; ///< The expression that names it.

    bool isInMemory() const { return !address.operand.isAbsent(); }
};

/// What an expression stands for.
using Item = std::variant<Value, Place>;

inline const CType* typeOf(const Item& item)
{
    return std::visit([](const auto& either) { return either.type; }, item);
}

} // namespace warplens::sketch
