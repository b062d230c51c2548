#pragma once

#include "core/program/Instruction.h"

#include <map>
#include <string>

namespace warplens::sketch {

/// A scalar or vector type that needs no declaration.
struct BuiltinType {
    Type scalar = Type::S32;
    int components = 0; ///< 0 for a scalar.
    int alignment = 0;  ///< Of a vector.
};

/// All but void and bool. Types of several keywords have their usual spelling: "unsigned long long".
const std::map<std::string, BuiltinType, std::less<>>& builtinTypes();

const BuiltinType* findBuiltinType(std::string_view name);

} // namespace warplens::sketch
