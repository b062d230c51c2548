#include "core/ptx/Iteration.h"

#include <algorithm>

namespace warplens::ptx {

Iteration::Iteration(const Graph& graph, const Block& block) : m_condition(block.condition)
{
    for (const Step& step : block.steps) {
        if (!step.isAccess()) {
            if (step.instruction.result != kNone)
                follow(step.instruction, step.role == Step::Role::Plain);
            continue;
        }
        if (graph.accessOf(step).space == Space::Global && isStore(graph.accessOf(step).transfer.operation))
            m_globalStores.push_back(read(step.instruction.in[0]));
        graph.forEachResult(step, [this](Register result) { m_written[result] = std::nullopt; });
    }
}

std::optional<Offset> Iteration::read(Operand operand) const
{
    if (!operand.isRegister())
        return operand.isConstant() ? std::optional(Offset{kNone, operand.bits}) : std::nullopt;
    const auto found = m_written.find(operand.asRegister());
    return found == m_written.end() ? Offset{operand.asRegister()} : found->second;
}

void Iteration::follow(const Instruction& instruction, bool isPlain)
{
    const Op op = instruction.op;
    const auto a = isPlain && !isFloat(instruction.type) ? read(instruction.in[0]) : std::nullopt;
    const auto b = read(instruction.in[1]);
    if (op == Op::Move && instruction.in[0].isRegister() && m_tests.contains(instruction.in[0].asRegister()))
        m_tests[instruction.result] = m_tests[instruction.in[0].asRegister()];
    else if (a && b && op >= Op::Equal && op <= Op::LessOrEqual)
        m_tests[instruction.result] = {instruction, {*a, *b}};
    else
        m_tests.erase(instruction.result);

    if (op == Op::Add && a && b && b->start == kNone)
        m_written[instruction.result] = Offset{a->start, a->constant + b->constant};
    else
        m_written[instruction.result] = op == Op::Move ? a : std::nullopt;
}

std::optional<std::uint64_t> Iteration::strideOf(const std::optional<Offset>& value) const
{
    if (!value)
        return std::nullopt;
    const auto next = value->start == kNone ? Offset() : read(Operand::of(value->start));
    return next && next->start == value->start ? std::optional(next->constant) : std::nullopt;
}

std::optional<ExitTest> Iteration::exitTest() const
{
    const auto found = m_tests.find(m_condition.asRegister());
    if (found == m_tests.end())
        return std::nullopt;
    ExitTest test = found->second;
    const auto left = strideOf(test.sides[0]);
    const auto right = strideOf(test.sides[1]);
    if (!left || !right || (*left == 0) == (*right == 0))
        return std::nullopt;
    test.strides = {*left, *right};
    return test;
}

bool Iteration::storesThroughSteppedPointers() const
{
    return std::ranges::all_of(m_globalStores, [this](const auto& address) { return strideOf(address).has_value(); });
}

} // namespace warplens::ptx
