#pragma once

#include "core/analysis/Analysis.h"
#include "core/hardware/Transactions.h"
#include "gpu/measurement/MemoryInstruction.h"

namespace warplens::measuring {

constexpr int kWarpLanes = 32;

/// A request as it is replayed, and what a timing belongs to. Requests that differ only by a whole number of 128-byte
/// lines have the same pattern, whatever text they came from.
struct Pattern {
    static constexpr std::int32_t kIdle = -1;

    MemoryInstruction instruction;
    /// Each lane's bytes from the start of the lowest line, or `kIdle`. In global memory, a gap of more than 2 MiB
    /// between lanes is shortened by whole multiples of 2 MiB, so that every pattern fits in a buffer.
    std::array<std::int32_t, kWarpLanes> offsets{};

    Request request() const;
    /// Where the highest lane's data ends.
    std::int64_t end() const;
    /// The same instruction with as many lanes, at consecutive and aligned addresses.
    Pattern coalesced() const;
    /// Its name in a recording: "ld.volatile.shared.b32 0,128,-,384,…".
    std::string key() const;

    auto operator<=>(const Pattern&) const = default;
};

/// Turns the requests of one access into patterns.
class PatternMaker {
public:
    PatternMaker(const Program& program, const Access& access);

    /// Absent for what cannot be replayed: local memory, and waves of more than 32 lanes.
    std::optional<Pattern> operator()(const Request& request) const;

private:
    std::vector<MemoryInstruction> m_instructions;
};

} // namespace warplens::measuring
