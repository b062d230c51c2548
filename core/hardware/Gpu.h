#pragma once

#include "core/base/Dim3.h"
#include "core/base/Memory.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace warplens {

/// On NVIDIA, a block gets more only as dynamic memory, and only if the host asks for it.
constexpr int kMaxStaticSharedBytes = 48 * 1024;

enum class SharedRule { Tesla, Fermi, Kepler, KeplerWide, Maxwell, Cdna, Cdna4, Rdna3, Rdna4 };
enum class GlobalRule { StrictHalfWarps, ShrinkingSegments, Fermi, Kepler, Sectors, CacheLines };

/// What one multiprocessor holds. It is all 0 for AMD, whose occupancy is not modelled.
struct Multiprocessor {
    int warps = 0;
    int blocks = 0;
    int registers = 0;
    int sharedBytes = 0;
    int sharedUnit = 0; ///< Shared memory is handed out in multiples of this.
};

struct Gpu {
    std::string_view id;                    ///< "sm_90", "gfx942"
    std::string_view family;                ///< "Hopper"
    std::vector<std::string_view> products; ///< The best known first.
    int capability = 0;                     ///< Ten times the compute capability; 0 on AMD.
    SharedRule sharedRule = SharedRule::Maxwell;
    GlobalRule globalRule = GlobalRule::Sectors;
    int maxSharedBytes = 0; ///< For one block.
    Multiprocessor multiprocessor;
    int lanes = 32;
    int lineBytes = 128;

    bool isAmd() const { return capability == 0; }
    /// Whether the lanes of a warp can drift apart, so that they can race with each other.
    bool schedulesLanesIndependently() const { return capability >= 70; }
    int maxThreads() const;
    Dim3 maxBlock() const;
    Dim3 maxGrid() const;
    /// "Hopper · H100, H200"
    std::string title() const;
};

/// Oldest first, and AMD last.
std::span<const Gpu> allGpus();
const Gpu& defaultGpu();

/// By id, compute capability, family or product, in any letter case and spacing: "sm_90", "9.0", "GeForce RTX 4090".
const Gpu* findGpu(std::string_view name);
/// The first product or id that prose mentions.
const Gpu* gpuMentionedIn(std::string_view prose);
/// The NVIDIA row with this capability, or else the nearest older one.
const Gpu& gpuForCapability(int capability);

/// How a rule is known.
enum class Basis { Measured, Documented, Assumed };
Basis basisOf(const Gpu& gpu, Space space, Operation operation, int width);
std::string_view nameOf(Basis basis);

/// What `transactions` counts here, in the singular: "wavefront", "pass", "sector", "transaction" or "cache line".
std::string_view transactionName(const Gpu& gpu, Space space);
/// "8 wavefronts", "1 pass"
std::string countedTransactions(std::int64_t count, const Gpu& gpu, Space space);

} // namespace warplens
