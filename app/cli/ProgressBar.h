#pragma once

#include "core/analysis/Analysis.h"

#include <mutex>
#include <thread>

namespace warplens::cli {

/// A line on standard error that shows how far long work has come, and is wiped at the end. It appears only on a
/// terminal, and only after half a second. Any thread may tell it news.
class ProgressBar {
public:
    /// `hint` follows whatever is shown.
    explicit ProgressBar(std::string hint = {});

    /// Without a fraction there is only the text.
    void show(std::optional<double> fraction, std::string text);
    void showCount(std::int64_t done, std::int64_t total, std::string_view noun);

private:
    void keepDrawing(const std::stop_token& stop);

    std::string m_hint;
    std::mutex m_mutex;
    std::optional<double> m_fraction = 0;
    std::string m_text = "Analysing";
    std::jthread m_drawer; ///< Last, so that it ends before the rest goes.
};

/// Analyses the launch, and shows the blocks that are covered.
Expected<Analysis> analyzeShowing(ProgressBar& bar, const Kernel& kernel, AnalysisOptions options = {});

} // namespace warplens::cli
