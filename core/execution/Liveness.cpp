#include "core/execution/Liveness.h"

#include <algorithm>

namespace warplens {
namespace {

bool isMarked(const Dependences::Marks& marks, Operand operand)
{
    return operand.isRegister() && marks[operand.asRegister()] != 0;
}

void mark(Dependences::Marks& marks, Operand operand)
{
    if (operand.isRegister())
        marks[operand.asRegister()] = 1;
}

} // namespace

Liveness::Liveness(const Program& program, const Flow& flow, const Targets& targets, const Plan::Reported& reported,
                   std::span<const Register> pinned)
    : m_program(program),
      m_targets(targets),
      m_reported(reported),
      m_dependences(program, flow, targets, Dependences::Through::Values),
      m_needed(m_dependences.noMarks()),
      m_followsBlock(m_dependences.noMarks())
{
    for (const Register number : pinned)
        m_needed[number] = 1;
    for (const Instruction& instruction : program.code) {
        markNeeds(instruction);
        if (instruction.op == Op::BlockIndex)
            m_followsBlock[instruction.result] = 1;
    }
    m_dependences.spreadBackward(m_needed);
    m_dependences.spreadForward(m_followsBlock);
}

bool Liveness::isReported(const Transfer& transfer) const
{
    return transfer.site != kNone && (!m_reported || m_reported(transfer.site));
}

/// Lanes that store one known value to shared memory do not race, so the check needs those values.
bool Liveness::watchesValues(const Transfer& transfer) const
{
    return isStore(transfer.operation) && isReported(transfer) && m_program.sites[transfer.site].space == Space::Shared;
}

void Liveness::markNeeds(const Instruction& instruction)
{
    if (instruction.op > Op::Access) {
        for (const Operand input : instruction.in)
            mark(m_needed, input);
    } else if (instruction.op == Op::Access) {
        const Transfer& transfer = m_program.transfers[instruction.target];
        if (isReported(transfer)) {
            mark(m_needed, instruction.in[0]);
            for (const LoopVariable& variable : m_program.sites[transfer.site].loopVariables)
                m_needed[variable.value] = 1;
        }
        if (watchesValues(transfer))
            for (const Part& part : transfer.parts)
                mark(m_needed, part.value);
    }
}

bool Liveness::needs(const Instruction& instruction) const
{
    if (instruction.op != Op::Access)
        return instruction.op > Op::Access || (instruction.result != kNone && m_needed[instruction.result] != 0);
    const Transfer& transfer = m_program.transfers[instruction.target];
    return isReported(transfer) || needsContents(instruction.target) ||
           std::ranges::any_of(transfer.parts, [&](const Part& part) { return needs(instruction.target, part); });
}

bool Liveness::needs(int transfer, const Part& part) const
{
    const Transfer& described = m_program.transfers[transfer];
    if (isStore(described.operation))
        return needsContents(transfer) || watchesValues(described);
    return isMarked(m_needed, part.value);
}

bool Liveness::needsContents(int transfer) const
{
    return !isLoad(m_program.transfers[transfer].operation) &&
           m_dependences.marksOnContents(m_needed, m_targets.ofTransfer(transfer)) != 0;
}

bool Liveness::followsBlock(const Instruction& instruction) const
{
    const auto follows = [this](Operand operand) { return isMarked(m_followsBlock, operand); };
    if (instruction.op == Op::Access &&
        std::ranges::any_of(m_program.transfers[instruction.target].parts, follows, &Part::value))
        return true;
    return std::ranges::any_of(instruction.in, follows) ||
           (instruction.result != kNone && m_followsBlock[instruction.result] != 0);
}

} // namespace warplens
