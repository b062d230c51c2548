#pragma once

#include "core/ptx/Inlining.h"
#include "core/source/Settings.h"

namespace warplens::ptx {

/// What the source says of an argument or a variable, which PTX leaves out.
struct Declared {
    std::string name;
    std::string typeName;       ///< "const float*"
    std::string elementName;    ///< What it is, points to or is an array of.
    int elementBytes = 0;       ///< 0 if nothing is known of its type.
    std::optional<Type> scalar; ///< What an element is made of, unless that is a struct.
    bool isPointer = false;
    int offset = 0; ///< Of a member, in its struct.
    std::vector<std::int64_t> shape;
    Span span;
    std::vector<Span> shapeSpans;
    std::vector<Declared> members;
};

struct Options {
    Target target;
    std::vector<Parameter> values;   ///< Those whose name is an argument's are used.
    std::vector<Declared> arguments; ///< In order. Where there is none, the name is param_0 and so on.
    std::vector<Declared> variables;
    /// The whole number to assume for an argument that has no value.
    std::function<std::int64_t(std::string_view name)> guess = [](std::string_view) { return 1; };
    Locator locate = [](const Statement& statement) { return statement.span; };
    Span span;                ///< Of the kernel's name.
    bool isFromNvrtc = false; ///< Then the aim is what nvcc would have made of the same source.
};

struct Lowered {
    Program program;
    std::vector<std::optional<Type>> scalars; ///< What each buffer is made of, unless that is a struct.
    std::vector<std::string> notes;
};

/// Turns an entry into the Program that ptxas would make of it, as far as its memory accesses go.
Expected<Lowered> lower(const Module& module, const Function& entry, const Options& options);

} // namespace warplens::ptx
