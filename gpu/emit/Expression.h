#pragma once

#include "core/program/Instruction.h"

#include <memory>
#include <optional>
#include <string>

namespace warplens::matching {

struct Address;

/// How tightly C binds, weakest first.
enum class Precedence { Conditional, Bitwise, Equality, Relation, Shift, Sum, Product, Unary, Primary };

/// A piece of CUDA C++ that gives a value.
struct Expression {
    std::string text;
    Type type = Type::S32; ///< What C++ takes it for, which can differ in sign from the register that it stands for.
    Precedence precedence = Precedence::Primary;
    std::optional<std::uint64_t> constant;
    bool isSmall = false;                   ///< From 0 to INT_MAX, so its sign does not matter.
    std::shared_ptr<const Address> address; ///< If it points into an array.
    std::string signedName;                 ///< A variable that holds it as an int, such as `tx`.

    /// The text, in brackets unless it binds at least as tightly as `needed`.
    std::string bound(Precedence needed) const { return precedence >= needed ? text : "(" + text + ")"; }
};

/// "unsigned char", "float". The 16-bit floats are their bits.
std::string_view typeName(Type type);

/// The type that a register holds a value of `type` in.
Type widened(Type type);

Expression literal(std::uint64_t bits, Type type);

/// The same bits as another type.
Expression as(const Expression& value, Type type);

/// Like `as`, for where C++ converts between signed and unsigned by itself.
Expression assignable(const Expression& value, Type type);

Expression negated(const Expression& condition);

/// The result of an instruction that works on values: arithmetic, or an exchange between lanes.
Expression applied(const Instruction& instruction, const Expression& a, const Expression& b, const Expression& c);

} // namespace warplens::matching
