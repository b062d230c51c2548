#include "core/execution/Executor.h"

#include "core/base/Limits.h"
#include "core/base/Vectorised.h"
#include "core/base/Wording.h"
#include "core/execution/CrossLane.h"
#include "core/execution/Equivalence.h"
#include "core/program/Arithmetic.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace warplens {
namespace {

/// After this many instructions a looping warp lets the other warps run, since it may be waiting for one of them.
constexpr std::int64_t kTurn = 1 << 16;
/// A block that runs this long is checked ahead, which shows much sooner if it never ends.
constexpr std::int64_t kLongBlock = kMaxBlockInstructions / 100;

} // namespace

Executor::Executor(const Program& program, const Plan& plan, const Launch& launch, std::stop_token stop,
                   std::optional<std::int64_t> glimpse)
    : m_program(program),
      m_plan(plan),
      m_launch(launch),
      m_stop(std::move(stop)),
      m_glimpse(glimpse.value_or(2 * kMaxBlockInstructions)),
      m_lanes(launch.gpu->lanes),
      m_memory(program, plan, *launch.gpu),
      m_barriers(program, m_lanes),
      m_warps(launch.warps()),
      m_threadIndices(launch.warps())
{
    for (int thread = 0; thread < launch.threads(); ++thread) {
        const Dim3 index = launch.block.indexAt(thread);
        for (int axis = 0; axis < 4; ++axis)
            m_threadIndices[thread / m_lanes][axis][thread % m_lanes] = axis < 3 ? index[axis] : thread;
    }
    const Dim3 block = launch.block;
    m_isAxisUniform = {block.x == 1, block.y == 1 || block.x % m_lanes == 0,
                       block.z == 1 || block.x * block.y % m_lanes == 0, false};
}

Expected<void> Executor::run(Dim3 block, Observer& observer, Equivalence* proof)
{
    m_block = block;
    m_observer = &observer;
    m_proof = proof;
    startBlock();
    Repetition repetition;
    do {
        const std::int64_t checkBefore = m_nextCheck;
        for (Warp& warp : m_warps) {
            if (m_stop.stop_requested())
                return cancelled();
            runWarp(warp);
            if (m_failure)
                return std::unexpected(*m_failure);
            if (proof != nullptr && proof->failure())
                return {};
        }
        if (m_nextCheck != checkBefore && !m_plan.reportsAny && repetition.isSeenAgain(describe()))
            return std::unexpected(tooLong());
    } while (std::ranges::any_of(m_warps, &Warp::canRun) ||
             (std::ranges::none_of(m_warps, &Warp::isHalted) && m_barriers.release(m_warps, observer)));
    return {};
}

void Executor::startBlock()
{
    m_memory.reset(*m_observer, m_proof);
    m_barriers.reset();
    m_instructions = 0;
    m_nextCheck = kTurn;
    m_failure.reset();
    m_freeRegisters.clear();
    for (const std::unique_ptr<Registers>& registers : m_registers)
        m_freeRegisters.push_back(registers.get());
    for (int index = 0; Warp& warp : m_warps) {
        warp.runnable.clear();
        warp.runnable.emplace_back().lanes = m_followsFirstLanes ? laneBit(0) : m_launch.lanesOf(index);
        warp.waiting.clear();
        warp.registers = nullptr;
        warp.ended = warp.uncertain = 0;
        warp.instructions = 0;
        warp.isHalted = false;
        warp.index = index++;
    }
}

/// Warps that meet no barrier run one after another in the same registers, which then stay in the cache.
void Executor::runWarp(Warp& warp)
{
    if (!warp.canRun())
        return;
    if (warp.registers == nullptr) {
        if (m_freeRegisters.empty())
            m_freeRegisters.push_back(m_registers.emplace_back(std::make_unique<Registers>(m_plan, m_lanes)).get());
        warp.registers = m_freeRegisters.back();
        m_freeRegisters.pop_back();
        warp.registers->reset(warp.runnable.front().lanes);
    }
    const std::int64_t start = m_instructions - warp.instructions;
    m_haltAt = start + m_glimpse;
    vectorised([this, &warp] {
        for (m_yields = false; !m_yields && !warp.runnable.empty();) {
            const auto [step, lanes] = warp.runnable.back();
            warp.runnable.pop_back();
            runPath(warp, {step, lanes});
        }
    });
    warp.instructions = m_instructions - start;
    if (warp.runnable.empty() && warp.waiting.empty())
        m_freeRegisters.push_back(warp.registers);
}

/// Runs until the path splits, waits, finishes, or catches up with another.
void Executor::runPath(Warp& warp, Path path)
{
    const int nextPath = warp.runnable.empty() ? INT32_MAX : warp.runnable.back().step;
    const Step* steps = m_plan.steps.data();
    while (path.step < nextPath) {
        const Step& step = steps[path.step++];
        m_instructions += step.weight;
        if (m_proof != nullptr && !m_proof->follow(step, warp, path.lanes)) [[unlikely]] {
            m_yields = true;
            return;
        }
        if (isArithmetic(step.op)) {
            compute(step, warp, path.lanes);
        } else if (step.op < Op::Access) {
            readWarpValue(step, warp, path.lanes);
        } else if (step.op == Op::Access) {
            m_memory.run(step, warp, path.lanes);
        } else if (step.op == Op::Jump || step.op == Op::Branch) {
            const LaneMask all = path.lanes;
            const LaneMask jumping = step.op == Op::Jump ? all : branch(step, warp, path);
            if (jumping != 0 && step.target < path.step)
                noteLoop(step, warp);
            if (jumping == all) {
                path = {step.target, all};
            } else if (path.lanes != all) {
                warp.schedule({step.target, jumping});
                break;
            }
            if (m_yields)
                break;
        } else if (step.op == Op::Exit || step.op == Op::End) {
            warp.ended |= step.op == Op::End ? path.lanes : 0;
            return warp.registers->retire(path.lanes);
        } else {
            synchronise(step, warp, path);
            if (step.op == Op::Barrier)
                return;
        }
    }
    warp.schedule(path);
}

void Executor::compute(const Step& step, Warp& warp, LaneMask lanes)
{
    warp.registers->compute(step, m_program.code[step.instruction], lanes,
                            [&](LaneMask undefined) { reportUndefined(step, warp, undefined & ~warp.uncertain); });
}

WARPLENS_APART void Executor::reportUndefined(const Step& step, const Warp& warp, LaneMask lanes)
{
    const Instruction& instruction = m_program.code[step.instruction];
    if (lanes == 0 || !instruction.isChecked)
        return;
    const int lane = lowestLane(lanes);
    m_observer->onUndefined(instruction, warp.threadOf(lane, m_lanes), warp.registers->read(step.in[0], lane),
                            warp.registers->read(step.in[1], lane));
}

void Executor::readWarpValue(const Step& step, Warp& warp, LaneMask lanes)
{
    Registers& registers = *warp.registers;
    if (step.op == Op::BlockIndex)
        return registers.writeUniform(step.result, lanes, m_block[step.target]);
    if (step.op != Op::ThreadIndex)
        return runCrossLane(step, m_program.code[step.instruction], registers, lanes, warp.uncertain);
    const LaneValues& indices = m_threadIndices[warp.index][step.target];
    if (m_isAxisUniform[step.target])
        registers.writeUniform(step.result, lanes, indices[0]);
    else
        registers.write(step.result, lanes, indices);
}

WARPLENS_APART void Executor::synchronise(const Step& step, Warp& warp, Path next)
{
    const auto operand = [&](int input, std::uint64_t ifUnknown) {
        const int lane = lowestLane(next.lanes);
        return hasLane(warp.registers->unknown(step.in[input]), lane) ? ifUnknown
                                                                      : warp.registers->read(step.in[input], lane);
    };
    if (step.op == Op::WarpBarrier) {
        const bool namesLanes = m_lanes == 32 && !m_program.code[step.instruction].in[0].isAbsent();
        // Groups of lanes can each name their own mask.
        while (next.lanes != 0) {
            const LaneMask group = namesLanes ? operand(0, firstLanes(32)) : firstLanes(m_lanes);
            m_observer->onWarpBarrier(warp.index, group);
            next.lanes &= ~group & (next.lanes - 1);
        }
    } else if (step.op == Op::Arrive) {
        m_barriers.arrive(static_cast<int>(operand(0, 0)));
    } else {
        warp.waiting.push_back(
            {next, step.instruction, static_cast<int>(operand(0, 0)), static_cast<int>(operand(1, 0))});
    }
}

inline LaneMask Executor::branch(const Step& step, Warp& warp, Path& path)
{
    const LaneMask active = path.lanes;
    const LaneMask unknown = active & warp.registers->unknown(step.in[0]);
    path.lanes &= warp.registers->nonZero(step.in[0]) & ~unknown;
    if (const int condition = m_program.code[step.instruction].condition; condition != kNone)
        m_observer->onCondition(condition, active, path.lanes, unknown | (active & warp.uncertain));
    if (unknown != 0)
        skip(step, warp, unknown);
    return active & ~path.lanes & ~unknown;
}

WARPLENS_APART void Executor::skip(const Step& step, Warp& warp, LaneMask lanes)
{
    const SkippedCode& skipped = skippedAfter(step);
    for (const Step* access : skipped.accesses)
        m_memory.skip(*access);
    for (const Slot slot : skipped.written) {
        warp.registers->forget(slot, lanes);
        if (m_proof != nullptr)
            m_proof->forget(warp, slot, lanes);
    }
    if (skipped.hasExit && m_followsFirstLanes)
        return warp.registers->retire(lanes);
    warp.uncertain |= skipped.hasExit ? lanes : 0;
    if (skipped.join == kNone)
        warp.registers->retire(lanes);
    else if (skipped.hasBarrier)
        warp.waiting.push_back({.next = {skipped.join, lanes}, .number = kNone});
    else
        warp.schedule({skipped.join, lanes});
    if (skipped.hasWarpBarrier)
        m_observer->onWarpBarrier(warp.index, firstLanes(m_lanes));
    // The join may lie behind this branch, at the top of a loop that then has no other backward jump.
    if (skipped.join != kNone && m_plan.steps[skipped.join].instruction <= step.instruction)
        noteLoop(step, warp);
}

const SkippedCode& Executor::skippedAfter(const Step& branch)
{
    const auto [entry, isNew] = m_skipped.try_emplace(branch.instruction);
    if (isNew)
        entry->second = findSkippedCode(m_program, m_plan, branch);
    return entry->second;
}

inline void Executor::noteLoop(const Step& jump, Warp& warp)
{
    if (m_instructions >= m_haltAt) [[unlikely]]
        m_yields = m_isCutShort = warp.isHalted = true;
    else if (m_stop.stop_requested()) [[unlikely]]
        m_yields = true;
    else if (m_instructions >= m_nextCheck) [[unlikely]]
        checkLength(jump);
}

WARPLENS_APART void Executor::checkLength(const Step& jump)
{
    m_nextCheck = m_instructions + kTurn;
    m_yields = true;
    m_checkedJump = &jump;
    if (m_instructions > kMaxBlockInstructions) {
        m_failure = tooLong();
    } else if (m_instructions > kLongBlock && m_plan.reportsAny && !std::exchange(m_isLengthChecked, true)) {
        m_failure = foreseeTooLong();
    }
}

BlockState Executor::describe()
{
    BlockState state{static_cast<std::uint64_t>(m_nextCheck - m_instructions)};
    m_memory.describe(state);
    m_barriers.describe(state);
    for (const Warp& warp : m_warps)
        warp.describe(state);
    return state;
}

Diagnostic Executor::tooLong() const
{
    return {m_program.code[m_checkedJump->instruction].span,
            fmt::format("this loop does not end within the limit of {} warp instructions for one block; check its "
                        "condition, or use a smaller size",
                        grouped(kMaxBlockInstructions))};
}

} // namespace warplens
