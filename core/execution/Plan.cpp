#include "core/execution/Plan.h"

#include "core/base/Diagnostic.h"
#include "core/execution/Liveness.h"
#include "core/program/Arithmetic.h"

#include <fmt/format.h>

#include <map>
#include <utility>

namespace warplens {
namespace {

struct Mention {
    Operand operand;
    bool isWide = false;
    bool isWrite = false;
    Slot* slot = nullptr; ///< Where the plan wants the operand's slot.
};

bool isWide(Type type)
{
    return sizeOf(type) == 8;
}

/// A step's operands: first those that it reads, then those that it writes.
class Mentions {
public:
    Mentions(const Program& program, const Liveness& liveness, Plan& plan)
        : m_program(program), m_liveness(liveness), m_plan(plan)
    {
    }

    const std::vector<Mention>& of(Step& step)
    {
        const Instruction& instruction = m_program.code[step.instruction];
        m_mentions.clear();
        if (step.op == Op::Access) {
            addAccess(step, instruction);
            return m_mentions;
        }
        for (int input = 0; input < 3; ++input)
            m_mentions.push_back(
                {instruction.in[input], isWide(inputType(instruction, input)), false, &step.in[input]});
        if (instruction.result != kNone)
            m_mentions.push_back(
                {Operand::of(instruction.result), isWide(resultType(instruction)), true, &step.result});
        return m_mentions;
    }

private:
    void addAccess(Step& step, const Instruction& instruction)
    {
        const Transfer& transfer = m_program.transfers[step.target];
        PlannedTransfer& planned = m_plan.transfers[step.target];
        planned.writesMemory = m_liveness.needsContents(step.target);
        m_mentions.push_back({instruction.in[0], isWide(instruction.type), false, &step.in[0]});
        const bool isAtomicKept = planned.writesMemory && isAtomic(transfer.operation) && !transfer.parts.empty();
        for (int input = 1; input < 3; ++input)
            m_mentions.push_back({isAtomicKept ? instruction.in[input] : Operand{},
                                  isAtomicKept && isWide(transfer.parts[0].type), false, &step.in[input]});

        planned.parts.clear();
        planned.parts.reserve(transfer.parts.size()); // The mentions point into it.
        for (const Part& part : transfer.parts) {
            if (part.offset < 0 || part.offset + sizeOf(part.type) > transfer.width)
                refuse(instruction.span, "internal error: a value lies outside the bytes that its access moves");
            if (!m_liveness.needs(step.target, part))
                continue;
            Slot& slot = planned.parts.emplace_back(PlannedPart{part.offset, part.type}).slot;
            m_mentions.push_back({part.value, isWide(part.type), !isStore(transfer.operation), &slot});
        }
    }

    const Program& m_program;
    const Liveness& m_liveness;
    Plan& m_plan;
    std::vector<Mention> m_mentions;
};

/// Gives each operand a slot. A register that is written before it is read, all within one basic block, borrows a
/// scratch slot until its last mention.
class SlotAllocator {
public:
    SlotAllocator(const Program& program, Plan& plan) : m_program(program), m_plan(plan), m_lives(program.registerCount)
    {
    }

    void note(const Mention& mention, int instruction)
    {
        if (!mention.operand.isRegister())
            return;
        Life& life = m_lives[mention.operand.asRegister()];
        const int block = m_plan.flow.blockOf(instruction);
        if (life.last == kNone)
            life = {.block = block, .isWide = mention.isWide, .isShort = mention.isWrite};
        if (life.isWide != mention.isWide)
            refuse(m_program.code[instruction].span,
                   fmt::format("internal error: register {} is used with both 32 and 64 bits", mention.operand.bits));
        life.isShort &= life.block == block;
        life.last = instruction;
    }

    void pin(Register number) { m_lives[number].isShort = false; }

    void assign(const std::vector<Mention>& mentions, int instruction)
    {
        for (const Mention& mention : mentions)
            *mention.slot =
                mention.operand.isRegister() ? registerSlot(mention.operand.asRegister()) : constantSlot(mention);
        for (const Mention& mention : mentions) {
            if (!mention.operand.isRegister())
                continue;
            const Life& life = m_lives[mention.operand.asRegister()];
            Slot& slot = m_plan.slotOfRegister[mention.operand.asRegister()];
            if (life.isShort && life.last == instruction && slot != kNone)
                m_freeScratch[life.isWide].push_back(std::exchange(slot, kNone));
        }
    }

private:
    struct Life {
        int last = kNone;
        int block = kNone;
        bool isWide = false;
        bool isShort = false;
    };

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

    Slot constantSlot(const Mention& mention)
    {
        std::optional<std::uint64_t> bits;
        if (mention.operand.kind != Operand::Kind::Unknown)
            bits = mention.isWide ? mention.operand.bits : static_cast<std::uint32_t>(mention.operand.bits);
        const auto [entry, isNew] = m_constants.try_emplace({mention.isWide, bits});
        if (isNew)
            entry->second = add({.isWide = mention.isWide, .constant = bits});
        return entry->second;
    }

    const Program& m_program;
    Plan& m_plan;
    std::vector<Life> m_lives;
    std::array<std::vector<Slot>, 2> m_freeScratch;
    std::map<std::pair<bool, std::optional<std::uint64_t>>, Slot> m_constants;
};

} // namespace

Plan::Plan(const Program& program, Keep keep, std::span<const Register> pinned)
    : keep(keep),
      flow(program),
      targets(program),
      transfers(program.transfers.size()),
      slotOfRegister(program.registerCount, kNone)
{
    const Liveness liveness(program, flow, targets, keep, pinned);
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

    Mentions mentions(program, liveness, *this);
    SlotAllocator allocator(program, *this);
    for (Step& step : steps) {
        if (step.op == Op::Jump || step.op == Op::Branch)
            step.target = stepOfInstruction[step.target];
        for (const Mention& mention : mentions.of(step))
            allocator.note(mention, step.instruction);
    }
    for (const Register number : pinned)
        allocator.pin(number);
    for (const Site& site : program.sites)
        for (const LoopVariable& variable : site.loopVariables)
            allocator.pin(variable.value);
    for (Step& step : steps)
        allocator.assign(mentions.of(step), step.instruction);
}

} // namespace warplens
