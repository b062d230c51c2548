#include "core/analysis/Pattern.h"

#include "core/base/Wording.h"

#include <fmt/format.h>

#include <utility>

namespace warplens {

Pattern::Pattern(const Kernel& kernel, const Access& access, const Inspection& inspection)
    : launch(kernel.launch),
      gpu(*launch.gpu),
      buffer(kernel.program.buffers[access.buffer]),
      step(inspection.selected()),
      request(step.request),
      m_firstThread(inspection.at.warp * gpu.lanes)
{
}

std::optional<std::int64_t> Pattern::strideOf(LaneMask lanes) const
{
    std::optional<std::int64_t> stride;
    bool isRegular = true;
    int previous = kNone;
    forEachLane(lanes, [&](int lane) {
        if (previous != kNone && (rowOf(previous) == rowOf(lane) || launch.block.x == 1)) {
            const std::int64_t distance = request.address[lane] - request.address[previous];
            stride = stride.value_or(distance / (lane - previous));
            isRegular &= distance % (lane - previous) == 0 && distance / (lane - previous) == stride &&
                         step.buffers[lane] == step.buffers[previous];
        }
        previous = lane;
    });
    return isRegular ? stride : std::nullopt;
}

int Pattern::rowsOf(LaneMask lanes) const
{
    int rows = 0;
    std::int64_t previous = kNone;
    forEachLane(lanes, [&](int lane) { rows += std::exchange(previous, rowOf(lane)) != rowOf(lane) ? 1 : 0; });
    return rows;
}

std::optional<std::int64_t> Pattern::rowDistanceOf(LaneMask lanes) const
{
    const LaneMask pairs = launch.block.x < gpu.lanes ? lanes & lanes >> launch.block.x : 0;
    if (pairs == 0)
        return std::nullopt;
    return request.address[lowestLane(pairs) + launch.block.x] - request.address[lowestLane(pairs)];
}

std::int64_t Pattern::arrayPitch() const
{
    return buffer.shape.size() < 2 ? 0 : buffer.shape.back() * buffer.elementBytes;
}

bool Pattern::isStructStride(std::int64_t stride) const
{
    return buffer.elementBytes > request.width && std::abs(stride) == buffer.elementBytes;
}

std::string Pattern::distanceText(std::int64_t bytes) const
{
    const std::string& name = buffer.elementName;
    bytes = std::abs(bytes);
    if (buffer.elementBytes <= 1 || bytes % buffer.elementBytes != 0)
        return counted(bytes, "byte");
    const bool hasPlural = name == "float" || name == "double" || name == "int" || name == "short" || name == "half";
    return counted(bytes / buffer.elementBytes, hasPlural ? name : "element", name == "half" ? "halves" : "");
}

} // namespace warplens
