#pragma once

#include "core/analysis/Totals.h"
#include "core/execution/Observer.h"

namespace warplens {

class RaceDetector;

/// The observer that sums blocks up as they run.
class Tally : public Observer {
public:
    /// `races` may be null.
    Tally(const Kernel& kernel, const Places& places, RaceDetector* races);

    void startBlock(Dim3 block, Totals& totals);

    void onRequest(const RequestEvent& event) override;
    void onUnknownAccess(int site, int buffer) override;
    void onBarrier() override;
    void onWarpBarrier(int warp, LaneMask lanes) override;
    void onMissedBarrier(const Instruction& barrier, int waiting, int absent) override;
    void onUndefined(const Instruction& instruction, int thread, std::uint64_t a, std::uint64_t b) override;
    void onCondition(int condition, LaneMask active, LaneMask holds, LaneMask unknown) override;

private:
    /// The row that a place added to last.
    struct OpenRow {
        std::int64_t blockNumber = 0;
        int buffer = kNone;
        int row = 0;   ///< In the place's totals.
        int steps = 0; ///< Where its counts start in `m_steps`.
    };

    void open(int place, int buffer);
    void widenExtents(const RequestEvent& event);
    void noteFindings(const RequestEvent& event, std::int64_t step);
    void noteLanes(Finding::Kind kind, const RequestEvent& event, LaneMask lanes, Moment at);
    void noteAccess(Incident incident, Moment at);
    void noteInstruction(Incident incident);

    const Kernel& m_kernel;
    const Places& m_places;
    RaceDetector* m_races;
    UnsharedVector<OpenRow> m_open; ///< For each place.
    /// The other rows that the current block has added to, by place and buffer.
    std::map<std::pair<int, int>, OpenRow> m_setAside;
    UnsharedVector<std::int32_t> m_steps; ///< How many requests each warp of the current block has made in a row.
    Totals* m_totals = nullptr;
    Dim3 m_block;
    std::int64_t m_flatBlock = 0;
    std::int64_t m_blockNumber = 0;
};

} // namespace warplens
