#include "app/window/model/Padding.h"

#include "core/base/Division.h"

#include <algorithm>
#include <charconv>

namespace warplens::ui {
namespace {

/// The 32 of a declaration that ends in `[32 + PAD]`.
std::optional<std::int64_t> unpaddedRow(const Kernel& kernel, const Buffer& buffer)
{
    if (buffer.shape.size() < 2 || buffer.shapeSpans.empty() || !buffer.shapeSpans.back().isValid())
        return {};
    const std::string_view text = buffer.shapeSpans.back().in(kernel.source.text);
    std::int64_t length = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), length);
    const std::size_t next = text.find_first_not_of(' ', end - text.data());
    const bool isSum = error == std::errc() && next != std::string_view::npos && text[next] == '+';
    return isSum ? std::optional(length) : std::nullopt;
}

std::vector<bool> unusedElements(const Scene& scene, const Buffer& buffer, const std::stop_token& stop)
{
    Access all{.buffer = scene.access().buffer};
    for (const Access& access : scene.analysis->accesses) {
        if (access.buffer != all.buffer)
            continue;
        if (!access.hasCounts())
            return {};
        all.sites.append_range(access.sites);
    }

    const std::int64_t bytes = *buffer.bytes;
    std::vector<std::uint8_t> widthAt(bytes); // Of the widest access that starts at each byte.
    const auto visit = [&](int, int, const Request& request) {
        forEachLane(request.active, [&, widths = widthAt.data(), start = buffer.offset,
                                     width = static_cast<std::uint8_t>(request.width)](int lane) {
            if (const std::int64_t begin = request.address[lane] - start; begin >= 0 && begin < bytes)
                widths[begin] = std::max(widths[begin], width);
        });
    };
    if (!forEachRequest(*scene.kernel, {&all, 1}, scene.inspection->at.block, visit, stop, scene.analysis->cutBy))
        return {};
    std::vector<bool> unused(dividedUp(bytes, buffer.elementBytes), true);
    for (std::int64_t element = 0, byte = 0, reach = 0; byte < bytes; ++element) {
        for (const std::int64_t end = std::min(bytes, byte + buffer.elementBytes); byte < end; ++byte) {
            reach = std::max(reach, byte + widthAt[byte]);
            if (byte < reach)
                unused[element] = false;
        }
    }
    return unused;
}

} // namespace

std::vector<bool> paddingOf(const Scene& scene, const std::stop_token& stop)
{
    if (scene.access().space != Space::Shared || scene.access().buffer == kNone)
        return {};
    const Buffer& buffer = scene.program().buffers[scene.access().buffer];
    if (!buffer.bytes || *buffer.bytes > scene.kernel->launch.gpu->maxSharedBytes)
        return {};

    // It takes another run, which a glimpse affords only where a slider may be moving the padding.
    const std::optional<std::int64_t> row = unpaddedRow(*scene.kernel, buffer);
    if (scene.isGlimpse() && !row)
        return {};

    std::vector<bool> unused = unusedElements(scene, buffer, stop);
    if (row) {
        const std::int64_t pitch = std::max<std::int64_t>(1, buffer.shape.back());
        for (std::int64_t first = 0; first < std::ssize(unused); first += pitch)
            std::fill_n(unused.begin() + first, std::min({*row, pitch, std::ssize(unused) - first}), false);
    } else if (4 * std::ranges::count(unused, true) > std::ssize(unused)) {
        return {};
    }
    return std::ranges::contains(unused, true) ? unused : std::vector<bool>();
}

} // namespace warplens::ui
