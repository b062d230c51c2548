#pragma once

#include "core/execution/Data.h"

namespace warplens {

/// The lanes of an access that reach one buffer.
struct Reach {
    int buffer = kNone;
    LaneMask lanes = 0;
};

/// Where the lanes of one access point.
class Addresses {
public:
    explicit Addresses(const Program& program) : m_program(program) {}

    /// Works out the fields below for the lanes whose address is known.
    void resolve(const Transfer& transfer, Registers& registers, Slot address, LaneMask lanes);

    std::vector<Reach> reaches;        ///< Nearly always one.
    alignas(32) LaneOffsets offsets{}; ///< From the start of each lane's buffer.
    LaneMask unknown = 0;              ///< Also those that point to no buffer at all.
    LaneMask outOfBounds = 0;
    LaneMask misaligned = 0;
    std::int64_t offsetBits = 0; ///< A low bit that is clear here is clear in every offset.

private:
    int bufferFor(const Transfer& transfer, std::uint64_t address, bool isWide) const;
    int bufferHolding(Space space, std::int64_t offset) const;
    bool resolveTogether(const Transfer& transfer, Registers& registers, Slot address, LaneMask lanes);
    void resolveLane(const Transfer& transfer, std::uint64_t raw, bool isWide, int lane);
    std::uint64_t baseOf(int buffer, std::uint64_t address, bool isWide) const;

    const Program& m_program;
};

/// The offsets, both included, at which the bytes that an access needs lie within a buffer.
struct Bounds {
    std::int64_t first = 0;
    std::int64_t last = 0;
};
Bounds boundsOf(const Buffer& buffer, const Transfer& transfer);

} // namespace warplens
