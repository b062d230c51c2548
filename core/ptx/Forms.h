#pragma once

#include "core/ptx/Alignment.h"

namespace warplens::ptx {

/// What can be told about an access before the launch: its address is some base plus a constant.
struct AccessForm {
    /// How the address moves, if its loop steps it by a constant.
    struct Stepping {
        int loop = 0;
        int walk = 0;                 ///< The same for addresses that keep their distance from each other.
        std::int64_t firstOffset = 0; ///< The constant part of the address in the first iteration.
        std::int64_t step = 0;
        int alignment = 1;          ///< Of the rest, and of the step.
        bool startsAtArray = false; ///< The rest is just where the array is.
        std::optional<std::int64_t> iterations;
    };

    int base = 0;                         ///< Accesses with the same number have the same base.
    std::int64_t offset = 0;              ///< From the base.
    int alignment = 1;                    ///< ptxas knows the base to be a multiple of this, up to 16.
    std::optional<std::uint64_t> operand; ///< An atomic's, if it is a constant.
    std::optional<Stepping> stepping;
};

/// One form for each of `Graph::accesses`. The blocks must be in order.
std::vector<AccessForm> findForms(const Graph& graph, const Structure& structure, const DataFlow& flow,
                                  const SharedOffsets& shared);

/// Adds what ptxas learns of the bases by unrolling short loops completely, and from the vector accesses.
///
/// nvcc steps a 32-bit pointer through shared memory where NVRTC computes 64-bit addresses, and which access that
/// pointer is placed at decides what ptxas can prove. `asNvcc` places it as nvcc would.
void refineAlignments(const Graph& graph, const Structure& structure, bool asNvcc, std::vector<AccessForm>& forms);

} // namespace warplens::ptx
