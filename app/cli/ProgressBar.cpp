#include "app/cli/ProgressBar.h"

#include "app/cli/Console.h"
#include "core/base/Wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>

namespace warplens::cli {
namespace {

constexpr std::chrono::milliseconds kPatience{500};
constexpr std::chrono::milliseconds kRedrawInterval{100};
constexpr int kBarWidth = 20;

std::string barText(double fraction)
{
    const int filled = std::clamp(static_cast<int>(kBarWidth * fraction), 0, kBarWidth);
    return fmt::format("[{}{}] ", std::string(filled, '#'), std::string(kBarWidth - filled, ' '));
}

/// The terminal is told not to wrap, since a carriage return leads back only to the start of the last row.
void replaceLine(const std::string& text)
{
    std::fputs(("\r\033[?7l" + text + "\033[K\033[?7h").c_str(), stderr);
}

} // namespace

ProgressBar::ProgressBar(std::string hint) : m_hint(std::move(hint))
{
    if (isTerminal(stderr))
        m_drawer = std::jthread([this](const std::stop_token& stop) { keepDrawing(stop); });
}

void ProgressBar::show(std::optional<double> fraction, std::string text)
{
    const std::scoped_lock lock(m_mutex);
    m_fraction = fraction;
    m_text = std::move(text);
}

void ProgressBar::showCount(std::int64_t done, std::int64_t total, std::string_view noun)
{
    show(static_cast<double>(done) / static_cast<double>(total),
         fmt::format("{} of {}", grouped(done), counted(total, noun)));
}

void ProgressBar::keepDrawing(const std::stop_token& stop)
{
    std::condition_variable_any alarm;
    std::unique_lock lock(m_mutex);
    bool isDrawn = false;
    while (!alarm.wait_for(lock, stop, isDrawn ? kRedrawInterval : kPatience, [&] { return stop.stop_requested(); })) {
        replaceLine((m_fraction ? barText(*m_fraction) : "") + m_text + m_hint);
        isDrawn = true;
    }
    if (isDrawn)
        replaceLine({});
}

Expected<Analysis> analyzeShowing(ProgressBar& bar, const Kernel& kernel, AnalysisOptions options)
{
    options.progress = [&bar](std::int64_t covered, std::int64_t total) { bar.showCount(covered, total, "block"); };
    return analyze(kernel, options);
}

} // namespace warplens::cli
