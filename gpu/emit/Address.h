#pragma once

#include "core/program/Program.h"
#include "gpu/emit/Expression.h"

namespace warplens::matching {

/// An array as the generated code declares it.
struct Array {
    std::string name;
    std::string elementType;
    int elementBytes = 4;
    std::vector<std::int64_t> innerShape; ///< All dimensions but the first.
    Space space = Space::Global;
    std::optional<Type> scalar; ///< If the elements are plain numbers.

    /// Elements of a type that the generated code lacks, such as a struct, become `Bytes<N>`.
    static Array of(const Buffer& buffer, std::string name);

    /// "float* name", "float (*name)[33]". With an empty name it is the type.
    std::string pointer(std::string_view called) const;
    /// "float name[32][33]", with enough rows for so many bytes.
    std::string declaration(std::int64_t bytes) const;
    /// The bytes from one element to the next, for each subscript.
    std::vector<std::int64_t> strides() const;
};

/// An array's start, plus `offset`, plus each term's index times its stride.
struct Address {
    struct Term {
        Expression index;
        std::int64_t stride = 0;
    };

    Array array;
    std::int64_t offset = 0;
    std::vector<Term> terms;
};

/// "&tile[y][x]": subscripts where the strides allow, and pointer arithmetic for the rest.
struct PointerText {
    std::string text;
    bool isElement = false; ///< It starts with & and points at a whole element.
    bool isBytes = false;   ///< It is a `char*`, and not a pointer to elements.
};
PointerText pointerText(const Address& address);

/// The address as a 64-bit number that remembers what it points into.
Expression numberOf(Address address);

/// Like `applied`, for an instruction that moves a pointer whose array is known.
std::optional<Expression> pointerArithmetic(const Instruction& instruction, const Expression& a, const Expression& b,
                                            const Expression& c);

} // namespace warplens::matching
