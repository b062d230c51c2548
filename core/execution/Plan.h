#pragma once

#include "core/execution/LaneLoops.h"
#include "core/program/Flow.h"
#include "core/program/Targets.h"

#include <functional>
#include <span>

namespace warplens {

/// A place in a warp's registers: for a variable, a constant, or one short-lived value after another.
using Slot = std::int32_t;

struct SlotInfo {
    bool isWide = false;
    /// Each of its values is used within one basic block, so a write need not spare the idle lanes.
    bool isScratch = false;
    std::optional<std::uint64_t> constant;
};

struct Step {
    Op op = Op::Move;
    bool followsBlock = false; ///< A value that it reads or replaces may depend on blockIdx.
    Slot result = kNone;
    std::array<Slot, 3> in{};
    int target = kNone; ///< For a jump, a step; otherwise as in the instruction.
    int instruction = 0;
    int weight = 1; ///< The instructions that it stands for: itself and those dropped just before it in its block.
    LaneLoops loops;
};

struct PlannedPart {
    int offset = 0;
    Type type = Type::U32;
    Slot slot = kNone;
};

struct PlannedTransfer {
    std::vector<PlannedPart> parts; ///< Only those that matter.
    bool writesMemory = false;      ///< Something that matters may read what it stores.
    bool isReported = false;
    int route = kNone; ///< Its number among the transfers that the plan keeps.
};

/// A program made ready to run: without the arithmetic that feeds no address, branch or needed value, and with its
/// registers packed into slots.
class Plan {
public:
    /// Chooses among `Program::sites`; null for all. The observer hears of those, and other accesses run only for the
    /// values that they move.
    using Reported = std::function<bool(int site)>;

    /// The `pinned` registers keep their values for the caller, and so do loop variables. It refuses a program that
    /// breaks the rules of its instruction set.
    explicit Plan(const Program& program, const Reported& reported = {}, std::span<const Register> pinned = {});

    bool reportsAny = false; ///< If not, it holds only what decides the branches, and so how long a block runs.
    Flow flow;
    Targets targets;
    std::vector<Step> steps;
    std::vector<SlotInfo> slots;
    std::vector<Slot> variables; ///< The slots that are neither constants nor scratch.
    std::vector<PlannedTransfer> transfers;
    int routeCount = 0;
    std::vector<Slot> slotOfRegister; ///< kNone for a register that is dropped or short-lived.
    /// For each instruction, and for the end: the first step at or after it.
    std::vector<int> stepOfInstruction;
};

} // namespace warplens
