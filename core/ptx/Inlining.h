#pragma once

#include "core/program/Program.h"
#include "core/ptx/Graph.h"

#include <functional>

namespace warplens::ptx {

/// Where a statement is in the user's text; an invalid span if it is nowhere in it.
using Locator = std::function<Span(const Statement&)>;

/// Translates an entry, and in its place every function that it calls. `span` stands for what has no other.
Graph buildGraph(const Module& module, const Function& entry, const Target& target, const Locator& locate, Span span);

} // namespace warplens::ptx
