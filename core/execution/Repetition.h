#pragma once

#include <cstdint>
#include <vector>

namespace warplens {

/// All that decides how a block goes on, as words to compare.
using BlockState = std::vector<std::uint64_t>;

/// Notices that a sequence of states has come back to an earlier one, and so will never end. It keeps one state, which
/// it replaces at ever longer intervals (Brent's method).
class Repetition {
public:
    bool isSeenAgain(BlockState state)
    {
        if (state == m_kept)
            return true;
        if (++m_seen >= m_nextKept) {
            m_kept = std::move(state);
            m_nextKept *= 2;
        }
        return false;
    }

private:
    BlockState m_kept;
    std::int64_t m_seen = 0;
    std::int64_t m_nextKept = 1;
};

} // namespace warplens
