#include "core/ptx/DataFlow.h"

#include <algorithm>
#include <numeric>

namespace warplens::ptx {

DataFlow::Lists::Lists(int keyCount, const std::vector<std::pair<int, int>>& entries)
    : m_starts(keyCount + 1), m_values(entries.size())
{
    for (const auto& entry : entries)
        ++m_starts[entry.first];
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    std::for_each(entries.rbegin(), entries.rend(),
                  [this](const auto& entry) { m_values[--m_starts[entry.first]] = entry.second; });
}

DataFlow::DataFlow(const Graph& graph) : m_graph(graph)
{
    std::vector<std::pair<int, int>> results;
    std::vector<std::pair<int, int>> readers;
    std::vector<std::pair<int, int>> writers;
    graph.forEachStep([&](const Step& step) {
        const int number = static_cast<int>(m_steps.size());
        m_steps.push_back(&step);
        graph.forEachInput(step, [&](Register input) { readers.emplace_back(input, number); });
        graph.forEachResult(step, [&](Register result) {
            results.emplace_back(number, result);
            writers.emplace_back(result, number);
        });
    });
    m_results = Lists(static_cast<int>(m_steps.size()), results);
    m_readers = Lists(graph.registerCount(), readers);
    m_writers = Lists(graph.registerCount(), writers);
}

std::vector<bool> DataFlow::findUsed() const
{
    std::vector<bool> isUsed(m_graph.registerCount());
    std::vector<Register> waiting;
    const auto use = [&](Register input) {
        if (!isUsed[input])
            isUsed[waiting.emplace_back(input)] = true;
    };
    for (const Block& block : m_graph.blocks)
        if (block.condition.isRegister())
            use(block.condition.asRegister());
    for (const Step* step : m_steps) {
        const bool isPlainLoad = step->isAccess() && m_graph.accessOf(*step).isPlainLoad();
        if (step->instruction.result == kNone && !isPlainLoad)
            m_graph.forEachInput(*step, use);
    }
    while (!waiting.empty()) {
        const Register used = waiting.back();
        waiting.pop_back();
        for (const int writer : m_writers.of(used))
            m_graph.forEachInput(*m_steps[writer], use);
    }
    return isUsed;
}

std::vector<char> DataFlow::findVarying(const Structure& structure) const
{
    std::vector<char> drifts(m_graph.registerCount());
    const auto variesItself = [&](const Step& step) {
        const Instruction& instruction = step.instruction;
        if (step.isAccess())
            return !isLoad(m_graph.accessOf(step).transfer.operation) || m_graph.accessOf(step).space == Space::Local;
        return instruction.op == Op::ThreadIndex || (instruction.result != kNone && drifts[instruction.result] != 0);
    };
    const auto findAll = [&] {
        const auto factOf = [&](const Step& step, const std::vector<char>& facts) {
            bool varies = variesItself(step);
            m_graph.forEachInput(step, [&](Register input) { varies |= facts[input] != 0; });
            return static_cast<char>(varies);
        };
        return solve<char>(0, factOf, [](char first, char second) { return std::max(first, second); });
    };

    // Lanes may leave a loop at different times, and then hold different values of whatever it counts.
    const std::vector<char> byData = findAll();
    std::vector<bool> splitsLanes(structure.loops.size());
    for (int number = 0; number < std::ssize(m_graph.blocks); ++number) {
        const Block& block = m_graph.blocks[number];
        const int loop = structure.loopOf[number];
        if (loop != kNone && block.condition.isRegister() && byData[block.condition.asRegister()] != 0 &&
            std::max(block.next, block.otherwise) > structure.loops[loop].last)
            splitsLanes[loop] = true;
    }
    for (int number = 0; number < std::ssize(m_graph.blocks); ++number)
        if (structure.loopOf[number] != kNone && splitsLanes[structure.loopOf[number]])
            for (const Step& step : m_graph.blocks[number].steps)
                if (const Register result = step.instruction.result; result != kNone && writerCount(result) > 1)
                    drifts[result] = 1;
    return findAll();
}

} // namespace warplens::ptx
