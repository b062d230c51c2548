#include "core/ptx/Origins.h"

#include "core/base/Lanes.h"
#include "core/program/Arithmetic.h"

#include <algorithm>
#include <functional>

namespace warplens::ptx {
namespace {

template <typename Fact>
Fact factAt(Operand operand, const std::vector<Fact>& facts, Fact otherwise)
{
    return operand.isRegister() ? facts[operand.asRegister()] : otherwise;
}

/// Bit 0 stands for a known pointer, and each other bit for one field that might be a pointer.
using Candidates = std::uint64_t;
constexpr Candidates kKnownPointer = 1;
constexpr int kMostCandidates = 64;

Candidates candidatesOf(const Step& step, const std::vector<Candidates>& facts, const std::vector<Candidates>& ofField)
{
    const Instruction& instruction = step.instruction;
    const auto input = [&](int index) { return factAt<Candidates>(instruction.in[index], facts, 0); };
    if (step.role == Step::Role::Field)
        return ofField[instruction.target];
    if (step.role == Step::Role::Variable)
        return kKnownPointer;
    switch (instruction.op) {
    case Op::Move:
    case Op::Subtract:
    case Op::And: return input(0);
    case Op::Select: return input(1) | input(2);
    // Of a pointer and an offset in bytes, the pointer is usually the earlier argument.
    case Op::Add: return std::countr_zero(input(0)) <= std::countr_zero(input(1)) ? input(0) : input(1);
    default: return 0;
    }
}

/// Marks the fields that reach the first input of a step for which `showsPointer` holds.
template <typename ShowsPointer>
void markPointers(Graph& graph, const DataFlow& flow, const std::function<bool(const Field&)>& mayBePointer,
                  ShowsPointer showsPointer)
{
    std::vector<Candidates> ofField(graph.fields.size());
    int candidateCount = 1;
    for (std::size_t number = 0; number < graph.fields.size(); ++number) {
        if (graph.fields[number].isPointer)
            ofField[number] = kKnownPointer;
        else if (candidateCount < kMostCandidates && mayBePointer(graph.fields[number]))
            ofField[number] = laneBit(candidateCount++);
    }
    if (candidateCount == 1)
        return;
    const auto factOf = [&](const Step& step, const std::vector<Candidates>& facts) {
        return candidatesOf(step, facts, ofField);
    };
    const std::vector<Candidates> facts = flow.solve<Candidates>(0, factOf, std::bit_or());
    Candidates found = 0;
    graph.forEachStep([&](const Step& step) {
        if (showsPointer(step))
            found |= factAt<Candidates>(step.instruction.in[0], facts, 0);
    });
    for (std::size_t number = 0; number < graph.fields.size(); ++number)
        graph.fields[number].isPointer |= (found & ofField[number]) != 0;
}

constexpr int kSeveral = -2;
/// For each space, the origin there that a value derives from: one, kNone or kSeveral.
using Origins = std::array<int, 4>;
constexpr Origins kNoOrigins{kNone, kNone, kNone, kNone};

Origins joined(Origins first, const Origins& second)
{
    for (std::size_t space = 0; space < first.size(); ++space)
        if (second[space] != kNone)
            first[space] = first[space] == kNone || first[space] == second[space] ? second[space] : kSeveral;
    return first;
}

Origins originsOf(const Step& step, const std::vector<Origins>& facts, const Graph& graph, const Module& module)
{
    const Instruction& instruction = step.instruction;
    Origins origins = kNoOrigins;
    if (step.role == Step::Role::Field && graph.fields[instruction.target].isPointer) {
        origins[static_cast<int>(Space::Global)] = graph.originOf(instruction.target);
    } else if (step.role == Step::Role::Variable && instruction.target != graph.voteCounter()) {
        if (const auto space = spaceOf(module.declarations[instruction.target]))
            origins[static_cast<int>(*space)] = instruction.target;
    } else if (instruction.op == Op::Subtract || instruction.op == Op::Shuffle) {
        origins = factAt(instruction.in[0], facts, kNoOrigins);
    } else if (instruction.op < Op::Equal && step.role != Step::Role::IsInSpace) {
        for (const Operand& input : instruction.in)
            origins = joined(origins, factAt(input, facts, kNoOrigins));
    }
    return origins;
}

std::optional<Space> onlySpace(const Origins& origins)
{
    const auto hasOrigin = [](int origin) { return origin != kNone; };
    if (std::ranges::count_if(origins, hasOrigin) != 1)
        return std::nullopt;
    return static_cast<Space>(std::ranges::find_if(origins, hasOrigin) - origins.begin());
}

} // namespace

std::optional<Space> spaceOf(const Declaration& variable)
{
    switch (variable.kind) {
    case Declaration::Kind::Shared: return Space::Shared;
    case Declaration::Kind::Global: return Space::Global;
    case Declaration::Kind::Constant: return Space::Constant;
    case Declaration::Kind::Local: return Space::Local;
    default: return std::nullopt;
    }
}

void findPointerFields(Graph& graph, const DataFlow& flow, const std::function<bool(const Field&)>& mayBePointer)
{
    markPointers(graph, flow, mayBePointer, [](const Step& step) { return step.role == Step::Role::ToGlobal; });
    markPointers(graph, flow, mayBePointer, [&graph](const Step& step) {
        return step.hasAddress() && graph.accessOf(step).space.value_or(Space::Global) == Space::Global;
    });
}

void traceOrigins(Graph& graph, const DataFlow& flow, const Module& module)
{
    const auto factOf = [&](const Step& step, const std::vector<Origins>& facts) {
        return originsOf(step, facts, graph, module);
    };
    const std::vector<Origins> facts = flow.solve(kNoOrigins, factOf, joined);
    for (Block& block : graph.blocks) {
        for (Step& step : block.steps) {
            const Origins origins = factAt(step.instruction.in[0], facts, kNoOrigins);
            if (step.role == Step::Role::IsInSpace) {
                const auto space = onlySpace(origins);
                step.instruction.in[0] =
                    space ? Operand::constant(static_cast<int>(*space) == step.instruction.target) : Operand::unknown();
                step.role = Step::Role::Launch;
            } else if (step.hasAddress()) {
                Access& access = graph.accessOf(step);
                access.isGeneric = !access.space;
                access.space = access.space.value_or(onlySpace(origins).value_or(Space::Global));
                access.origin = std::max(origins[static_cast<int>(*access.space)], kNone);
                if (access.isGeneric && !onlySpace(origins))
                    access.origin = kNone;
            }
        }
    }
}

} // namespace warplens::ptx
