#include "gpu/emit/Usage.h"

#include "gpu/emit/ControlFlow.h"

namespace warplens::matching {
namespace {

struct Mentions {
    std::vector<Register> read;
    std::vector<Register> written;
};

Mentions mentionsOf(const Program& program, const Instruction& instruction)
{
    Mentions mentions;
    for (const Operand input : instruction.in) {
        if (input.isRegister())
            mentions.read.push_back(input.asRegister());
    }
    if (instruction.result != kNone)
        mentions.written.push_back(instruction.result);
    if (instruction.op != Op::Access)
        return mentions;
    const Transfer& transfer = program.transfers[instruction.target];
    // cp.async moves its data without registers.
    if (transfer.operation == Operation::AsyncCopy || transfer.operation == Operation::AsyncCopyBypass)
        return mentions;
    const bool fills = isLoad(transfer.operation) || isAtomic(transfer.operation);
    for (const Part& part : transfer.parts) {
        if (part.value.isRegister())
            (fills ? mentions.written : mentions.read).push_back(part.value.asRegister());
    }
    return mentions;
}

} // namespace

Usage::Usage(const Program& program) : m_matters(program.code.size()), m_registers(program.registerCount)
{
    findWhatMatters(program);
    count(program);
}

void Usage::findWhatMatters(const Program& program)
{
    std::vector<std::vector<int>> writers(program.registerCount);
    std::vector<int> waiting;
    for (int at = 0; at < std::ssize(program.code); ++at) {
        for (const Register written : mentionsOf(program, program.code[at]).written)
            writers[written].push_back(at);
        if (program.code[at].op >= Op::Access)
            waiting.push_back(at);
    }
    while (!waiting.empty()) {
        const int at = waiting.back();
        waiting.pop_back();
        if (m_matters[at])
            continue;
        m_matters[at] = true;
        for (const Register read : mentionsOf(program, program.code[at]).read) {
            waiting.append_range(writers[read]);
            writers[read].clear();
        }
    }
}

void Usage::count(const Program& program)
{
    std::vector<bool> startsBlock(program.code.size() + 1);
    for (std::size_t at = 0; at < program.code.size(); ++at) {
        if (isJump(program.code[at]))
            startsBlock[at + 1] = startsBlock[program.code[at].target] = true;
    }
    int blockStart = 0;
    for (int at = 0; at < std::ssize(program.code); ++at) {
        if (startsBlock[at])
            blockStart = at;
        if (!m_matters[at])
            continue;
        const auto note = [&](Register number, bool isWrite) {
            OfRegister& usage = m_registers[number];
            if (usage.first == kNone) {
                usage.first = at;
                usage.isWrittenFirst = isWrite;
            }
            usage.last = at;
            usage.staysInBlock = usage.first >= blockStart;
            ++(isWrite ? usage.writes : usage.reads);
        };
        const Mentions mentions = mentionsOf(program, program.code[at]);
        for (const Register read : mentions.read)
            note(read, false);
        for (const Register written : mentions.written)
            note(written, true);
    }
}

} // namespace warplens::matching
