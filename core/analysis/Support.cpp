#include "core/analysis/Support.h"

#include <fmt/format.h>

#include <set>

namespace warplens {
namespace {

Requirement requirementOf(const Site& site)
{
    const bool isShared = site.space == Space::Shared;
    switch (site.operation) {
    case Operation::LoadMatrix: return {"ldmatrix", 75, site.span};
    case Operation::StoreMatrix: return {"stmatrix", 90, site.span};
    case Operation::AsyncCopy:
    case Operation::AsyncCopyBypass: return {"cp.async", 80, site.span};
    case Operation::Load:
    case Operation::Store: return {};
    default: break;
    }
    if (site.width > 4)
        return {isShared ? "64-bit atomics on shared memory" : "64-bit atomics", isShared ? 20 : 12, site.span};
    if (site.operation == Operation::AtomicLoop)
        return {"floating-point atomics", 20, site.span};
    return {isShared ? "atomics on shared memory" : "atomics", isShared ? 12 : 11, site.span};
}

} // namespace

std::vector<Finding> findUnsupported(const Kernel& kernel, std::span<const Access> accesses)
{
    const Gpu& gpu = *kernel.launch.gpu;
    std::vector<Finding> findings;
    std::set<std::pair<std::string, int>> reported;
    const auto check = [&](const Requirement& needed, bool isNvidiaOnly, int access) {
        const bool lacks = gpu.isAmd() ? isNvidiaOnly : gpu.capability < needed.capability;
        if (!lacks || !reported.emplace(needed.feature, access == kNone ? 0 : needed.span.line).second)
            return;
        findings.push_back(
            {.kind = Finding::Kind::UnsupportedOnGpu,
             .message = fmt::format("{} ({}) lacks {}; that takes an NVIDIA GPU of compute capability {}.{} or later.",
                                    gpu.id, gpu.family, needed.feature, needed.capability / 10, needed.capability % 10),
             .span = needed.span,
             .access = access});
    };
    for (const Requirement& needed : kernel.program.requirements)
        check(needed, false, kNone);
    for (int access = 0; access < std::ssize(accesses); ++access) {
        const Site& site = accesses[access].site(kernel.program);
        const Requirement needed = requirementOf(site);
        check(needed, needed.capability != 0 && !isAtomic(site.operation), access);
    }
    return findings;
}

} // namespace warplens
