#pragma once

#include "core/analysis/Incident.h"
#include "core/base/Unshared.h"
#include "core/execution/Observer.h"

#include <unordered_map>

namespace warplens {

/// Finds races on shared memory, and reads of bytes that nothing has written, in one block after another.
///
/// Between two barriers, each cell of memory keeps one record for each site that touched it. Two accesses race if they
/// come from different threads, one writes, they are not both atomic, and no __syncwarp orders them. Writes of one
/// known value do not race.
class RaceDetector {
public:
    explicit RaceDetector(const Kernel& kernel);

    /// The shared arrays, but for those that instructions which are not modelled may use.
    static std::vector<bool> checkedBuffers(const Program& program);

    void startBlock();
    /// Returns what the request shows for the first time in this block, valid until the next call.
    std::span<const Incident> check(const RequestEvent& event);
    void onUnknownAccess(int site, int buffer);
    void onBarrier();
    void onWarpBarrier(int warp, LaneMask lanes);

    /// Whether a verdict in this block rests on the values that were written.
    bool hasExcusedEqualWrites() const { return m_hasExcusedEqualWrites; }

private:
    enum class Use : std::uint8_t { Read, Write, Atomic };
    using Time = std::uint32_t;
    using WrittenValue = std::int64_t;
    static constexpr WrittenValue kNoValue = -1;

    struct Cell {
        std::uint64_t epoch = 0; ///< Its records belong to this one. Each barrier starts a new epoch.
        std::array<int, 3> firstRecord{kNone, kNone, kNone}; ///< For each `Use`.
        /// A summary of the records that spares looking at each: if one warp made them all, its latest lanes.
        int onlyWarp = kNone;
        Time time = 0;
        LaneMask lanes = 0;
    };

    struct Record {
        LaneMask lanes = 0; ///< Of the warp that came last, since that warp last met as a whole.
        int next = kNone;
        int site = kNone;
        int buffer = kNone;
        Time time = 0;
        WrittenValue value = kNoValue; ///< What `lanes` wrote, if it is one known value.
        std::int16_t warp = 0;
        std::int16_t otherThread = kNone; ///< A thread of another warp that came here too.
        Use use = Use::Read;
        bool isAlwaysValue = true; ///< Every write so far wrote `value`.
    };

    /// When the lanes of one warp last met.
    struct Meetings {
        Time now = 0;   ///< It advances at each meeting.
        Time whole = 0; ///< Accesses before this time precede all later ones of the warp.
        /// [a][b]: lane b's accesses before this time precede lane a's later ones. Empty until part of the warp meets.
        std::vector<std::array<Time, kMaxLanes>> ofLanes;
    };

    /// A whole request that reads one buffer.
    struct Reading {
        Record access;
        int width = 0;
        std::array<std::int32_t, kMaxLanes> offsets;
    };

    struct Shadow {
        UnsharedVector<Cell> cells;
        UnsharedVector<std::uint64_t> writtenIn; ///< For each cell: the epoch of its latest write.
        std::uint64_t lastWrittenIn = 0;
        /// Most buffers are only read between two barriers, so reads get their records only once a write comes.
        UnsharedVector<Reading> postponed;
        bool isChecked = true;
        bool mayBeWritten = false; ///< At an unknown address, in this block.
    };

    Shadow& shadowOf(int buffer);
    void checkLane(const RequestEvent& event, Record access, int lane);
    bool postpone(const RequestEvent& event, const Record& access);
    void extend(Shadow& shadow, std::int64_t bytes) const;
    void reportFirstUnwritten(const Shadow& shadow, const RequestEvent& event, Record access);
    void catchUp(Shadow& shadow);
    void visit(Shadow& shadow, const Record& access, std::int64_t offset);
    bool isOwnedBy(Cell& cell, const Record& access) const;
    void findRivals(const Cell& cell, const Record& access, std::int64_t offset);
    int rival(const Record& earlier, const Record& access);
    void remember(Cell& cell, const Record& access, std::int64_t offset);
    /// Fails if the access needs a record of its own.
    bool absorb(Record& record, const Record& access) const;
    void report(const Record& access, std::int64_t offset, const Record* other, int otherThread);
    WrittenValue valueAt(const RequestEvent& event, int lane, int byte) const;

    const Kernel& m_kernel;
    const Targets& m_targets;
    int m_lanes;
    std::size_t m_mostPostponed;
    int m_cellShift = 2; ///< A cell is as large as the smallest access, up to a word.
    UnsharedVector<Shadow> m_shadows;
    UnsharedVector<Record> m_records;
    /// By site and address: the records of cells that have too many to search.
    std::unordered_map<std::uint64_t, int> m_crowded;
    UnsharedVector<Meetings> m_meetings;
    std::uint64_t m_epoch = 0;
    std::uint64_t m_firstEpochOfBlock = 0;
    bool m_hasExcusedEqualWrites = false;
    std::vector<std::vector<int>> m_reported; ///< For each site: the other sites, and kNone for an unwritten read.
    std::vector<Incident> m_found;
};

} // namespace warplens
