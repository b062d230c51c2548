#pragma once

#include "app/cli/ProgressBar.h"

namespace CLI {
class App;
}

namespace warplens::cli {

/// The --sample option, which trades exactness for time.
class Sampling {
public:
    void addTo(CLI::App& command);

    AnalysisOptions options() const { return {.sample = m_blocks > 0 ? std::optional(m_blocks) : std::nullopt}; }
    /// One that mentions the option, unless it was given.
    ProgressBar progressBar() const { return ProgressBar(m_blocks > 0 ? "" : " (--sample estimates)"); }

private:
    std::int64_t m_blocks = 0;
};

} // namespace warplens::cli
