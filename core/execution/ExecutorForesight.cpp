// How the executor learns that a block passes the instruction limit, without running all of it that far.

#include "core/execution/Executor.h"

#include "core/program/Arithmetic.h"

namespace warplens {
namespace {

class NoObserver : public Observer {
    void onRequest(const RequestEvent&) override {}
};

/// What each thread can tell of its own way through the code: all that comes from memory or from other lanes is
/// unknown.
Program isolated(Program program)
{
    for (Instruction& instruction : program.code) {
        const Op op = instruction.op;
        const bool isStoring = op == Op::Access && isStore(program.transfers[instruction.target].operation);
        if (isStoring || op == Op::Barrier || op == Op::Arrive || op == Op::WarpBarrier)
            instruction = {.op = Op::Move};
        else if (op == Op::Access)
            instruction.in = {Operand::unknown()};
        else if (op == Op::Shuffle || op == Op::Ballot || op == Op::Match || op == Op::Reduce)
            instruction = {Op::Move, resultType(instruction), instruction.result, {Operand::unknown()}};
    }
    return program;
}

} // namespace

/// A warp runs at least the instructions that its first lane surely runs, and those are quick to count. If they stay
/// within the limit, the whole block is run for its control flow alone.
std::optional<Diagnostic> Executor::foreseeTooLong() const
{
    const auto reportsNone = [](int) { return false; };
    NoObserver nobody;
    const Program alone = isolated(m_program);
    const Plan planOfAlone(alone, reportsNone);
    Executor firstLanes(alone, planOfAlone, m_launch, m_stop);
    firstLanes.m_followsFirstLanes = true;
    firstLanes.m_isAxisUniform.fill(true);
    const Expected<void> ran = firstLanes.run(m_block, nobody).and_then([&] {
        return Executor(m_program, Plan(m_program, reportsNone), m_launch, m_stop).run(m_block, nobody);
    });
    return ran ? std::nullopt : std::optional(ran.error());
}

} // namespace warplens
