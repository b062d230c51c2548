#pragma once

#include "core/execution/Registers.h"

namespace warplens {

/// Lanes of one warp that stand at the same step.
struct Path {
    int step = 0;
    LaneMask lanes = 0;
};

/// A path that stands at a barrier.
struct WaitingPath {
    Path next;           ///< Where it goes on.
    int barrier = kNone; ///< The instruction; kNone if the path skipped code that may hold a barrier.
    int number = 0;
    int threads = 0; ///< How many it waits for; 0 for the whole block.
};

struct Warp {
    int index = 0;
    Registers* registers = nullptr; ///< Held from its first step to its last.
    LaneMask ended = 0;             ///< Lanes that reached the normal end.
    /// Lanes that skipped an early exit on an unknown value, so that they may or may not be running.
    LaneMask uncertain = 0;
    std::int64_t instructions = 0; ///< Run so far.
    bool isHalted = false;         ///< At the end of a glimpse.
    UnsharedVector<Path> runnable; ///< The one that is furthest behind comes last.
    UnsharedVector<WaitingPath> waiting;

    bool canRun() const { return !runnable.empty() && !isHalted; }
    /// Makes a path runnable, joining any that stands at the same step.
    void schedule(Path path);
    void describe(BlockState& state) const;
    int threadOf(int lane, int lanes) const { return index * lanes + lane; }
};

} // namespace warplens
