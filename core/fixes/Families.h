#pragma once

#include "core/fixes/Workload.h"
#include "core/program/Program.h"

namespace warplens::fixes {

/// Lists the layouts of each kind that are worth trying for one array, simplest first. Each keeps vectors and matrix
/// rows whole and aligned.
class Families {
public:
    Families(const Workload& workload, const Buffer& array, const Gpu& gpu);

    std::int64_t bytes() const { return m_bytes; }
    /// Whether every access takes only a part of an element, as with the fields of a struct.
    bool reachesFields() const { return m_array.elementBytes > m_workload.widest(); }

    /// The padding that the array has already: the end of each row, if nothing reaches it.
    std::optional<Unpadding> unpadding() const;

    std::vector<Layout> rowPaddings() const;
    /// Those that also add rows to each plane.
    std::vector<Layout> planePaddings() const;
    std::vector<Layout> periodicPaddings() const;
    std::vector<Layout> elementPaddings() const;
    std::vector<Layout> swaps() const;
    std::vector<Layout> swizzles() const;
    std::vector<Layout> rotations() const;
    std::vector<Layout> xorMaps() const;
    /// Those that move the fields of an element apart.
    std::vector<Layout> fieldSwizzles() const;

private:
    std::vector<Layout> swizzlesIn(int unitBytes) const;
    std::vector<Layout> rowSwizzles(std::int64_t pitch) const;
    std::vector<std::int64_t> likelyPitches() const;
    bool hasWholeRows() const;

    const Workload& m_workload;
    const Buffer& m_array;
    const Gpu& m_gpu;
    std::int64_t m_bytes;
    std::int64_t m_count;   ///< Of elements.
    std::int64_t m_granule; ///< The fewest elements that hold a whole number of the widest access.
    int m_bankRowBytes;
    std::int64_t m_period; ///< The fewest elements that fill whole rows of banks.
    std::vector<std::int64_t> m_pitches;
};

} // namespace warplens::fixes
