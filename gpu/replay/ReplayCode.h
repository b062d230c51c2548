#pragma once

#include "gpu/measurement/MemoryInstruction.h"

// The kernels that replay requests. They are PTX, which the driver compiles by itself, and the addresses reach them as
// data, so that one kernel serves every request of an instruction.

namespace warplens::measuring {

constexpr auto kReplayEntry = "replay";

constexpr int kClockedWarps = 32;
constexpr int kClockedRequestsPerLoop = 32;
/// For shared and constant memory. Block b repeats the request in `offsets[32 * b …]` on one SM, with enough warps
/// that nothing but the memory's throughput counts, and writes the SM clock's best of three rounds to `cycles[b]`.
///
/// Parameters: u64 offsets, u64 cycles, u32 loops, u32 zero, u32 warpCopies, u32 copyBytes. Warp w adds
/// `w % warpCopies * copyBytes` to its addresses.
std::string clockedReplayCode(const MemoryInstruction& instruction, int capability);

constexpr int kStreamedWarps = 8;
constexpr int kStreamedRequestsPerWarp = 16;
/// For global memory. Request r of the launch is the one in `offsets`, moved to `base + r % copies * period`.
/// Neighbouring warps make neighbouring requests, as in a real kernel.
///
/// Parameters: u64 offsets, u64 base, u32 copies (a multiple of a block's requests), u32 period, u32 zero.
std::string streamedReplayCode(const MemoryInstruction& instruction, int capability);

} // namespace warplens::measuring
