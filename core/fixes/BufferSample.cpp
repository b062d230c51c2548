#include "core/fixes/BufferSample.h"

#include "core/analysis/Inspection.h"
#include "core/execution/Observer.h"
#include "core/fixes/Examination.h"

#include <algorithm>

namespace warplens::fixes {
namespace {

constexpr std::size_t kMostForOneBuffer = 2048;
constexpr std::size_t kLeastForOneBuffer = 64;
constexpr std::size_t kMostForAllBuffers = 32'768;

} // namespace

std::map<int, BufferSample> sampleBuffers(const Original& original, const std::set<int>& buffers)
{
    const Kernel& kernel = original.kernel;
    const std::vector<Access>& accesses = original.analysis.accesses;
    const std::size_t wanted = std::clamp(kMostForAllBuffers / buffers.size(), kLeastForOneBuffer, kMostForOneBuffer);
    std::map<int, BufferSample> samples;
    std::size_t unfilled = buffers.size();
    std::stop_source enough;
    const std::stop_callback forwardStop(original.options.stop, [&] { enough.request_stop(); });

    int block = 0;
    const auto keep = [&](int access, int warp, const Request& request) {
        const int buffer = accesses[access].buffer;
        if (!buffers.contains(buffer) || !accesses[access].hasCounts() || samples[buffer].size() == wanted)
            return;
        Request& kept = samples[buffer].emplace_back(SampledRequest{block, warp, request}).request;
        forEachLane(kept.active, [&](int lane) { kept.address[lane] -= startOf(kernel.program, buffer); });
        if (samples[buffer].size() == wanted && --unfilled == 0)
            enough.request_stop();
    };
    for (const Dim3 index : tellingBlocks(kernel, original.analysis)) {
        if (enough.stop_requested() || !forEachRequest(kernel, accesses, index, keep, enough.get_token()))
            break;
        ++block;
    }
    for (auto& [buffer, sample] : samples)
        std::ranges::stable_sort(sample, {}, [](const auto& each) { return std::pair(each.block, each.warp); });
    return samples;
}

} // namespace warplens::fixes
