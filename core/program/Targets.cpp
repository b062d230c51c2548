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

[[gnu::flatten]] std::vector<BufferSet> Targets::followPointers(const Program& program) const
{
    std::vector<BufferSet> registers(program.registerCount);
    BufferSet inMemory = 0;
    // Another round is needed only if a set grows after it was read.
    std::vector<char> isRead(program.registerCount);
    bool changed = true;
    const auto read = [&](Operand operand) {
        if (operand.isRegister())
            isRead[operand.asRegister()] = 1;
        return pointsTo(operand, registers);
    };
    const auto include = [&changed](BufferSet& set, BufferSet more, bool wasRead) {
        changed |= wasRead && (more & ~set) != 0;
        set |= more;
    };
    const auto write = [&](Register number, BufferSet more) { include(registers[number], more, isRead[number] != 0); };
    while (std::exchange(changed, false)) {
        for (const Instruction& instruction : program.code) {
            const auto& [a, b, c] = instruction.in;
            if (instruction.op == Op::Access) {
                const Transfer& transfer = program.transfers[instruction.target];
                include(inMemory, read(b) | read(c), true);
                for (const Part& part : transfer.parts) {
                    if (isStore(transfer.operation))
                        include(inMemory, read(part.value), true);
                    else if (part.value.isRegister() && !isFloat(part.type))
                        write(part.value.asRegister(), inMemory);
                }
            } else if (instruction.result != kNone && !isComparison(instruction.op)) {
                write(instruction.result, instruction.op == Op::Index ? read(a) : read(a) | read(b) | read(c));
            }
        }
    }
    return registers;
}

} // namespace warplens
