#pragma once

#include "core/execution/Addresses.h"
#include "core/execution/Drift.h"
#include "core/execution/Launch.h"
#include "core/execution/Storage.h"
#include "core/execution/Warp.h"

namespace warplens {

/// Proves, while the first block of a range runs, that every other block takes the same branches and makes the same
/// requests, but for offsets that change neither a cost nor a bounds check. It follows each value that depends on
/// blockIdx as a linear function of the block's place in the range. Where that fails, it names a split of the range
/// whose parts may do better.
class Equivalence {
public:
    Equivalence(const Program& program, const Plan& plan, const Launch& launch, const BlockRange& range);

    // These are called before a step runs, and return false once the proof has failed.

    bool follow(const Step& step, const Warp& warp, LaneMask lanes);
    bool follow(const Step& step, const Warp& warp, LaneMask lanes, const Addresses& addresses,
                std::span<const Storage> storage);

    /// The lanes' values become unknown, in every block alike.
    void forget(const Warp& warp, Slot slot, LaneMask lanes) { driftIn(warp, slot).assign(lanes, {}, m_range); }

    const std::optional<Split>& failure() const { return m_failure; }
    /// How far down and up the other blocks move the latest access.
    std::pair<std::int64_t, std::int64_t> addressDrift() const { return {m_addressReach.down, m_addressReach.up}; }
    /// What it would take for the values stored to shared memory to be the same in every block, if anything.
    const std::optional<Split>& sharedValuesCure() const { return m_sharedValuesCure; }

private:
    Drift& driftIn(const Warp& warp, Slot slot) { return m_drifts[warp.index * m_plan.slots.size() + slot]; }
    Drift driftOver(const Warp& warp, Slot slot, LaneMask lanes) { return driftIn(warp, slot).over(lanes, m_range); }
    std::optional<Split> toBeStill(const Warp& warp, std::span<const Slot> slots, LaneMask lanes);
    bool require(std::optional<Split> cure);
    void followArithmetic(const Step& step, const Warp& warp, LaneMask lanes);
    void followSelection(const Step& step, const Warp& warp, LaneMask lanes);
    void followAddresses(const Transfer& transfer, const Slope& slope, bool isWide, const Addresses& addresses);

    const Program& m_program;
    const Plan& m_plan;
    const Launch& m_launch;
    BlockRange m_range;
    std::vector<Drift> m_drifts;
    /// For each buffer whose contents may by now differ between blocks, what may help.
    std::vector<std::optional<Split>> m_contentsCure;
    std::optional<Split> m_sharedValuesCure;
    std::optional<Split> m_failure;
    Leeway m_addressReach{0, 0};
};

} // namespace warplens
