#pragma once

#include "core/analysis/Analysis.h"
#include "core/fixes/Workload.h"

#include <map>

namespace warplens::fixes {

/// A layout for some arrays, by their numbers in `Program::buffers`.
struct Change {
    std::vector<int> arrays;
    Layout layout;
};

/// Who reaches each byte of shared memory, and when, in some blocks of a launch. It keeps one checksum for each place,
/// so it does not grow with the run.
///
/// As written, the checksum covers the lane and the request's place in its warp's sequence. The compiler merges and
/// reorders accesses, so as compiled it covers the thread and the barriers passed so far.
struct Trace {
    std::map<int, std::vector<std::uint64_t>> checksums; ///< By array, then by offset.
    std::uint64_t elsewhere = 0;                         ///< Everything that is not within a shared array.
    std::map<int, Workload> workloads;                   ///< By array, if asked for.
};

enum class Workloads { Skip, Collect };

/// Arrays are numbered as in `reference`, and matched by name.
Expected<Trace> traceBlocks(const Kernel& kernel, const Program& reference, std::span<const Dim3> blocks,
                            Workloads workloads, const std::stop_token& stop);

/// Whether the same lanes reach the same elements in the same order, given that the changes moved those elements. If
/// so, and the layouts are one-to-one, every load returns what it returned before.
bool isSameButFor(const Trace& before, const Trace& after, std::span<const Change> changes);

/// All dynamic arrays are the same memory, which goes by the number of the first.
int memoryOf(const Program& program, int array);

} // namespace warplens::fixes
