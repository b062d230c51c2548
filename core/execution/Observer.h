#pragma once

#include "core/execution/LatestRequest.h"
#include "core/program/Program.h"

namespace warplens {

class Registers;

/// What the lanes of a store write.
struct StoredBytes {
    LaneMask anyKnown = 0;                        ///< The entries of other lanes mean nothing.
    std::array<std::uint16_t, kMaxLanes> known{}; ///< Bit n: byte n is known.
    std::array<std::array<std::uint8_t, 16>, kMaxLanes> bytes{};
};

/// A request whose addresses are all known; idle lanes repeat the address of an active one. It is valid during the
/// call.
struct RequestEvent {
    const Request& request;
    LatestRequest& latest; ///< The same request, with what else is known of it.
    const Transfer& transfer;
    const Registers& registers;                         ///< For reading loop variables.
    const std::array<std::int64_t, kMaxLanes>& offsets; ///< From the start of each lane's buffer.
    int warp = 0;
    int buffer = kNone; ///< Of the lowest active lane.
    LaneMask outOfBounds = 0;
    LaneMask misaligned = 0;
    const std::array<int, kMaxLanes>* buffers = nullptr; ///< Each lane's, if they differ.
    const StoredBytes* stored = nullptr;                 ///< For a store.

    /// When one block stands for a range of them: how far down and up the others move these addresses.
    std::int64_t driftDown = 0;
    std::int64_t driftUp = 0;

    int bufferOf(int lane) const { return buffers != nullptr ? (*buffers)[lane] : buffer; }
};

/// Where a request's addresses put the first byte of a buffer.
inline std::int64_t startOf(const Program& program, int buffer)
{
    const Buffer& described = program.buffers[buffer];
    const bool isTagged = described.space == Space::Global || described.space == Space::Local;
    return isTagged ? static_cast<std::int64_t>(addressOf(buffer, 0)) : described.offset;
}

/// The executor knows no analysis; it tells an observer what the warps of one block do.
class Observer {
public:
    virtual ~Observer() = default;

    virtual void onRequest(const RequestEvent& event) = 0;
    /// An access ran, or may have run, but an address or the choice of lanes is unknown.
    virtual void onUnknownAccess(int /*site*/, int /*buffer*/) {}
    /// Everything before it is ordered before everything after it.
    virtual void onBarrier() {}
    virtual void onWarpBarrier(int /*warp*/, LaneMask /*lanes*/) {}
    /// Thread `waiting` stands at a barrier that thread `absent` does not reach.
    virtual void onMissedBarrier(const Instruction& /*barrier*/, int /*waiting*/, int /*absent*/) {}
    /// `a` and `b` are that thread's inputs.
    virtual void onUndefined(const Instruction& /*instruction*/, int /*thread*/, std::uint64_t /*a*/,
                             std::uint64_t /*b*/)
    {
    }
    virtual void onCondition(int /*condition*/, LaneMask /*active*/, LaneMask /*holds*/, LaneMask /*unknown*/) {}
};

} // namespace warplens
