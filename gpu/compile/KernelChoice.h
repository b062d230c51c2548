#pragma once

#include "core/source/Kernels.h"
#include "core/source/Settings.h"

namespace warplens::compile {

/// The kernel to compile, and how to name it to the compiler.
struct KernelChoice {
    std::optional<WrittenKernel> kernel; ///< Absent if a macro makes it.
    const Outline* file = nullptr;
    std::string expression; ///< "transpose<float, 32>"
    Span span;              ///< Where an error in the expression is to be shown.
};

/// The one that the `kernel` setting names, or else the only one. A template takes its arguments from that setting,
/// from `set` values of the same names, or from its first launch.
KernelChoice chooseKernel(const std::vector<const Outline*>& files, const Settings& settings);

/// The place in `names` of the one that the setting asks for. Without one, several names are refused at `span`.
int chooseName(const std::vector<std::string>& names, const Settings& settings, Span span);

} // namespace warplens::compile
