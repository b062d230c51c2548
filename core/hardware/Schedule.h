#pragma once

#include "core/hardware/Banks.h"

#include <bitset>
#include <vector>

namespace warplens {

/// What one bank delivers in one wavefront. More than one lane is a broadcast.
struct BankCell {
    int bank = 0;
    std::int64_t address = 0; ///< Of the word.
    LaneMask lanes = 0;
};

struct Wavefront {
    std::vector<BankCell> cells;
};

/// Its depth is the number of its wavefronts, which is 0 if all its lanes are idle.
struct Phase {
    LaneMask lanes = 0; ///< Idle ones included.
    /// Which word of each lane it moves, on GPUs that issue a wide access as separate 4-byte ones; otherwise 0.
    int word = 0;
    std::vector<Wavefront> wavefronts;
};

/// A sector, a cache line, or an old GPU's transaction. Two can cover the same bytes.
struct Transaction {
    std::int64_t address = 0;
    int bytes = 32;
    LaneMask lanes = 0;
    std::bitset<128> used; ///< Bit n: a lane asked for byte n.
};

/// How the hardware serves one request, for drawing. It comes from the same rules as the request's `Cost`.
struct Schedule {
    BankLayout layout;
    /// Shared memory; also constant memory, where each wavefront is a pass with a single cell in bank 0.
    std::vector<Phase> phases;
    std::vector<Transaction> transactions; ///< Global and local memory, by address.
    /// Each lane's colour: the words wanted from its bank in its phase, or else the request's severity; 0 if idle.
    std::array<float, kMaxLanes> severity{};
};

Schedule scheduleOf(const Request& request, const Gpu& gpu);

} // namespace warplens
