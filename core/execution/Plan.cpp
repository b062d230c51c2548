#include "core/execution/Plan.h"

#include "core/base/Diagnostic.h"
#include "core/execution/Liveness.h"
#include "core/program/Arithmetic.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace warplens {
namespace {

bool isWide(Type type)
{
    return sizeOf(type) == 8;
}

/// Gives each operand a slot. A register that is written before it is read, all within one basic block, borrows a
/// scratch slot until its last mention.
class SlotAllocator {
public:
    SlotAllocator(const Program& program, Plan& plan) : m_program(program), m_plan(plan), m_lives(program.registerCount)
    {
        m_mentions.reserve(3 * plan.steps.size());
    }

    /// Call these in the order of the steps, with a step's reads first. `slot` is filled by `finish` at the latest.
    void read(int instruction, Operand operand, Type type, Slot& slot)
    {
        note(instruction, operand, type, slot, false);
    }
    void write(int instruction, Operand operand, Type type, Slot& slot)
    {
        note(instruction, operand, type, slot, true);
    }

    void pin(Register number) { m_lives[number].isShort = false; }

    void finish()
    {
        for (auto first = m_mentions.begin(), last = first; first != m_mentions.end(); first = last) {
            for (; last != m_mentions.end() && last->instruction == first->instruction; ++last)
                *last->slot = registerSlot(last->number);
            for (const Mention& mention : std::span(first, last)) {
                const Life& life = m_lives[mention.number];
                Slot& slot = m_plan.slotOfRegister[mention.number];
                if (life.isShort && life.last == mention.instruction && slot != kNone)
                    m_freeScratch[life.isWide].push_back(std::exchange(slot, kNone));
            }
        }
    }

private:
    struct Life {
        int last = kNone;
        int block = kNone;
        bool isWide = false;
        bool isShort = false;
    };

    struct Mention {
        Register number = kNone;
        int instruction = 0;
        Slot* slot = nullptr;
    };

    struct Constants {
        Slot zero = kNone; ///< Also for absent operands, which are the most common.
        Slot unknown = kNone;
        std::unordered_map<std::uint64_t, Slot> others;
    };

    void note(int instruction, Operand operand, Type type, Slot& slot, bool isWrite)
    {
        if (!operand.isRegister()) {
            slot = constantSlot(operand, isWide(type));
            return;
        }
        Life& life = m_lives[operand.asRegister()];
        const int block = m_plan.flow.blockOf(instruction);
        if (life.last == kNone)
            life = {.block = block, .isWide = isWide(type), .isShort = isWrite};
        if (life.isWide != isWide(type))
            refuse(m_program.code[instruction].span,
                   fmt::format("internal error: register {} is used with both 32 and 64 bits", operand.bits));
        life.isShort &= life.block == block;
        life.last = instruction;
        m_mentions.emplace_back() = {operand.asRegister(), instruction, &slot};
    }

    Slot add(SlotInfo info)
    {
        m_plan.slots.push_back(info);
        return static_cast<Slot>(m_plan.slots.size()) - 1;
    }

    Slot registerSlot(Register number)
    {
        Slot& slot = m_plan.slotOfRegister[number];
        const Life& life = m_lives[number];
        std::vector<Slot>& free = m_freeScratch[life.isWide];
        if (slot == kNone && life.isShort && !free.empty()) {
            slot = free.back();
            free.pop_back();
        } else if (slot == kNone) {
            slot = add({.isWide = life.isWide, .isScratch = life.isShort});
            if (!life.isShort)
                m_plan.variables.push_back(slot);
        }
        return slot;
    }

    Slot constantSlot(Operand operand, bool isWide)
    {
        Constants& constants = m_constants[isWide];
        const bool isUnknown = operand.kind == Operand::Kind::Unknown;
        const std::uint64_t bits = isWide ? operand.bits : static_cast<std::uint32_t>(operand.bits);
        Slot& slot = isUnknown   ? constants.unknown
                     : bits == 0 ? constants.zero
                                 : constants.others.try_emplace(bits, kNone).first->second;
        if (slot == kNone)
            slot = add({.isWide = isWide, .constant = isUnknown ? std::nullopt : std::optional(bits)});
        return slot;
    }

    const Program& m_program;
    Plan& m_plan;
    std::vector<Life> m_lives;
    std::vector<Mention> m_mentions;
    std::array<std::vector<Slot>, 2> m_freeScratch; ///< Narrow and wide, like the next.
    std::array<Constants, 2> m_constants;
};

void planAccess(Step& step, const Program& program, const Liveness& liveness, PlannedTransfer& planned,
                SlotAllocator& allocator)
{
    const int at = step.instruction;
    const Instruction& instruction = program.code[at];
    const Transfer& transfer = program.transfers[step.target];
    planned.writesMemory = liveness.needsContents(step.target);
    planned.isReported = liveness.isReported(transfer);
    allocator.read(at, instruction.in[0], instruction.type, step.in[0]);
    const bool isAtomicKept = planned.writesMemory && isAtomic(transfer.operation) && !transfer.parts.empty();
    for (int input = 1; input < 3; ++input)
        allocator.read(at, isAtomicKept ? instruction.in[input] : Operand{},
                       isAtomicKept ? transfer.parts[0].type : Type::U32, step.in[input]);

    planned.parts.clear();
    for (const Part& part : transfer.parts) {
        if (part.offset < 0 || part.offset + sizeOf(part.type) > transfer.width)
            refuse(instruction.span, "internal error: a value lies outside the bytes that its access moves");
        if (!liveness.needs(step.target, part))
            continue;
        planned.parts.reserve(transfer.parts.size()); // The allocator points into it.
        Slot& slot = planned.parts.emplace_back(PlannedPart{part.offset, part.type}).slot;
        if (isStore(transfer.operation))
            allocator.read(at, part.value, part.type, slot);
        else
            allocator.write(at, part.value, part.type, slot);
    }
}

} // namespace

Plan::Plan(const Program& program, const Reported& reported, std::span<const Register> pinned)
    : flow(program), targets(program), transfers(program.transfers.size()), slotOfRegister(program.registerCount, kNone)
{
    const Liveness liveness(program, flow, targets, reported, pinned);
    steps.reserve(reported ? 0 : program.code.size());
    stepOfInstruction.reserve(program.code.size() + 1);
    int weight = 0;
    for (int at = 0; at < std::ssize(program.code); ++at) {
        const Instruction& instruction = program.code[at];
        weight = flow.blocks()[flow.blockOf(at)].begin == at ? 1 : weight + 1;
        stepOfInstruction.push_back(static_cast<int>(steps.size()));
        if (liveness.needs(instruction))
            steps.push_back({.op = instruction.op,
                             .followsBlock = liveness.followsBlock(instruction),
                             .target = instruction.target,
                             .instruction = at,
                             .weight = std::exchange(weight, 0),
                             .loops = isArithmetic(instruction.op) ? loopsFor(instruction) : LaneLoops{}});
    }
    stepOfInstruction.push_back(static_cast<int>(steps.size()));

    SlotAllocator allocator(program, *this);
    for (Step& step : steps) {
        if (step.op == Op::Access) {
            if (int& route = transfers[step.target].route; route == kNone)
                route = routeCount++;
            planAccess(step, program, liveness, transfers[step.target], allocator);
            continue;
        }
        if (step.op == Op::Jump || step.op == Op::Branch)
            step.target = stepOfInstruction[step.target];
        const Instruction& instruction = program.code[step.instruction];
        for (int input = 0; input < 3; ++input)
            allocator.read(step.instruction, instruction.in[input], inputType(instruction, input), step.in[input]);
        if (instruction.result != kNone)
            allocator.write(step.instruction, Operand::of(instruction.result), resultType(instruction), step.result);
    }
    for (const Register number : pinned)
        allocator.pin(number);
    for (const Site& site : program.sites)
        for (const LoopVariable& variable : site.loopVariables)
            allocator.pin(variable.value);
    allocator.finish();
    reportsAny = std::ranges::any_of(transfers, &PlannedTransfer::isReported);
}

} // namespace warplens
