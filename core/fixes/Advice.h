#pragma once

#include "core/fixes/Revision.h"

namespace warplens::fixes {

/// A change to how the kernel reaches global memory.
struct Advice {
    std::string kind;  ///< As in the JSON report: "swap-xy", "struct-of-arrays".
    std::string array; ///< Empty if it concerns the whole launch.
    std::string title;
    std::string description;
    /// The launch's global-memory transactions. Without a revision, `after` is an estimate from some of the requests.
    std::int64_t before = 0;
    std::int64_t after = 0;
    std::optional<Revision> revision; ///< Where the change is mechanical.
};

/// Best first; empty if every global access is as cheap as it can be. It fails only if it is cancelled.
Expected<std::vector<Advice>> findAdvice(const Original& original);

} // namespace warplens::fixes
