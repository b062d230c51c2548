#pragma once

#include "gpu/measurement/Recording.h"
#include "gpu/measurement/Sample.h"

namespace warplens::measuring {

/// A global access with the whole GPU at work.
struct Throughput {
    double picoseconds = 0;          ///< For each request.
    double coalescedPicoseconds = 0; ///< For as many lanes at consecutive, aligned addresses.
    double usefulGigabytesPerSecond = 0;
    double coalescedGigabytesPerSecond = 0;

    double slowdown() const { return picoseconds / coalescedPicoseconds; }
};

/// The timings of a sample, beside what the rules of the GPU that was timed predict for the same requests. All figures
/// are means over those requests.
struct Reading {
    Space space = Space::Shared;
    std::int64_t requests = 0;

    // Shared and constant memory.
    double cycles = 0;
    double predictedCycles = 0;
    /// The rules give only a floor: a compare-and-swap loop retries, and cp.async also waits for its source.
    bool predictsFloor = false;
    /// Some request's timing is not what the rules predict. Never set for global memory, as sectors are not time.
    bool disagrees = false;

    // Global memory.
    double sectors = 0;
    double coalescedSectors = 0;
    Throughput inL2;
    Throughput beyondL2;
    bool fitsInL2 = false; ///< The data of the user's launch.

    const Throughput& throughput() const { return fitsInL2 ? inL2 : beyondL2; }
};

/// Absent unless the recording has a timing for every request of the sample.
std::optional<Reading> readingOf(const Recording& recording, const Sample& sample, std::int64_t footprint);

/// About how many bytes of global memory the launch needs in L2, which holds whole lines.
std::int64_t footprintOf(const Analysis& analysis);

/// The patterns that `readingOf` needs timings for.
std::vector<Pattern> patternsToTime(const Sample& sample);

} // namespace warplens::measuring
