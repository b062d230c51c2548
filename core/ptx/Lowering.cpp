#include "core/ptx/Lowering.h"

#include "core/ptx/Atomics.h"
#include "core/ptx/Dominators.h"
#include "core/ptx/Emission.h"
#include "core/ptx/Loops.h"
#include "core/ptx/Merging.h"
#include "core/ptx/Names.h"
#include "core/ptx/Origins.h"

namespace warplens::ptx {
namespace {

/// sin, cos and tan read a table of 2/π into a local array when the angle is huge. Where the angle is unknown, that
/// would leave the whole kernel's totals unknown, for accesses that the user never wrote. Says whether there were any.
bool silenceAngleReduction(Graph& graph, const Structure& structure, const Module& module)
{
    const Dominators dominators(structure);
    std::vector<bool> isOnPath(graph.blocks.size());
    const auto isTable = [&](const Access& access) {
        return access.origin >= 0 && access.origin < graph.voteCounter() &&
               module.declarations[access.origin].name.starts_with("__cudart_i2opi");
    };
    for (int block = 0; block < std::ssize(graph.blocks); ++block)
        for (const Step& step : graph.blocks[block].steps)
            if (step.isAccess() && isTable(graph.accessOf(step)))
                isOnPath[dominators.parentOf(block)] = true;
    bool isFound = false;
    for (int block = 0; block < std::ssize(graph.blocks); ++block) {
        isOnPath[block] = isOnPath[block] || isOnPath[dominators.parentOf(block)];
        for (const Step& step : graph.blocks[block].steps)
            if (isOnPath[block] && step.isAccess() &&
                (isTable(graph.accessOf(step)) || graph.accessOf(step).space == Space::Local))
                isFound = graph.accessOf(step).isSilent = true;
    }
    return isFound;
}

Lowered lowerOrRefuse(const Module& module, const Function& entry, const Options& options)
{
    Lowered lowered{
        .program = {.name = readableName(entry.name), .entry = std::string(entry.name), .barriersMeetByNumber = true}};
    Graph graph = buildGraph(module, entry, options.target, options.locate, options.span);
    simplifyBlocks(graph);
    Structure structure = orderBlocks(graph);
    Symbols symbols(module, entry, options, graph);

    std::vector<AccessForm> forms;
    std::vector<bool> isUsed;
    std::vector<char> varies;
    {
        const DataFlow flow(graph);
        findPointerFields(graph, flow, [&](const Field& field) { return symbols.mayBePointer(field); });
        traceOrigins(graph, flow, module);
        forms = findForms(graph, structure, flow, symbols.sharedOffsets());
        isUsed = flow.findUsed();
        varies = flow.findVarying(structure);
    }
    if (silenceAngleReduction(graph, structure, module))
        lowered.notes.emplace_back("The table that sin, cos and tan read for angles above 100,000 is not counted.");

    refineAlignments(graph, structure, options.isFromNvrtc, forms);
    Builder builder(graph, options.target.warpSize);
    unrollLoops(builder, varies, forms, isUsed);
    regroupLoads(graph, orderBlocks(graph), forms, isUsed);
    mergeStores(builder, forms);
    chooseAtomics(builder, forms, isUsed, varies, options.target.capability);
    runSideExitsInLoops(graph, orderBlocks(graph));
    structure = orderBlocks(graph);

    symbols.declare(lowered);
    emit(module, graph, structure, symbols, lowered.program);
    return lowered;
}

} // namespace

Expected<Lowered> lower(const Module& module, const Function& entry, const Options& options)
{
    return catchRefusal([&] { return lowerOrRefuse(module, entry, options); });
}

} // namespace warplens::ptx
