#pragma once

#include "gpu/measurement/Reading.h"

// The words for measured figures, which the command line and the window share.

namespace warplens::measuring {

/// "8.0 cycles", "115 ps"
std::string measuredFigure(const Reading& reading);

/// "8 cycles", "at least 4 cycles", "16 sectors"
std::string predictedFigure(const Reading& reading);

/// A sentence with the measured figures, and the prediction or the coalesced run that they compare with.
std::string describe(const Reading& reading);

/// "all 512 requests", "a sample: 512 of 131,072 requests"
std::string describeCoverage(const Reading& reading, const Access& access);

/// "never executed", for an access that has no figures although its text was measured.
std::string_view whyNotReplayed(const Access& access);

/// "2,816 GB/s"
std::string rateText(double gigabytesPerSecond);

/// "12.3 µs"
std::string durationText(double microseconds);

/// "12.3 µs (median of 21 runs; half took 12.2 to 12.5 µs)"
std::string describe(const KernelTiming& timing);

/// "NVIDIA H200 (sm_90, 132 SMs, 60 MiB of L2)"
std::string describe(const Device& device);

/// Says that the figures are compared with the device's own rules. Empty if those are the chosen ones.
std::string describeOtherModel(const Device& device, const Gpu& chosen);

} // namespace warplens::measuring
