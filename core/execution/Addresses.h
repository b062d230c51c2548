#pragma once

#include "core/execution/Data.h"
#include "core/execution/LatestRequest.h"

namespace warplens {

/// The lanes of an access that reach one buffer.
struct Reach {
    int buffer = kNone;
    LaneMask lanes = 0;
};

/// Where the lanes of one access point.
class Addresses {
public:
    Addresses(const Program& program, const Plan& plan, const Gpu& gpu);

    /// Works out the fields below for the lanes whose address is known.
    void resolve(const Step& access, Registers& registers, LaneMask lanes);

    UnsharedVector<Reach> reaches;     ///< Nearly always one.
    alignas(32) LaneOffsets offsets{}; ///< From the start of each lane's buffer.
    LaneMask unknown = 0;              ///< Also those that point to no buffer at all.
    LaneMask outOfBounds = 0;
    LaneMask misaligned = 0;
    std::int64_t offsetBits = 0; ///< A bit below the access's width that is clear here is clear in every offset.
    /// The finished request in the usual case: all lanes are aligned and within one buffer, which is not local.
    LatestRequest* whole = nullptr;

private:
    /// What an access keeps from one warp to the next.
    struct Route {
        /// The buffer that addresses must name for the next five fields to hold.
        std::optional<int> named;
        int buffer = kNone;
        int costPeriod = 1;
        std::uint64_t base = 0;  ///< What to take from a register's address to get the offset.
        std::uint64_t start = 0; ///< What to add to that to get the request's.
        std::uint64_t last = 0;  ///< The last offset within bounds.
        LatestRequest latest;
    };

    int bufferFor(const Transfer& transfer, std::uint64_t address, bool isWide) const;
    int bufferHolding(Space space, std::int64_t offset) const;
    std::uint64_t baseOf(int buffer, std::uint64_t address, bool isWide) const;
    bool aim(Route& route, const Transfer& transfer, std::uint64_t address, bool isWide) const;
    bool resolveTogether(const Step& access, Registers& registers, LaneMask lanes);
    template <typename T>
    static bool advance(Route& route, const T* raw, int count, LaneMask lanes, std::int64_t* to);
    void resolveLane(const Transfer& transfer, std::uint64_t raw, bool isWide, int lane);

    const Program& m_program;
    const Plan& m_plan;
    const Gpu& m_gpu;
    UnsharedVector<Route> m_routes;
};

/// The offsets, both included, at which the bytes that an access needs lie within a buffer.
struct Bounds {
    std::int64_t first = 0;
    std::int64_t last = 0;
};
Bounds boundsOf(const Buffer& buffer, const Transfer& transfer);

} // namespace warplens
