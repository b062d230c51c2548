#include "core/analysis/Pattern.h"
#include "core/base/Wording.h"
#include "core/hardware/Transactions.h"

#include <fmt/format.h>

namespace warplens {
namespace {

Reason coalescedReason(const Pattern& pattern)
{
    const Request& request = pattern.request;
    const Cost& cost = pattern.step.cost;
    if (laneCount(request.active) == 1)
        return {Cause::None, "Only one lane is active, and memory moves no less than this."};
    if (cost.bytesUsed < laneCount(request.active) * request.width)
        return {Cause::Broadcast,
                fmt::format("Lanes that want the same bytes share them: {} need only {} bytes in all.",
                            laneList(request.active), cost.bytesUsed)};
    return {Cause::None,
            fmt::format("The request is coalesced: {} use {} of the {} bytes that it moves.", laneList(request.active),
                        cost.bytesUsed == cost.bytesMoved ? "all" : std::to_string(cost.bytesUsed), cost.bytesMoved)};
}

/// The first half of the sentence about wasted bytes.
Reason wasteReason(const Pattern& pattern)
{
    const Request& request = pattern.request;
    const std::string_view unit = transactionName(pattern.gpu, request.space);
    const std::optional<std::int64_t> stride = pattern.strideOf(request.active);
    const std::optional<std::int64_t> rowDistance = pattern.rowDistanceOf(request.active);
    const int first = lowestLane(request.active);
    const bool isStrict = pattern.gpu.globalRule == GlobalRule::StrictHalfWarps;

    if (stride && std::abs(*stride) > request.width) {
        const std::string pair = laneCount(request.active) < 2
                                     ? "lanes"
                                     : laneList(laneBit(first) | laneBit(lowestLane(request.active & ~laneBit(first))));
        if (pattern.isStructStride(*stride))
            return {
                Cause::StructFields,
                fmt::format("Each {} is {} bytes and a lane takes {} of them at a time, so the rest lies between {}",
                            pattern.buffer.elementName, pattern.buffer.elementBytes, request.width, pair)};
        if (std::abs(*stride) >= kLineBytes || std::abs(*stride) == pattern.arrayPitch())
            return {Cause::RowPitch,
                    fmt::format("Neighbouring lanes are {} apart, as down a column, so each needs a {} of its own",
                                pattern.distanceText(*stride), unit)};
        return {Cause::Stride, fmt::format("Neighbouring lanes are {} apart, and what lies between {} moves too",
                                           pattern.distanceText(*stride), pair)};
    }
    if (stride && rowDistance && *rowDistance != *stride * pattern.launch.block.x)
        return {Cause::WarpSpansRows,
                fmt::format("The block is {} threads wide, so this warp spans {} of its rows, which start {} apart",
                            pattern.launch.block.x, pattern.rowsOf(request.active),
                            pattern.distanceText(*rowDistance))};
    if (stride == request.width) {
        const std::int64_t boundary = pattern.gpu.globalRule == GlobalRule::Sectors ? kSectorBytes
                                      : isStrict ? std::min(16 * request.width, kLineBytes)
                                                 : pattern.gpu.lineBytes;
        if (const std::int64_t past = request.address[first] & (boundary - 1);
            past != 0 && (!isStrict || request.width >= kWordBytes))
            return {Cause::MisalignedStart,
                    fmt::format("The lanes are consecutive, but lane {} starts {} past a {}-byte boundary", first,
                                counted(past, "byte"), boundary)};
    }
    if (isStrict)
        return {
            Cause::Order,
            "This GPU coalesces only if lane k takes element k of an aligned segment, in elements of 4, 8 or 16 bytes"};
    if (stride || laneCount(request.active) == 1)
        return {Cause::Stride,
                fmt::format("A {} moves whole, and {} do not fill theirs", unit, laneList(request.active))};
    return {Cause::Scattered,
            fmt::format("The addresses are scattered over {}", counted(pattern.step.cost.lines, "line"))};
}

} // namespace

Reason globalReason(const Pattern& pattern)
{
    const Cost& cost = pattern.step.cost;
    if (cost.severity <= 1)
        return coalescedReason(pattern);
    Reason reason = wasteReason(pattern);
    reason.text +=
        fmt::format(": {} of the {} bytes moved are used.", grouped(cost.bytesUsed), grouped(cost.bytesMoved));
    return reason;
}

} // namespace warplens
