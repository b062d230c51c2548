#pragma once

#include "gpu/emit/LaunchPlan.h"

namespace warplens::matching {

/// The matching kernel of a sketch: CUDA C++ that makes exactly the requests that were analysed. It includes no header.
struct KernelCode {
    std::string text;
    std::string name; ///< With its namespace.
    LaunchPlan plan;
    std::vector<std::string> argumentTypes; ///< For each of the plan's arguments.
};

/// It is printed from the Program, in which macros, assumed values and damaged fragments are already resolved.
Expected<KernelCode> writeKernel(const Kernel& kernel, const Analysis& analysis);

} // namespace warplens::matching
