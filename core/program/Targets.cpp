#include "core/program/Targets.h"

#include "core/program/Rules.h"

#include <utility>

namespace warplens {

Targets::Targets(const Program& program) : m_ofTransfer(program.transfers.size())
{
    int firstDynamic = kNone;
    std::array<BufferSet, 4> inSpace{};
    for (int number = 0; number < std::ssize(program.buffers); ++number) {
        const Buffer& buffer = program.buffers[number];
        if (buffer.isDynamic && firstDynamic == kNone)
            firstDynamic = number;
        m_storage.push_back(buffer.isDynamic ? firstDynamic : number);
        inSpace[static_cast<std::size_t>(buffer.space)] |= setOf(number);
    }

    const std::vector<BufferSet> registers = followPointers(program);
    for (const Instruction& instruction : program.code) {
        if (instruction.op != Op::Access)
            continue;
        BufferSet buffers = pointsTo(instruction.in[0], registers);
        if (const int number = program.transfers[instruction.target].site; number != kNone) {
            const Site& site = program.sites[number];
            if (site.buffer != kNone)
                buffers |= setOf(site.buffer);
            else if (buffers == 0 || sizeOf(instruction.type) < 8)
                buffers |= inSpace[static_cast<std::size_t>(site.space)];
        }
        m_ofTransfer[instruction.target] |= buffers;
    }
}

BufferSet Targets::pointsTo(Operand operand, const std::vector<BufferSet>& registers) const
{
    if (operand.isRegister())
        return registers[operand.asRegister()];
    const int buffer = operand.isConstant() ? bufferAt(operand.bits) : kNone;
    return buffer >= 0 && buffer < std::ssize(m_storage) ? setOf(buffer) : 0;
}

std::vector<BufferSet> Targets::followPointers(const Program& program) const
{
    std::vector<BufferSet> registers(program.registerCount);
    BufferSet inMemory = 0;
    bool changed = true;
    const auto include = [&changed](BufferSet& set, BufferSet more) {
        changed |= (more & ~set) != 0;
        set |= more;
    };
    while (std::exchange(changed, false)) {
        for (const Instruction& instruction : program.code) {
            if (instruction.op == Op::Access) {
                const Transfer& transfer = program.transfers[instruction.target];
                include(inMemory, pointsTo(instruction.in[1], registers) | pointsTo(instruction.in[2], registers));
                for (const Part& part : transfer.parts) {
                    if (isStore(transfer.operation))
                        include(inMemory, pointsTo(part.value, registers));
                    else if (part.value.isRegister() && !isFloat(part.type))
                        include(registers[part.value.asRegister()], inMemory);
                }
            } else if (instruction.result != kNone && !isComparison(instruction.op)) {
                const int inputs = instruction.op == Op::Index ? 1 : 3;
                for (int input = 0; input < inputs; ++input)
                    include(registers[instruction.result], pointsTo(instruction.in[input], registers));
            }
        }
    }
    return registers;
}

} // namespace warplens
