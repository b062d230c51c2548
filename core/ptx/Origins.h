#pragma once

#include "core/ptx/DataFlow.h"

#include <functional>

namespace warplens::ptx {

std::optional<Space> spaceOf(const Declaration& variable);

/// Marks the 64-bit fields that are used as addresses. `mayBePointer(field)` rules out those that are known not to be.
void findPointerFields(Graph& graph, const DataFlow& flow, const std::function<bool(const Field&)>& mayBePointer);

/// Gives each access its space and, where only one is possible, its origin. Settles every `IsInSpace` that it can.
void traceOrigins(Graph& graph, const DataFlow& flow, const Module& module);

} // namespace warplens::ptx
