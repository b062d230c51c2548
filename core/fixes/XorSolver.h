#pragma once

#include "core/fixes/Workload.h"

namespace warplens::fixes {

/// Solves for a map of index bits, linear over GF(2), that gives the lanes of each phase different banks. Where it
/// finds none, the result leaves few pairs of lanes in one bank. It is one-to-one, and keeps runs of `granuleBytes`
/// whole. Both sizes are powers of two.
XorMap solveXorMap(const Workload& workload, const Gpu& gpu, int unitBytes, int granuleBytes);

} // namespace warplens::fixes
