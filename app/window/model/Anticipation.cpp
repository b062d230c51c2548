#include "app/window/model/Anticipation.h"

#include "app/window/model/FirstLook.h"
#include "core/source/Settings.h"

#include <algorithm>
#include <ranges>

namespace warplens::ui {
namespace {

using Kernels = std::vector<std::shared_ptr<const Kernel>>;

/// Of all the texts that are loaded ahead, beyond the first.
constexpr std::size_t kMostAnticipatedBytes = 512 << 10;

std::shared_ptr<const Kernel> kernelOf(const Source& source, const Kernels& kernels)
{
    const auto found = std::ranges::find_if(kernels, [&](const auto& kernel) {
        return kernel->source.text == source.text && kernel->source.path == source.path;
    });
    return found == kernels.end() ? nullptr : *found;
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
    m_parameter = std::move(parameter);
    m_values = std::move(values);
}

void Anticipation::start(const std::shared_ptr<const Kernel>& current, const Loader& loader)
{
    // Compiling is too dear for a guess, and a data file may change before the guess comes true.
    if (m_values.empty() || current->mode != Mode::Written || !current->settings.data.empty()) {
        m_kernels.clear();
        return;
    }
    m_job.start([this, current, loader, held = m_kernels, parameter = m_parameter,
                 values = std::exchange(m_values, {})](const Job::Context& context) {
        Kernels kept{current};
        std::vector<Source> missing;
        for (Source& variant : variantsOf(current->source, parameter, values)) {
            if (auto kernel = kernelOf(variant, held))
                kept.push_back(std::move(kernel));
            else
                missing.push_back(std::move(variant));
        }
        context.post([this, kept] { m_kernels = kept; });
        for (const Source& variant : missing) {
            if (context.stop.stop_requested())
                return;
            if (const auto loaded = loadAfter(current.get(), variant, loader))
                context.post([this, kernel = *loaded] { m_kernels.push_back(kernel); });
        }
    });
}

std::shared_ptr<const Kernel> Anticipation::take(const Source& source)
{
    m_job.cancel();
    return kernelOf(source, m_kernels);
}

} // namespace warplens::ui
