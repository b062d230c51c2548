#include "app/window/model/Anticipation.h"

#include "core/source/Settings.h"

#include <algorithm>
#include <ranges>

namespace warplens::ui {
namespace {

using Results = std::vector<std::shared_ptr<const Result>>;

/// Of all the texts that are looked at ahead, beyond the first.
constexpr std::size_t kMostAnticipatedBytes = 1 << 20;

std::shared_ptr<const Result> resultFor(const Source& source, const Results& results)
{
    const auto found = std::ranges::find_if(results, [&](const auto& result) {
        return result->kernel().source.text == source.text && result->kernel().source.path == source.path;
    });
    return found == results.end() ? nullptr : *found;
}

std::vector<Source> variantsOf(const Source& source, const std::string& parameter, std::span<const std::int64_t> values)
{
    std::vector<Source> variants(std::min(values.size(), 1 + kMostAnticipatedBytes / (source.text.size() + 1)), source);
    for (const auto& [variant, value] : std::views::zip(variants, values))
        variant.text = applyEdits(source.text, {editParameter(source.text, parameter, std::to_string(value))});
    return variants;
}

} // namespace

void Anticipation::expect(std::string parameter, std::vector<std::int64_t> values)
{
    m_job.cancel();
    m_parameter = std::move(parameter);
    m_values = std::move(values);
    m_isEditExpected = true;
}

void Anticipation::start(const std::shared_ptr<const Kernel>& current, const Look& look, const Loader& loader)
{
    // Compiling is too dear for a guess, and a data file may change before the guess comes true.
    const bool isWanted = !m_values.empty() && current->mode == Mode::Written && current->settings.data.empty();
    if (std::exchange(m_look, look) != look || !isWanted) {
        m_job.cancel();
        m_results.clear();
    }
    if (!isWanted || m_job.isBusy())
        return;
    m_job.start([this, current, look, loader, held = m_results, parameter = m_parameter,
                 values = m_values](const Job::Context& context) {
        Results kept;
        if (auto shown = resultFor(current->source, held))
            kept.push_back(std::move(shown));
        std::vector<Source> missing;
        for (Source& variant : variantsOf(current->source, parameter, values)) {
            if (auto result = resultFor(variant, held))
                kept.push_back(std::move(result));
            else
                missing.push_back(std::move(variant));
        }
        context.post([this, kept] { m_results = kept; });
        for (const Source& variant : missing) {
            if (context.stop.stop_requested())
                return;
            if (Expected<Result> made = firstLookAt(variant, current.get(), loader, look, context.stop))
                context.post(
                    [this, result = std::make_shared<const Result>(std::move(*made))] { m_results.push_back(result); });
        }
    });
}

std::shared_ptr<const Result> Anticipation::take(const Source& source, const Look& look)
{
    m_job.cancel();
    if (!std::exchange(m_isEditExpected, false))
        m_values.clear();
    return look == m_look ? resultFor(source, m_results) : nullptr;
}

} // namespace warplens::ui
