#pragma once

#include "core/program/Program.h"
#include "core/source/Settings.h"

namespace warplens::ptx {

/// PTX often gives only an argument's size. Its value, if it has one, shows whether it is a float or negative.
Type guessedType(Type inPtx, const Parameter* value);

/// What stands in for an argument that has no value.
Assumption assumedValue(const std::string& name, Type type, std::int64_t guess, Span span);

/// The bits of an argument of `type`, with zeros above them. A value that it cannot hold is refused.
std::uint64_t scalarBits(const Parameter& value, Type type);

} // namespace warplens::ptx
