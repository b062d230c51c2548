#pragma once

#include "core/ptx/Lowering.h"

namespace warplens::compile {

// PTX has no types or shapes, and the text hides them behind macros and templates. So the compiler is asked: a probe
// is a static_assert, which makes no code, and whose deprecation warning spells the answer.

/// What the probes need to be declared.
std::string_view probeDefinitions();

/// A declaration that asks about a variable, or about one of its members.
std::string probeOf(int number, std::string_view variable, std::string_view member = {});

/// The answers in a compiler's log, each with its probe's number. A probe in a template answers for each instance.
std::multimap<int, ptx::Declared> readProbes(std::string_view log);

} // namespace warplens::compile
