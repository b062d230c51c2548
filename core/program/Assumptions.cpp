#include "core/program/Assumptions.h"

#include "core/base/Sorted.h"
#include "core/base/Wording.h"
#include "core/program/Dependences.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens {
namespace {

using Kind = Assumption::Kind;

/// A register that holds an assumed value.
struct Origin {
    Register value = kNone;
    int assumption = kNone;
};

/// Adds the assumption unless `number` already names it.
int addOnce(std::vector<Assumption>& assumptions, int& number, const Assumption& assumption)
{
    if (number == kNone) {
        number = static_cast<int>(assumptions.size());
        assumptions.push_back(assumption);
    }
    return number;
}

std::vector<Origin> findOrigins(Program& program, const Defaults& defaults)
{
    std::vector<Origin> origins;
    int block = kNone;
    int grid = kNone;
    int order = kNone;
    for (const Instruction& instruction : program.code) {
        int assumption = instruction.op == Op::Assume ? instruction.target : kNone;
        if (instruction.op == Op::ThreadIndex && defaults.block &&
            (instruction.target == 1 || instruction.target == 2)) {
            const std::string shape = shapeText(*defaults.block);
            const std::string message =
                fmt::format("threadIdx.{} is used but no block is set, so it is assumed to be {} threads in one row.",
                            instruction.target == 1 ? 'y' : 'z', shape);
            assumption = addOnce(program.assumptions, block, {Kind::Block, "block", shape, message, instruction.span});
        } else if (instruction.op == Op::BlockIndex && defaults.grid) {
            assumption = addOnce(program.assumptions, grid,
                                 {Kind::Grid, "grid", shapeText(*defaults.grid),
                                  "blockIdx is used but no grid is set, so there is assumed to be one block.",
                                  instruction.span});
        }
        if (assumption != kNone)
            origins.push_back({instruction.result, assumption});

        const Transfer* transfer = instruction.op == Op::Access ? &program.transfers[instruction.target] : nullptr;
        if (transfer != nullptr && isAtomic(transfer->operation) && !transfer->parts.empty() &&
            transfer->parts[0].value.isRegister())
            origins.push_back({transfer->parts[0].value.asRegister(),
                               addOnce(program.assumptions, order,
                                       {Kind::Rule, "order of atomics", "by thread",
                                        "What an atomic returns depends on timing. Threads are assumed to take their "
                                        "turns in order.",
                                        instruction.span})});
    }
    return origins;
}

/// Gives each site the assumptions that reach it, and returns those that reach a barrier.
std::vector<int> traceOrigins(Program& program, const std::vector<Origin>& origins)
{
    std::vector<int> atBarriers;
    if (program.assumptions.empty())
        return atBarriers;
    const Flow flow(program);
    const Targets targets(program);
    const Dependences dependences(program, flow, targets, Dependences::Through::ValuesAndBranches);
    for (int first = 0; first < std::ssize(program.assumptions); first += 64) {
        const auto markOf = [first](int number) { return number / 64 == first / 64 ? laneBit(number % 64) : 0; };
        Dependences::Marks marks = dependences.noMarks();
        for (const Origin& origin : origins)
            marks[origin.value] |= markOf(origin.assumption);
        for (int buffer = 0; buffer < std::ssize(program.buffers); ++buffer)
            for (const int number : program.buffers[buffer].assumptions)
                dependences.markContents(marks, targets.setOf(buffer), markOf(number));
        dependences.spreadForward(marks);

        for (int at = 0; at < std::ssize(program.code); ++at) {
            Instruction& instruction = program.code[at];
            const std::uint64_t found = dependences.marksOnInstruction(marks, at);
            instruction.isProvisional |= found != 0;
            const int site = instruction.op == Op::Access ? program.transfers[instruction.target].site : kNone;
            if (site == kNone && instruction.op != Op::Barrier)
                continue;
            std::vector<int>& numbers = site == kNone ? atBarriers : program.sites[site].assumptions;
            forEachLane(found, [&](int bit) { numbers.push_back(first + bit); });
        }
    }
    return atBarriers;
}

void addRuleAssumptions(Program& program)
{
    int bypass = kNone;
    int loop = kNone;
    for (Site& site : program.sites) {
        if (site.space != Space::Shared)
            continue;
        if (site.operation == Operation::AsyncCopyBypass)
            site.assumptions.push_back(addOnce(
                program.assumptions, bypass,
                {Kind::Rule, "cp.async.cg", "a 16-byte store",
                 "cp.async.cg is counted as a 16-byte store. That matches Nsight Compute where 8 lanes fill one "
                 "128-byte row; scattered targets cost more.",
                 site.span}));
        if (site.operation == Operation::AtomicLoop)
            site.assumptions.push_back(addOnce(
                program.assumptions, loop,
                {Kind::Rule, "atomic loop", "a lower bound",
                 "This kind of atomic runs as a compare-and-swap loop in shared memory, so its figures are only "
                 "a lower bound.",
                 site.span}));
    }
}

void dropUnused(Program& program, const std::vector<int>& atBarriers)
{
    std::vector<std::vector<int>*> lists;
    lists.reserve(program.sites.size() + program.buffers.size());
    std::vector<bool> isUsed(program.assumptions.size());
    for (const int number : atBarriers)
        isUsed[number] = true;
    for (Site& site : program.sites) {
        lists.push_back(&site.assumptions);
        for (const int number : site.assumptions)
            isUsed[number] = true;
    }
    for (Buffer& buffer : program.buffers) {
        lists.push_back(&buffer.assumptions);
        for (const int number : buffer.assumptions)
            isUsed[number] = true;
    }

    std::vector<Assumption> kept;
    std::vector<int> renumbered(isUsed.size(), kNone);
    for (std::size_t number = 0; number < isUsed.size(); ++number)
        if (isUsed[number])
            addOnce(kept, renumbered[number], program.assumptions[number]);
    program.assumptions = std::move(kept);

    for (std::vector<int>* list : lists) {
        sortUniquely(*list);
        for (int& number : *list)
            number = renumbered[number];
    }
    for (Instruction& instruction : program.code) {
        if (instruction.op != Op::Assume)
            continue;
        instruction.target = renumbered[instruction.target];
        if (instruction.target == kNone) {
            instruction.op = Op::Move;
            instruction.in[0] = Operand::unknown();
        }
    }
}

} // namespace

void settleAssumptions(Program& program, const Defaults& defaults)
{
    const std::vector<int> atBarriers = traceOrigins(program, findOrigins(program, defaults));
    addRuleAssumptions(program);
    dropUnused(program, atBarriers);
}

} // namespace warplens
