#pragma once

#include "core/base/Diagnostic.h"
#include "core/execution/Barriers.h"
#include "core/execution/Launch.h"
#include "core/execution/MemoryUnit.h"
#include "core/execution/SkippedCode.h"

#include <stop_token>

namespace warplens {

/// Runs blocks of one launch, one at a time and a warp at a time. Each thread needs an executor of its own.
class Executor {
public:
    /// With a `glimpse`, a warp that has run about that many instructions halts at its next backward jump, and no
    /// barrier opens after that. What the observer sees is then the start of a run that the GPU could make.
    Executor(const Program& program, const Plan& plan, const Launch& launch, std::stop_token stop = {},
             std::optional<std::int64_t> glimpse = {});

    /// It fails if the block passes the instruction limit, or on a request to stop. With a `proof`, it also ends early
    /// as soon as that fails.
    Expected<void> run(Dim3 block, Observer& observer, Equivalence* proof = nullptr);
    const Plan& plan() const { return m_plan; }
    /// Whether the glimpse has ended any block early.
    bool isCutShort() const { return m_isCutShort; }

private:
    void startBlock();
    void runWarp(Warp& warp);
    void runPath(Warp& warp, Path path);
    void compute(const Step& step, Warp& warp, LaneMask lanes);
    void reportUndefined(const Step& step, const Warp& warp, LaneMask lanes);
    /// An index of the thread or the block, or a value from other lanes.
    void readWarpValue(const Step& step, Warp& warp, LaneMask lanes);
    void synchronise(const Step& step, Warp& warp, Path next);
    /// Returns the lanes that jump; those that go on stay in `path`.
    LaneMask branch(const Step& step, Warp& warp, Path& path);
    void skip(const Step& step, Warp& warp, LaneMask lanes);
    const SkippedCode& skippedAfter(const Step& branch);
    void noteLoop(const Step& jump, Warp& warp);
    void checkLength(const Step& jump);
    std::optional<Diagnostic> foreseeTooLong() const;
    BlockState describe();
    Diagnostic tooLong() const;

    const Program& m_program;
    const Plan& m_plan;
    const Launch& m_launch;
    std::stop_token m_stop;
    std::int64_t m_glimpse;
    int m_lanes;
    MemoryUnit m_memory;
    Barriers m_barriers;
    UnsharedVector<Warp> m_warps;
    std::vector<std::unique_ptr<Registers>> m_registers;
    UnsharedVector<Registers*> m_freeRegisters;
    std::vector<std::array<LaneValues, 4>> m_threadIndices; ///< For each warp and axis.
    std::array<bool, 4> m_isAxisUniform{};                  ///< The lanes of a warp share their index along it.
    std::map<int, SkippedCode> m_skipped;

    Dim3 m_block;
    Observer* m_observer = nullptr;
    Equivalence* m_proof = nullptr;
    std::int64_t m_instructions = 0; ///< Run by this block so far.
    std::int64_t m_nextCheck = 0;
    const Step* m_checkedJump = nullptr; ///< Where the length was last checked.
    std::int64_t m_haltAt = 0;           ///< Where the running warp's glimpse ends.
    bool m_isCutShort = false;
    bool m_isLengthChecked = false;
    bool m_followsFirstLanes = false; ///< One lane of each warp runs, and only as far as it surely would.
    bool m_yields = false;            ///< The running warp should let the others have a turn.
    std::optional<Diagnostic> m_failure;
};

} // namespace warplens
