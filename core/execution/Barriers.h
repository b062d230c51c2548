#pragma once

#include "core/execution/Observer.h"
#include "core/execution/Warp.h"

#include <map>

namespace warplens {

/// Decides which waiting paths of a block go on once none can run.
class Barriers {
public:
    Barriers(const Program& program, int lanes) : m_program(program), m_lanes(lanes) {}

    void reset();
    /// A warp counts towards a barrier without waiting there.
    void arrive(int number) { m_arrived[number] += m_lanes; }
    /// Releases at least one path; false if none waits. A barrier that threads miss is reported and then passed.
    bool release(std::span<Warp> warps, Observer& observer);
    void describe(BlockState& state) const;

private:
    bool releaseCounted(std::span<Warp> warps);
    void releaseEarliest(std::span<Warp> warps, const WaitingPath& earliest, Observer& observer);

    const Program& m_program;
    int m_lanes;
    std::map<int, int> m_arrived;
    bool m_isUncertain = false; ///< Some path skipped code with a barrier, so nobody can be said to miss one.
};

} // namespace warplens
