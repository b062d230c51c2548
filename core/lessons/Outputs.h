#pragma once

#include "core/lessons/SparseBytes.h"
#include "core/load/Kernel.h"

#include <map>
#include <stop_token>

namespace warplens::lessons {

constexpr std::int64_t kMaxOutputBytes = std::int64_t{1} << 18;

/// What a launch does with made-up inputs. Two texts with equal outputs do the same job, however they lay data out.
struct Outputs {
    /// The last byte stored at each offset of each global buffer.
    std::map<std::string, SparseBytes> stored;
    /// The bytes that each thread's matrix loads fetch, in order, since a sketch does nothing more with them.
    std::map<std::int64_t, std::vector<MaybeByte>> fetched;
    /// The bytes that all lanes load, store or update, for each space.
    std::map<std::pair<Space, std::string_view>, std::int64_t> traffic;

    /// Whether there is any output and all of it is known, without which equal outputs prove nothing.
    bool isKnown() const;
};

/// Runs every block, with seeded small whole numbers in the buffers that no `data` setting fills.
Expected<Outputs> outputsOf(const Kernel& kernel, const std::stop_token& stop = {});

} // namespace warplens::lessons
