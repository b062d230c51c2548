#pragma once

#include "core/analysis/Analysis.h"
#include "core/hardware/Schedule.h"

namespace warplens {

/// What one warp does at one step of an access.
struct WarpStep {
    std::int64_t steps = 0; ///< How many requests this warp makes there in all.
    Request request;        ///< No lane is active if the warp has no such step.
    Cost cost;
    Schedule schedule;
    std::array<int, kMaxLanes> buffers{};
    std::array<std::int64_t, kMaxLanes> offsets{}; ///< Bytes from the start of each lane's buffer.
    LaneMask outOfBounds = 0;
    LaneMask misaligned = 0;
    /// For shared memory: the flat index of the thread that last wrote each lane's first byte, or kNone.
    std::array<int, kMaxLanes> writers{};
    /// The loop variables' names and values, in the lowest active lane.
    std::vector<std::pair<std::string, std::string>> loopValues;
};

/// One step of one access, in every warp of one block.
struct Inspection {
    Moment at; ///< The moment asked for, moved into range.
    std::vector<WarpStep> warps;
    Moment worstAt;           ///< Within this block.
    bool isCutShort = false;  ///< By a glimpse, so the warps may have more steps.
    bool knowsWriters = true; ///< Not so in an excerpt, which leaves out stores.

    const WarpStep& selected() const { return warps[at.warp]; }
};

/// Runs the block again, since no trace is stored.
Expected<Inspection> inspect(const Kernel& kernel, const Access& access, Moment at, const std::stop_token& stop = {},
                             const std::optional<Glimpse>& glimpse = {});

/// Runs one block and passes on each request whose addresses are known, with its place in `accesses`.
Expected<void> forEachRequest(const Kernel& kernel, std::span<const Access> accesses, Dim3 block,
                              const std::function<void(int access, int warp, const Request&)>& visit,
                              const std::stop_token& stop = {}, const std::optional<Glimpse>& glimpse = {});

/// "tile[4][0]": the element that holds a byte of a buffer.
std::string elementText(const Buffer& buffer, std::int64_t offset);

/// A register's bits as a number.
std::string valueText(std::uint64_t bits, Type type);

} // namespace warplens
