#include "gpu/measurement/Pattern.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace warplens::measuring {
namespace {

constexpr std::int64_t kPageBytes = std::int64_t{2} << 20;

std::array<std::int32_t, kWarpLanes> offsetsOf(const Request& request)
{
    std::array<int, kWarpLanes> lanes{};
    int count = 0;
    forEachLane(request.active, [&](int lane) { lanes[count++] = lane; });
    std::sort(lanes.begin(), lanes.begin() + count,
              [&](int a, int b) { return request.address[a] < request.address[b]; });

    std::array<std::int32_t, kWarpLanes> offsets{};
    offsets.fill(Pattern::kIdle);
    std::int64_t previous = request.address[lanes[0]] & -std::int64_t{kLineBytes};
    std::int64_t offset = 0;
    for (const int lane : std::span(lanes).first(count)) {
        const std::int64_t gap = request.address[lane] - previous;
        offset += gap > kPageBytes ? kPageBytes + gap % kPageBytes : gap;
        offsets[lane] = static_cast<std::int32_t>(offset);
        previous = request.address[lane];
    }
    return offsets;
}

} // namespace

Request Pattern::request() const
{
    Request request{.space = instruction.space, .operation = instruction.operation, .width = instruction.width};
    for (int lane = 0; lane < kWarpLanes; ++lane) {
        if (offsets[lane] != kIdle) {
            request.active |= laneBit(lane);
            request.address[lane] = offsets[lane];
        }
    }
    return request;
}

std::int64_t Pattern::end() const
{
    return std::int64_t{std::ranges::max(offsets)} + instruction.width;
}

Pattern Pattern::coalesced() const
{
    const auto active = kWarpLanes - std::ranges::count(offsets, kIdle);
    Pattern twin{instruction};
    for (int lane = 0; lane < kWarpLanes; ++lane)
        twin.offsets[lane] = lane < active ? lane * instruction.width : kIdle;
    return twin;
}

std::string Pattern::key() const
{
    // The opcode alone does not tell these apart.
    std::string key = instruction.opcode();
    if (instruction.operation == Operation::AtomicIncrement)
        key += "+1";
    if (instruction.isAsyncCopy())
        key += fmt::format("+{}", instruction.width);

    char separator = ' ';
    for (const std::int32_t offset : offsets) {
        key += std::exchange(separator, ',');
        key += offset == kIdle ? "-" : std::to_string(offset);
    }
    return key;
}

PatternMaker::PatternMaker(const Program& program, const Access& access)
{
    for (const Transfer& transfer : program.transfers) {
        if (!std::ranges::contains(access.sites, transfer.site))
            continue;
        const MemoryInstruction instruction = instructionOf(transfer, access.space);
        if (!std::ranges::contains(m_instructions, instruction))
            m_instructions.push_back(instruction);
    }
}

std::optional<Pattern> PatternMaker::operator()(const Request& request) const
{
    if (request.space == Space::Local || request.active == 0 || (request.active & ~firstLanes(kWarpLanes)) != 0)
        return std::nullopt;
    const auto found = std::ranges::find_if(m_instructions, [&](const MemoryInstruction& instruction) {
        return instruction.operation == request.operation && instruction.width == request.width &&
               (!isMatrix(request.operation) || 8 * instruction.matrices == laneCount(request.active));
    });
    if (found == m_instructions.end())
        return std::nullopt;
    return Pattern{*found, offsetsOf(request)};
}

} // namespace warplens::measuring
