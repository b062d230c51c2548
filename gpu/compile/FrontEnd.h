#pragma once

#include "core/load/Load.h"

namespace warplens {

/// The `CompiledFrontEnd`: PTX is lowered as it is, and CUDA goes through NVRTC first. Any thread may call it. Code
/// that was compiled lately is not compiled again, whatever happened to its arguments, its launch or its comments.
Expected<Compiled> compileKernel(const Source& source, const Settings& settings, const Target& target);

/// Runs ptxas to learn how many registers a thread uses, which takes as long again as compiling. From then on
/// `compileKernel` gives them too. There are none for a sketch, for PTX, or for a GPU that NVRTC cannot target.
std::optional<int> fetchRegisters(const Kernel& kernel);

/// NVRTC cannot be cancelled. A program that wants to end now must not run its exit handlers while this holds.
bool isCompiling();

/// Whether a text is PTX, by its file's ending or else by how it starts.
bool isPtx(const Source& source);

/// What the `kernel` setting can be for this text: its kernels, with a template once for each launch of it.
std::vector<std::string> listKernels(const Source& source);

} // namespace warplens
