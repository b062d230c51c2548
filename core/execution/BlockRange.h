#pragma once

#include "core/base/Dim3.h"

namespace warplens {

/// A way to divide a range of blocks along one axis.
struct Split {
    enum class Kind {
        Cut,        ///< In two, before the block number `at`.
        Interleave, ///< Into `at` ranges, each of which takes every `at`th block.
    };

    Kind kind = Kind::Interleave;
    int axis = 0;
    std::int64_t at = 1;
};

/// The blocks `first + stride * i`, for every index i within `shape`.
struct BlockRange {
    Dim3 first{0, 0, 0};
    Dim3 shape;
    Dim3 stride;

    Dim3 blockAt(std::int64_t flat) const;
    std::int64_t partCount(const Split& split) const;
    BlockRange part(const Split& split, std::int64_t number) const;
    /// The split that leaves each part one block thick along an axis.
    Split slices(int axis) const { return {Split::Kind::Interleave, axis, shape[axis]}; }
};

} // namespace warplens
