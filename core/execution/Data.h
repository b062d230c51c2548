#pragma once

#include "core/execution/Registers.h"

#include <span>

namespace warplens {

using LaneOffsets = std::array<std::int64_t, kMaxLanes>;

/// Evaluates a buffer's initial contents on demand, for a warp at a time.
class ContentsReader {
public:
    ContentsReader(const Contents& contents, int lanes);
    ~ContentsReader();

    /// Reads `size` bytes at each lane's offset, which must not be negative. It returns the lanes that are unknown.
    LaneMask read(const LaneOffsets& offsets, LaneMask lanes, int size, LaneValues& values);

private:
    class Formula;

    /// Replaces each index by its element.
    LaneMask lookUp(LaneValues& values, LaneMask lanes);

    const Contents& m_contents;
    int m_lanes;
    std::unique_ptr<Formula> m_formula;
};

/// Fills `bytes` with what the contents hold from element `first` on, exactly as the executor sees them. An element
/// whose formula is undefined gives 0.
void readContents(const Contents& contents, std::int64_t first, std::span<std::uint8_t> bytes);

} // namespace warplens
