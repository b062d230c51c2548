#include "core/hardware/Occupancy.h"

#include "core/base/Division.h"
#include "core/base/Wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens {
namespace {

constexpr int kUnlimited = INT32_MAX;

std::int64_t blocksByRegisters(const Gpu& gpu, int warps, std::int64_t registers)
{
    const int available = gpu.multiprocessor.registers;
    // Compute capability 1.x hands out registers to whole blocks, for pairs of warps.
    if (gpu.capability < 20)
        return available / roundedUp(roundedUp(warps, 2) * gpu.lanes * registers, gpu.capability < 12 ? 256 : 512);

    const std::int64_t perWarp = roundedUp(gpu.lanes * registers, gpu.capability < 30 ? 64 : 256);
    const int perBlock = gpu.capability == 53 || gpu.capability == 62 ? 32 * 1024 : std::min(available, 64 * 1024);
    // A block must fit with its warps spread evenly over the SM's partitions, each of which has its own registers.
    if (perWarp * roundedUp(warps, gpu.capability < 30 ? 2 : 4) > perBlock)
        return 0;
    const int partitions = gpu.capability < 30 || gpu.capability == 60 ? 2 : 4;
    return available / partitions / perWarp * partitions / warps;
}

std::int64_t blocksBySharedMemory(const Gpu& gpu, std::int64_t sharedBytes)
{
    if (sharedBytes > gpu.maxSharedBytes)
        return 0;
    const int reserved = gpu.capability >= 80 ? 1024 : 0;
    const std::int64_t taken = roundedUp(sharedBytes + reserved, gpu.multiprocessor.sharedUnit);
    return taken == 0 ? kUnlimited : gpu.multiprocessor.sharedBytes / taken;
}

} // namespace

std::optional<Occupancy> occupancyOf(const Gpu& gpu, int threads, std::int64_t sharedBytes,
                                     std::optional<int> registers)
{
    if (gpu.isAmd())
        return std::nullopt;
    const int warps = dividedUp(threads, gpu.lanes);
    const std::array<std::pair<std::int64_t, const char*>, 4> limits{{
        {gpu.multiprocessor.warps / warps, "warps"},
        {gpu.multiprocessor.blocks, "blocks"},
        {blocksBySharedMemory(gpu, sharedBytes), "shared memory"},
        {registers.value_or(0) > 0 ? blocksByRegisters(gpu, warps, *registers) : kUnlimited, "registers"},
    }};
    const auto blocks = static_cast<int>(std::ranges::min(limits).first);
    Occupancy occupancy{.blocks = blocks,
                        .warps = blocks * warps,
                        .maxWarps = gpu.multiprocessor.warps,
                        .countsRegisters = registers.has_value()};
    for (const auto& [allowed, name] : limits)
        if (allowed == blocks)
            occupancy.limitedBy.emplace_back(name);
    return occupancy;
}

std::string describe(const Occupancy& occupancy)
{
    if (occupancy.warps == occupancy.maxWarps)
        return occupancy.countsRegisters ? "100%" : "100% if registers allow";
    const std::string text =
        fmt::format("{}{:.0f}%", occupancy.countsRegisters ? "" : "at most ", 100 * occupancy.fraction());

    std::vector<std::string> limits = occupancy.limitedBy;
    for (std::string& limit : limits)
        if (limit == "warps" || limit == "blocks")
            limit = fmt::format("the {} an SM holds", limit);
    return text + ", limited by " + listed(limits);
}

} // namespace warplens
