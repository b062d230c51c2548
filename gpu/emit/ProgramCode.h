#pragma once

#include "core/analysis/Analysis.h"

namespace warplens::matching {

/// A CUDA program that nvcc builds on its own: the matching kernel of a sketch, or the PTX of a compiled kernel, with a
/// `main` that provides the buffers, launches it and prints its time. The analysis must cover the whole launch.
Expected<std::string> writeProgram(const Kernel& kernel, const Analysis& analysis);

} // namespace warplens::matching
