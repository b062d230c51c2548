#pragma once

#include "app/window/measure/Timings.h"

namespace warplens::ui {

/// A text other than the session's, such as a point of a sweep, with all that it takes to look its timings up.
class Variant {
public:
    Variant() = default;
    /// It runs some blocks, so keep it off the GUI thread.
    Variant(const Kernel& kernel, Analysis analysis, const std::stop_token& stop);

    /// A figure, and the GPU that gave it.
    struct Timed {
        double value = 0;
        QString source;
    };

    const Analysis& analysis() const { return m_analysis; }
    /// Cycles a request; picoseconds for global memory.
    std::optional<Timed> meanCost(const Timings& timings, Space space) const;
    /// Microseconds.
    std::optional<Timed> kernelTime(const Timings& timings) const;

private:
    Analysis m_analysis;
    std::vector<measuring::Sample> m_samples;
    std::string m_fingerprint;
};

/// "8.0 cycles", "115 ps"
QString costText(double cost, Space space);

} // namespace warplens::ui
