#include "core/hardware/Gpu.h"

#include "core/base/Wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens {
namespace {

constexpr int kKi = 1024;

std::vector<Gpu> makeTable()
{
    using S = SharedRule;
    using G = GlobalRule;
    // clang-format off
    return {
        // id, family, products, capability, rules, shared bytes a block, {warps, blocks, registers, shared bytes, unit}
        {"sm_10", "Tesla", {"8800 GTX", "8800 Ultra", "C870", "G80"},
            10, S::Tesla, G::StrictHalfWarps, 16 * kKi, {24, 8, 8 * kKi, 16 * kKi, 512}},
        {"sm_11", "Tesla", {"8800 GT", "9800 GTX", "9800 GT", "9600 GT", "9500 GT", "9400 GT", "9400M", "8600 GT",
                            "8600M GT", "8500 GT", "8400 GS", "GTS 250", "G92"},
            11, S::Tesla, G::StrictHalfWarps, 16 * kKi, {24, 8, 8 * kKi, 16 * kKi, 512}},
        {"sm_12", "Tesla", {"GT 240", "GT 220", "GT 330M"},
            12, S::Tesla, G::ShrinkingSegments, 16 * kKi, {32, 8, 16 * kKi, 16 * kKi, 512}},
        {"sm_13", "Tesla", {"GTX 280", "GTX 295", "GTX 285", "GTX 275", "GTX 260", "C1060", "S1070", "GT200"},
            13, S::Tesla, G::ShrinkingSegments, 16 * kKi, {32, 8, 16 * kKi, 16 * kKi, 512}},
        {"sm_20", "Fermi", {"GTX 480", "GTX 580", "GTX 470", "GTX 465", "GTX 570", "GTX 590", "C2050", "C2070", "C2075",
                            "M2050", "M2070", "M2090"},
            20, S::Fermi, G::Fermi, 48 * kKi, {48, 8, 32 * kKi, 48 * kKi, 128}},
        {"sm_21", "Fermi", {"GTX 460", "GTX 560", "GTX 550", "GTS 450", "GT 430", "GT 540M"},
            21, S::Fermi, G::Fermi, 48 * kKi, {48, 8, 32 * kKi, 48 * kKi, 128}},
        {"sm_30", "Kepler", {"GTX 680", "GTX 770", "GTX 690", "GTX 670", "GTX 660", "GTX 650", "GTX 760", "GT 650M",
                             "GT 750M", "K10"},
            30, S::Kepler, G::Kepler, 48 * kKi, {64, 16, 64 * kKi, 48 * kKi, 256}},
        {"sm_30_8byte", "Kepler, 8-byte banks", {"GTX 680", "GTX 770"},
            30, S::KeplerWide, G::Kepler, 48 * kKi, {64, 16, 64 * kKi, 48 * kKi, 256}},
        {"sm_35", "Kepler", {"K20", "K40", "K20c", "K20m", "K20X", "K40c", "K40m", "GTX 780", "GTX Titan"},
            35, S::Kepler, G::Kepler, 48 * kKi, {64, 16, 64 * kKi, 48 * kKi, 256}},
        {"sm_35_8byte", "Kepler, 8-byte banks", {"K20", "K40"},
            35, S::KeplerWide, G::Kepler, 48 * kKi, {64, 16, 64 * kKi, 48 * kKi, 256}},
        {"sm_37", "Kepler", {"K80"},
            37, S::Kepler, G::Kepler, 48 * kKi, {64, 16, 128 * kKi, 112 * kKi, 256}},
        {"sm_50", "Maxwell", {"GTX 750", "GTX 960M", "GTX 950M", "940MX"},
            50, S::Maxwell, G::Sectors, 48 * kKi, {64, 32, 64 * kKi, 64 * kKi, 256}},
        {"sm_52", "Maxwell", {"GTX 980", "GTX 970", "GTX 960", "GTX 950", "GTX Titan X", "M40", "M60"},
            52, S::Maxwell, G::Sectors, 48 * kKi, {64, 32, 64 * kKi, 96 * kKi, 256}},
        {"sm_53", "Maxwell", {"Jetson Nano", "Jetson TX1"},
            53, S::Maxwell, G::Sectors, 48 * kKi, {64, 32, 64 * kKi, 64 * kKi, 256}},
        {"sm_60", "Pascal", {"P100", "GP100"},
            60, S::Maxwell, G::Sectors, 48 * kKi, {64, 32, 64 * kKi, 64 * kKi, 256}},
        {"sm_61", "Pascal", {"GTX 1080", "GTX 1070", "GTX 1060", "GTX 1050", "GT 1030", "Titan Xp", "P40", "P4"},
            61, S::Maxwell, G::Sectors, 48 * kKi, {64, 32, 64 * kKi, 96 * kKi, 256}},
        {"sm_62", "Pascal", {"Jetson TX2"},
            62, S::Maxwell, G::Sectors, 48 * kKi, {64, 32, 64 * kKi, 64 * kKi, 256}},
        {"sm_70", "Volta", {"V100", "Titan V", "GV100"},
            70, S::Maxwell, G::Sectors, 96 * kKi, {64, 32, 64 * kKi, 96 * kKi, 256}},
        {"sm_72", "Volta", {"Jetson Xavier", "AGX Xavier"},
            72, S::Maxwell, G::Sectors, 96 * kKi, {64, 32, 64 * kKi, 96 * kKi, 256}},
        {"sm_75", "Turing", {"T4", "RTX 2080", "RTX 2070", "RTX 2060", "GTX 1660", "GTX 1650", "Titan RTX"},
            75, S::Maxwell, G::Sectors, 64 * kKi, {32, 16, 64 * kKi, 64 * kKi, 256}},
        {"sm_80", "Ampere", {"A100", "A30", "A800"},
            80, S::Maxwell, G::Sectors, 163 * kKi, {64, 32, 64 * kKi, 164 * kKi, 128}},
        {"sm_86", "Ampere", {"RTX 3090", "A10", "RTX 3080", "RTX 3070", "RTX 3060", "RTX 3050", "A10G", "A40",
                             "RTX A6000", "RTX A5000", "RTX A4000", "RTX A2000"},
            86, S::Maxwell, G::Sectors, 99 * kKi, {48, 16, 64 * kKi, 100 * kKi, 128}},
        {"sm_87", "Ampere", {"Jetson Orin", "AGX Orin"},
            87, S::Maxwell, G::Sectors, 163 * kKi, {48, 16, 64 * kKi, 164 * kKi, 128}},
        {"sm_89", "Ada", {"RTX 4090", "L40S", "RTX 4080", "RTX 4070", "RTX 4060", "RTX 4050", "L4", "L40", "L20",
                          "RTX 6000 Ada"},
            89, S::Maxwell, G::Sectors, 99 * kKi, {48, 24, 64 * kKi, 100 * kKi, 128}},
        {"sm_90", "Hopper", {"H100", "H200", "GH200", "H800", "H20"},
            90, S::Maxwell, G::Sectors, 227 * kKi, {64, 32, 64 * kKi, 228 * kKi, 128}},
        {"sm_100", "Blackwell", {"B200", "GB200", "B100"},
            100, S::Maxwell, G::Sectors, 227 * kKi, {64, 32, 64 * kKi, 228 * kKi, 128}},
        {"sm_103", "Blackwell", {"B300", "GB300"},
            103, S::Maxwell, G::Sectors, 227 * kKi, {64, 32, 64 * kKi, 228 * kKi, 128}},
        {"sm_110", "Blackwell", {"Jetson Thor"},
            110, S::Maxwell, G::Sectors, 227 * kKi, {48, 24, 64 * kKi, 228 * kKi, 128}},
        {"sm_120", "Blackwell", {"RTX 5090", "RTX 5080", "RTX 5070", "RTX 5060", "RTX 5050", "RTX PRO 6000"},
            120, S::Maxwell, G::Sectors, 99 * kKi, {48, 24, 64 * kKi, 100 * kKi, 128}},
        {"sm_121", "Blackwell", {"GB10", "DGX Spark"},
            121, S::Maxwell, G::Sectors, 99 * kKi, {48, 24, 64 * kKi, 100 * kKi, 128}},
        // ..., lanes, bytes in a cache line
        {"gfx90a", "CDNA2", {"MI200", "MI250", "MI250X", "MI210"}, 0, S::Cdna, G::CacheLines, 64 * kKi, {}, 64, 64},
        {"gfx942", "CDNA3", {"MI300", "MI325X", "MI300X", "MI300A"}, 0, S::Cdna, G::CacheLines, 64 * kKi, {}, 64},
        {"gfx950", "CDNA4", {"MI350", "MI355X", "MI350X"}, 0, S::Cdna4, G::CacheLines, 160 * kKi, {}, 64},
        {"gfx1100", "RDNA3", {"RX 7900", "W7900"}, 0, S::Rdna3, G::CacheLines, 64 * kKi, {}},
        {"gfx1201", "RDNA4", {"RX 9070", "R9700"}, 0, S::Rdna4, G::CacheLines, 64 * kKi, {}},
    };
    // clang-format on
}

} // namespace

int Gpu::maxThreads() const
{
    return sharedRule == SharedRule::Tesla ? 512 : 1024;
}

Dim3 Gpu::maxBlock() const
{
    return {maxThreads(), maxThreads(), isAmd() ? maxThreads() : 64};
}

Dim3 Gpu::maxGrid() const
{
    constexpr std::int64_t kShort = 65535;
    return {isAmd() || capability >= 30 ? INT32_MAX : kShort, kShort, sharedRule == SharedRule::Tesla ? 1 : kShort};
}

std::string Gpu::title() const
{
    const auto named = std::min<std::ptrdiff_t>(2, std::ssize(products));
    return fmt::format("{} · {}", family, fmt::join(products.begin(), products.begin() + named, ", "));
}

std::span<const Gpu> allGpus()
{
    static const std::vector<Gpu> table = makeTable();
    return table;
}

const Gpu& defaultGpu()
{
    static const Gpu& gpu = gpuForCapability(90);
    return gpu;
}

const Gpu& gpuForCapability(int capability)
{
    const Gpu* nearest = &allGpus().front();
    for (const Gpu& gpu : allGpus())
        if (gpu.capability <= capability && gpu.capability > nearest->capability)
            nearest = &gpu;
    return *nearest;
}

std::string_view transactionName(const Gpu& gpu, Space space)
{
    if (space == Space::Shared || space == Space::Constant)
        return space == Space::Shared ? "wavefront" : "pass";
    return gpu.globalRule == GlobalRule::Sectors ? "sector" : gpu.isAmd() ? "cache line" : "transaction";
}

std::string countedTransactions(std::int64_t count, const Gpu& gpu, Space space)
{
    return counted(count, transactionName(gpu, space), space == Space::Constant ? "passes" : "");
}

} // namespace warplens
