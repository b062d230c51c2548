#pragma once

#include "core/execution/Addresses.h"
#include "core/execution/Observer.h"
#include "core/execution/Storage.h"
#include "core/execution/Warp.h"

namespace warplens {

class Atomic;
class Equivalence;

/// Runs the accesses of one block: it hands their requests to the observer and moves their values.
class MemoryUnit {
public:
    MemoryUnit(const Program& program, const Plan& plan, const Gpu& gpu);

    /// For a new block. `proof` is null unless the block stands for others.
    void reset(Observer& observer, Equivalence* proof);
    void run(const Step& step, const Warp& warp, LaneMask lanes);
    /// The access lies in code that lanes skipped on an unknown value.
    void skip(const Step& step);
    void describe(BlockState& state);

private:
    Storage& storageOf(int buffer) { return m_storage[m_plan.targets.storageOf(buffer)]; }
    void forgetTargets(int transfer);
    void reportRequests(const Transfer& transfer, const Warp& warp);
    void reportIrregular(const Transfer& transfer, const Warp& warp, const Reach& first, LaneMask lanes);
    void report(LatestRequest& latest, const Transfer& transfer, const Warp& warp, int buffer,
                const std::array<int, kMaxLanes>* buffers);
    void gatherStored(const PlannedTransfer& planned, const Warp& warp, LaneMask lanes);
    /// The scalars that lie `offset` bytes into what the lanes access.
    Scalars scalarsAt(int offset, int size, const Warp& warp, LaneMask lanes);
    void load(const PlannedPart& part, const Warp& warp, LaneMask lanes);
    void store(const Step& step, const Warp& warp);
    void updateLane(Atomic& atomic, Storage& storage, int width, const Warp& warp, int lane);
    void update(const Step& step, const Warp& warp, LaneMask lanes);

    const Program& m_program;
    const Plan& m_plan;
    int m_lanes;
    Observer* m_observer = nullptr;
    Equivalence* m_proof = nullptr;
    UnsharedVector<Storage> m_storage;
    Addresses m_addresses;
    LatestRequest m_irregular;
    StoredBytes m_stored;
    alignas(32) LaneValues m_values{};
    alignas(32) LaneOffsets m_shifted{};
};

} // namespace warplens
