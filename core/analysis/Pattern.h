#pragma once

#include "core/analysis/Explanation.h"

namespace warplens {

/// The regularities in the addresses of one request, from which causes are read.
class Pattern {
public:
    Pattern(const Kernel& kernel, const Access& access, const Inspection& inspection);

    /// The bytes from each of these lanes to its neighbour in the same row of the block, if that is one number.
    std::optional<std::int64_t> strideOf(LaneMask lanes) const;
    /// How many rows of the block the lanes lie in.
    int rowsOf(LaneMask lanes) const;
    /// The bytes from a thread to the one below it in the block, if both are among the lanes.
    std::optional<std::int64_t> rowDistanceOf(LaneMask lanes) const;
    /// The bytes in a row of the array; 0 if it has none.
    std::int64_t arrayPitch() const;
    /// Whether lanes this far apart take one field each from consecutive structs.
    bool isStructStride(std::int64_t stride) const;
    /// "16 floats", or "6 bytes" where that is no whole number of plainly named elements.
    std::string distanceText(std::int64_t bytes) const;

    const Launch& launch;
    const Gpu& gpu;
    const Buffer& buffer;
    const WarpStep& step;
    const Request& request;

private:
    std::int64_t rowOf(int lane) const { return (m_firstThread + lane) / launch.block.x; }

    int m_firstThread;
};

struct Reason {
    Cause cause = Cause::None;
    std::string text;
};

Reason sharedReason(const Pattern& pattern);
Reason constantReason(const Pattern& pattern);
Reason globalReason(const Pattern& pattern);

} // namespace warplens
