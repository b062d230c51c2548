#include "gpu/replay/Replayer.h"

#include "core/base/Division.h"
#include "gpu/replay/ReplayCode.h"
#include "gpu/replay/Tiling.h"

#include <algorithm>

namespace warplens::measuring {
namespace {

constexpr std::int64_t kMiB = 1 << 20;
constexpr int kStreamedRuns = 3;
/// Over the buffer in each launch, which makes the cost of launching small beside it.
constexpr int kPasses = 2;
constexpr int kRequestsPerBlock = kStreamedWarps * kStreamedRequestsPerWarp;

} // namespace

std::vector<Timing> Replayer::time(std::span<const Pattern> patterns)
{
    std::vector<Timing> timings;
    while (!patterns.empty()) {
        const MemoryInstruction& instruction = patterns.front().instruction;
        if (instruction.space == Space::Global) {
            timings.push_back(stream(patterns.front()));
            patterns = patterns.subspan(1);
            continue;
        }
        // One request for each SM. Neighbouring SMs share a cache for constants, so those go one at a time.
        const std::size_t atOnce =
            instruction.space == Space::Constant || instruction.isAsyncCopy() ? 1 : m_context.device().multiprocessors;
        const std::size_t count = std::min(patterns.size(), atOnce);
        clock(patterns.first(count), timings);
        patterns = patterns.subspan(count);
    }
    return timings;
}

const Context::Function& Replayer::functionFor(const MemoryInstruction& instruction)
{
    if (const auto found = m_functions.find(instruction); found != m_functions.end())
        return found->second;
    const int capability = m_context.device().capability;
    const std::string code = instruction.space == Space::Global ? streamedReplayCode(instruction, capability)
                                                                : clockedReplayCode(instruction, capability);
    // A block that takes all the shared memory has its SM to itself.
    const int sharedBytes = instruction.space == Space::Shared ? m_context.maxSharedBytes() : 0;
    return m_functions[instruction] = m_context.load(code, kReplayEntry, sharedBytes);
}

void Replayer::uploadOffsets(std::span<const Pattern> patterns)
{
    if (m_table.bytes == 0) {
        // cp.async reads its source from the table too: up to 16 bytes for each lane.
        const int rows = std::max(m_context.device().multiprocessors, 4);
        m_table = m_context.allocate(rows * sizeof(Pattern::offsets), "the requests");
        m_cycles = m_context.allocate(rows * sizeof(std::uint32_t), "the timings");
    }
    std::vector<std::int32_t> offsets;
    for (const Pattern& pattern : patterns)
        offsets.append_range(pattern.offsets);
    m_context.upload(m_table.address, std::as_bytes(std::span(offsets)));
}

void Replayer::clock(std::span<const Pattern> patterns, std::vector<Timing>& timings)
{
    const MemoryInstruction& instruction = patterns.front().instruction;
    const Context::Function& function = functionFor(instruction);
    uploadOffsets(patterns);

    std::uint32_t zero = 0;
    std::uint32_t loops = instruction.space == Space::Shared && !instruction.isAsyncCopy() ? 48 : 12;
    std::uint32_t warpCopies = 1;
    std::uint32_t copyBytes = 0;
    if (instruction.operation == Operation::AtomicLoop) {
        // Warps that shared addresses would make each other's loops retry, which is no cost of the request itself.
        for (const Pattern& pattern : patterns)
            copyBytes = std::max<std::uint32_t>(copyBytes, roundedUp(pattern.end(), kLineBytes));
        warpCopies = std::max(function.sharedBytes / copyBytes, 1U);
        loops = 1;
    }
    std::array<void*, 6> arguments{&m_table.address, &m_cycles.address, &loops, &zero, &warpCopies, &copyBytes};
    m_context.time(
        [&] { m_context.launch(function, {std::ssize(patterns)}, {kWarpLanes * kClockedWarps}, arguments); });

    std::vector<std::uint32_t> cycles(patterns.size());
    m_context.download(std::as_writable_bytes(std::span(cycles)), m_cycles.address);
    const double requests = static_cast<double>(loops) * kClockedRequestsPerLoop * kClockedWarps;
    for (const std::uint32_t total : cycles)
        timings.push_back({.cycles = total / requests});
}

/// Sixteen times L2 where that is free, and at least four times: L2 then holds little of it.
void Replayer::reserveBuffer(std::int64_t patternBytes)
{
    const std::int64_t l2Bytes = m_context.device().l2Bytes;
    const std::int64_t least = std::max(4 * l2Bytes, 32 * kMiB) + patternBytes;
    if (m_buffer.bytes >= least)
        return;
    releaseMemory();
    const std::int64_t wanted = std::clamp(16 * l2Bytes, 256 * kMiB, 1024 * kMiB);
    const std::int64_t bytes = std::max(least, std::min(wanted, m_context.freeBytes() / 2));
    m_buffer = m_context.allocate(bytes, "timing global memory beyond L2");
    m_context.fill(m_buffer, 0x3C);
}

Timing Replayer::stream(const Pattern& pattern)
{
    const Context::Function& function = functionFor(pattern.instruction);
    const Tiling tiling = tilingOf(pattern);
    reserveBuffer(pattern.end() + std::int64_t{kRequestsPerBlock} * tiling.period);
    uploadOffsets({&pattern, 1});

    const std::int64_t blocksPerPass = (m_buffer.bytes - pattern.end()) / tiling.period / kRequestsPerBlock;
    const std::int64_t mostCopies = blocksPerPass * kRequestsPerBlock;
    const std::int64_t blocks = kPasses * blocksPerPass;
    const auto picosecondsOver = [&](std::int64_t count) {
        auto copies =
            static_cast<std::uint32_t>(std::min(roundedUp<std::int64_t>(count, kRequestsPerBlock), mostCopies));
        auto period = static_cast<std::uint32_t>(tiling.period);
        std::uint32_t zero = 0;
        std::array<void*, 5> arguments{&m_table.address, &m_buffer.address, &copies, &period, &zero};
        const auto launch = [&] { m_context.launch(function, {blocks}, {kWarpLanes * kStreamedWarps}, arguments); };
        m_context.time(launch);
        std::array<double, kStreamedRuns> microseconds{};
        std::ranges::generate(microseconds, [&] { return m_context.time(launch); });
        std::ranges::sort(microseconds);
        return 1e6 * microseconds[kStreamedRuns / 2] / static_cast<double>(blocks * kRequestsPerBlock);
    };
    // A large GPU keeps a line in each half of its L2, so a quarter is what surely stays there.
    const std::int64_t copiesInL2 = m_context.device().l2Bytes / 4 / kLineBytes / tiling.lines;
    return {.inL2 = picosecondsOver(std::max<std::int64_t>(copiesInL2, 1)), .beyondL2 = picosecondsOver(mostCopies)};
}

} // namespace warplens::measuring
