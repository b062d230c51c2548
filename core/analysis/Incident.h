#pragma once

#include "core/analysis/Analysis.h"

namespace warplens {

/// The bare facts of a finding, as an observer meets them.
struct Incident {
    Finding::Kind kind = Finding::Kind::Race;
    int site = kNone;
    int otherSite = kNone;
    int buffer = kNone;
    int otherBuffer = kNone;                  ///< It differs from `buffer` only between dynamic arrays, which overlap.
    const Instruction* instruction = nullptr; ///< For a barrier, or for arithmetic.
    int thread = 0;
    int otherThread = kNone;
    LaneMask lanes = 0;      ///< The lanes of that thread's warp that do the same, if it is known.
    std::int64_t offset = 0; ///< In the buffer.
    std::array<std::uint64_t, 2> inputs{};
    Moment at;
};

} // namespace warplens
