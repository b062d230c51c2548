#pragma once

#include "core/analysis/Analysis.h"

#include <chrono>

namespace warplens::ui {

/// Work for a side panel waits this long after an edit, so that it takes no time from a slider.
constexpr std::chrono::milliseconds kSideWorkDelay{120};

/// For work that analyses many texts. Most launches are exact within this many blocks; the others become estimates.
inline AnalysisOptions quickOptions(const std::stop_token& stop)
{
    return {.sample = 64, .stop = stop};
}

} // namespace warplens::ui
