#pragma once

#include "gpu/measurement/Pattern.h"

namespace warplens::measuring {

/// The requests that stand for one access when it is measured. It is empty if the access cannot be replayed.
struct Sample {
    struct Entry {
        Pattern pattern;
        std::int64_t requests = 0; ///< How many were seen with this pattern.
    };

    std::vector<Entry> entries;

    std::int64_t requests() const;
};

/// One sample for each access, from up to 16 blocks spread over the grid. Where an access has more patterns than are
/// worth timing, it keeps a fair draw of them. Equal requests always give equal samples.
Expected<std::vector<Sample>> sampleAccesses(const Kernel& kernel, std::span<const Access> accesses,
                                             const std::stop_token& stop = {});

/// A single request of an access.
Sample sampleOf(const Program& program, const Access& access, const Request& request);

} // namespace warplens::measuring
