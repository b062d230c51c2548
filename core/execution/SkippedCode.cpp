#include "core/execution/SkippedCode.h"

#include <set>

namespace warplens {

SkippedCode findSkippedCode(const Program& program, const Plan& plan, const Step& branch)
{
    const std::vector<BasicBlock>& blocks = plan.flow.blocks();
    const int source = plan.flow.blockOf(branch.instruction);
    SkippedCode skipped;
    if (blocks[source].join != kNone)
        skipped.join = plan.stepOfInstruction[blocks[blocks[source].join].begin];

    std::set<Slot> written;
    for (const int block : plan.flow.regionAfter(source)) {
        for (int at = plan.stepOfInstruction[blocks[block].begin]; at < plan.stepOfInstruction[blocks[block].end];
             ++at) {
            const Step& step = plan.steps[at];
            skipped.hasExit |= step.op == Op::Exit || step.op == Op::End;
            skipped.hasBarrier |= step.op == Op::Barrier || step.op == Op::Arrive;
            skipped.hasWarpBarrier |= step.op == Op::WarpBarrier;
            if (step.result != kNone)
                written.insert(step.result);
            if (step.op != Op::Access)
                continue;
            skipped.accesses.push_back(&step);
            if (!isStore(program.transfers[step.target].operation))
                for (const PlannedPart& part : plan.transfers[step.target].parts)
                    written.insert(part.slot);
        }
    }
    skipped.written.assign(written.begin(), written.end());
    return skipped;
}

} // namespace warplens
