#pragma once

#include "core/base/Diagnostic.h"
#include "core/hardware/Gpu.h"

#include <map>
#include <optional>

namespace warplens::measuring {

/// A real GPU, as its driver describes it.
struct Device {
    int index = 0;
    std::string name;
    int capability = 0; ///< Ten times the compute capability.
    int multiprocessors = 0;
    std::int64_t l2Bytes = 0;
    std::int64_t memoryBytes = 0;

    /// The row whose rules predict it.
    const Gpu& model() const { return gpuForCapability(capability); }
    /// Whether timings from one stand for the other.
    bool isSameKindAs(const Device& other) const;
};

/// What replaying one `Pattern` took. The figures of the other spaces are 0.
struct Timing {
    double cycles = 0; ///< Shared and constant memory: how long a request occupies one SM.
    /// Global memory: picoseconds for each request with the whole GPU at work, on data that fits in L2 and on far more.
    double inL2 = 0;
    double beyondL2 = 0;
};

/// What one launch of the whole kernel took, in microseconds. Half the runs lie between the quartiles.
struct KernelTiming {
    double median = 0;
    double lowerQuartile = 0;
    double upperQuartile = 0;
    int runs = 0;
};

/// Everything timed on one kind of GPU. It names no text, so one recording serves every position of a slider.
struct Recording {
    Device device;
    std::string date;                            ///< Of the newest timing: "2026-10-28".
    std::map<std::string, Timing> requests;      ///< By `Pattern::key`.
    std::map<std::string, KernelTiming> kernels; ///< By `fingerprintOf`.
};

/// One recording for each kind of GPU, the one added to most recently first.
using Recordings = std::vector<Recording>;

/// Where both have a timing, the one in `newer` stays.
void merge(Recordings& recordings, Recording newer);

/// The contents of a `.warptimes` file, which is JSON with a format version.
std::string writeRecordings(const Recordings& recordings);
Expected<Recordings> readRecordings(std::string_view text);

} // namespace warplens::measuring
