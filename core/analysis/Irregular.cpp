#include "core/analysis/Irregular.h"

#include "core/execution/Plan.h"
#include "core/program/Dependences.h"

#include <algorithm>

namespace warplens {

std::vector<bool> findIrregularSites(const Kernel& kernel, const Places& places)
{
    const Program& program = kernel.program;
    const Plan& plan = kernel.plan();
    BufferSet described = 0;
    BufferSet shared = 0;
    for (int number = 0; number < std::ssize(program.buffers); ++number) {
        const Buffer& buffer = program.buffers[number];
        described |= buffer.contents && buffer.space == Space::Global ? plan.targets.setOf(number) : 0;
        shared |= buffer.space == Space::Shared ? plan.targets.setOf(number) : 0;
    }
    if (described == 0)
        return {};

    const Dependences dependences(program, plan.flow, plan.targets, Dependences::Through::Values);
    Dependences::Marks marks = dependences.noMarks();
    dependences.markContents(marks, described, 1);
    dependences.spreadForward(marks);
    std::vector<bool> isIrregular(program.sites.size());
    std::vector<int> sharedSites;
    for (int at = 0; at < std::ssize(program.code); ++at) {
        const Instruction& instruction = program.code[at];
        const bool isReached = dependences.marksOnInstruction(marks, at) != 0;
        if (instruction.op > Op::Access && isReached)
            return {};
        if (const int site = instruction.op == Op::Access ? program.transfers[instruction.target].site : kNone;
            site != kNone) {
            isIrregular[site] = isIrregular[site] || isReached;
            if ((plan.targets.ofTransfer(instruction.target) & shared) != 0)
                sharedSites.push_back(site);
        }
    }
    const auto spreadOver = [&](const std::vector<int>& sites) {
        if (std::ranges::any_of(sites, [&](int site) -> bool { return isIrregular[site]; }))
            for (const int site : sites)
                isIrregular[site] = true;
    };
    std::ranges::for_each(places.sites, spreadOver);
    spreadOver(sharedSites);
    std::ranges::for_each(places.sites, spreadOver);
    const bool hasBoth = std::ranges::contains(isIrregular, true) && std::ranges::contains(isIrregular, false);
    return hasBoth ? isIrregular : std::vector<bool>();
}

} // namespace warplens
