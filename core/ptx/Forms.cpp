#include "core/ptx/Forms.h"

#include "core/program/Arithmetic.h"
#include "core/ptx/Sums.h"

#include <algorithm>

namespace warplens::ptx {
namespace {

int alignmentOf(int zeros)
{
    return 1 << std::min(zeros, 4);
}

class FormFinder {
public:
    FormFinder(const Graph& graph, const Structure& structure, const DataFlow& flow, const SharedOffsets& shared)
        : m_graph(graph),
          m_structure(structure),
          m_flow(flow),
          m_shared(shared),
          m_zeros(findZeros(flow, shared)),
          m_values(graph.registerCount()),
          m_forms(graph.accesses.size()),
          m_loopOfAccess(m_forms.size(), kNone)
    {
    }

    std::vector<AccessForm> run()
    {
        for (m_block = 0; m_block < std::ssize(m_graph.blocks); ++m_block) {
            for (const Step& step : m_graph.blocks[m_block].steps) {
                if (step.isAccess())
                    describeAccess(step);
                m_graph.forEachResult(step, [&](Register result) { write(result, sumOf(step)); });
            }
            noteLoopTest();
        }
        for (std::size_t access = 0; access < m_forms.size(); ++access)
            if (m_loopOfAccess[access] != kNone)
                m_forms[access].stepping = steppingOf(m_forms[access], m_loopOfAccess[access]);
        return std::move(m_forms);
    }

private:
    struct Value {
        Sum sum;
        int block = kNone; ///< Of the latest write.
        int writes = 0;
    };
    /// A register that a loop carries from one iteration to the next.
    struct Counter {
        Register held = kNone;
        int loop = kNone;
        Sum start;
        std::optional<std::uint64_t> step;
    };
    /// Where a sum is in the first iteration of a loop, and what each iteration adds.
    struct Progression {
        Sum start;
        std::int64_t step = 0;
    };
    using AtomKey = std::array<std::uint64_t, 10>;

    int loop() const { return m_structure.loopOf[m_block]; }

    Sum atom(const AtomKey& key, int zeros)
    {
        const auto [found, isNew] = m_atoms.try_emplace(key);
        if (isNew)
            found->second = m_sums.newAtom(zeros);
        return found->second;
    }

    Sum readRegister(Register number)
    {
        const Value& value = m_values[number];
        if (value.block == m_block || (value.writes == 1 && m_flow.writerCount(number) == 1))
            return value.sum;
        const auto wide = [](int count) { return static_cast<std::uint64_t>(count); };
        const Sum sum = atom({~0ULL, wide(number), wide(value.writes), wide(loop())}, m_zeros[number]);
        if (loop() != kNone && value.writes > 0 && value.block < m_structure.loops[loop()].first) {
            const bool hasOneStart =
                m_flow.writerCount(number) == 2 ||
                m_structure.predecessors[m_structure.loops[loop()].first] == std::vector{value.block};
            if (!m_counters.contains(sum.terms))
                m_counters[sum.terms] = {number, loop(), hasOneStart ? value.sum : m_sums.newAtom(m_zeros[number])};
        }
        return sum;
    }

    Sum read(const Instruction& instruction, int index)
    {
        const Operand operand = instruction.in[index];
        if (operand.isRegister())
            return readRegister(operand.asRegister());
        if (operand == Operand::unknown())
            return m_sums.newAtom(0);
        const bool isWide = sizeOf(inputType(instruction, index)) == 8;
        return {0, isWide ? operand.bits : static_cast<std::uint64_t>(static_cast<std::int32_t>(operand.bits))};
    }

    void write(Register number, Sum sum)
    {
        m_values[number] = {sum, m_block, m_values[number].writes + 1};
        if (const auto counter = m_counters.find(sum.terms);
            counter != m_counters.end() && counter->second.held == number && counter->second.loop == loop())
            counter->second.step = sum.constant;
    }

    std::optional<Sum> linearSum(const Instruction& instruction, Sum a, Sum b)
    {
        switch (instruction.op) {
        case Op::Convert:
            return isFloat(instruction.from) || sizeOf(instruction.type) < 4 ? std::nullopt : std::optional(a);
        case Op::Add: return m_sums.add(a, b);
        case Op::Subtract: return m_sums.add(a, b, ~0ULL);
        case Op::Multiply:
            return b.isConstant()   ? m_sums.add({}, a, b.constant)
                   : a.isConstant() ? m_sums.add({}, b, a.constant)
                                    : std::nullopt;
        case Op::ShiftLeft:
            return b.isConstant() && b.constant < kAllZeros ? m_sums.add({}, a, 1ULL << b.constant) : std::nullopt;
        case Op::Or:
            if (b.isConstant() && b.constant >> m_sums.zerosOfTerms(a) == 0)
                return Sum{a.terms, a.constant | b.constant};
            return std::nullopt;
        default: return std::nullopt;
        }
    }

    Sum sumOf(const Step& step)
    {
        const Instruction& instruction = step.instruction;
        const bool isIndex = instruction.op == Op::ThreadIndex || instruction.op == Op::BlockIndex;
        if (step.role == Step::Role::Launch || isFloat(instruction.type) || (!isArithmetic(instruction.op) && !isIndex))
            return m_sums.newAtom(0);
        const bool isNamed = step.role == Step::Role::Field || step.role == Step::Role::Variable;
        const std::array in{read(instruction, 0), read(instruction, 1), read(instruction, 2)};
        if (instruction.op == Op::Move && !isNamed)
            return in[0];
        if (const auto sum = linearSum(instruction, in[0], in[1]))
            return *sum;

        // The same operation on the same inputs is the same atom.
        AtomKey key{static_cast<std::uint64_t>(instruction.op), static_cast<std::uint64_t>(step.role),
                    static_cast<std::uint64_t>(instruction.target),
                    isNamed ? 0
                            : static_cast<std::uint64_t>(instruction.type) << 8 |
                                  static_cast<std::uint64_t>(instruction.from)};
        std::array<int, 3> zeros{};
        for (int index = 0; index < 3; ++index) {
            key[4 + 2 * index] = in[index].terms;
            key[5 + 2 * index] = in[index].constant;
            zeros[index] = std::min(m_sums.zerosOfTerms(in[index]), zerosOf(in[index].constant));
        }
        const Sum sum = atom(
            key, zerosAfter(step, m_shared, zeros, in[1].isConstant() ? std::optional(in[1].constant) : std::nullopt));
        if (step.role == Step::Role::Variable && m_shared.contains(instruction.target))
            m_offsetOfArray[sum.terms] = m_shared.at(instruction.target);
        if (instruction.op >= Op::Equal && !isIndex && loop() != kNone)
            m_differences[sum.terms] = m_sums.add(in[0], in[1], ~0ULL);
        return sum;
    }

    void describeAccess(const Step& step)
    {
        const Access& access = m_graph.accessOf(step);
        Sum address = read(step.instruction, 0);
        // Only an address with nothing else in it becomes a number.
        if (const auto array = m_offsetOfArray.find(address.terms); array != m_offsetOfArray.end())
            address = {0, address.constant + array->second};
        AccessForm& form = m_forms[step.instruction.target];
        form = {address.terms, static_cast<std::int32_t>(address.constant + access.transfer.offset),
                alignmentOf(m_sums.zerosOfTerms(address))};
        if (access.space == Space::Shared)
            m_loopOfAccess[step.instruction.target] = loop();
        else if (static_cast<std::uint64_t>(form.offset) != address.constant + access.transfer.offset)
            form.base = m_sums.newAtom(0).terms;
        if (const Sum operand = read(step.instruction, 1); operand.isConstant())
            form.operand = operand.constant;
    }

    void noteLoopTest()
    {
        const Operand condition = m_graph.blocks[m_block].condition;
        if (loop() == kNone || m_structure.loops[loop()].last != m_block || !condition.isRegister())
            return;
        const auto difference = m_differences.find(readRegister(condition.asRegister()).terms);
        const auto gap = difference != m_differences.end() && difference->second
                             ? progressionOf(*difference->second, loop())
                             : std::nullopt;
        if (gap && gap->start.isConstant())
            m_iterations[loop()] = std::abs(static_cast<std::int32_t>(gap->start.constant) / gap->step) + 1;
    }

    std::optional<Progression> progressionOf(Sum sum, int loop)
    {
        std::optional<Sum> start = Sum{0, sum.constant};
        std::uint64_t step = 0;
        for (const auto& [atom, factor] : m_sums.termsOf(sum)) {
            const auto counter = m_counters.find(atom);
            const bool steps = counter != m_counters.end() && counter->second.loop == loop && counter->second.step;
            start = start ? m_sums.add(*start, steps ? counter->second.start : Sum{atom}, factor) : std::nullopt;
            step += steps ? *counter->second.step * factor : 0;
        }
        const auto small = static_cast<std::int32_t>(step);
        return start && small != 0 ? std::optional(Progression{*start, small}) : std::nullopt;
    }

    std::optional<AccessForm::Stepping> steppingOf(const AccessForm& form, int loop)
    {
        const auto progression = progressionOf({form.base, static_cast<std::uint64_t>(form.offset)}, loop);
        if (!progression)
            return std::nullopt;
        const auto [start, step] = *progression;
        const AtomKey walk{~1ULL, static_cast<std::uint64_t>(loop), static_cast<std::uint64_t>(start.terms),
                           static_cast<std::uint64_t>(step)};
        return AccessForm::Stepping{loop,
                                    atom(walk, 0).terms,
                                    static_cast<std::int32_t>(start.constant),
                                    step,
                                    alignmentOf(std::min(m_sums.zerosOfTerms(start), zerosOf(step))),
                                    m_offsetOfArray.contains(start.terms),
                                    m_iterations[loop]};
    }

    const Graph& m_graph;
    const Structure& m_structure;
    const DataFlow& m_flow;
    const SharedOffsets& m_shared;
    std::vector<int> m_zeros;
    std::vector<Value> m_values;
    std::vector<AccessForm> m_forms;
    std::vector<int> m_loopOfAccess;
    int m_block = 0;
    Sums m_sums;
    std::map<AtomKey, Sum> m_atoms;
    // These are by atom.
    std::map<int, std::int64_t> m_offsetOfArray;
    std::map<int, Counter> m_counters;
    std::map<int, std::optional<Sum>> m_differences; ///< Of the sides of a comparison.
    std::map<int, std::optional<std::int64_t>> m_iterations;
};

} // namespace

std::vector<AccessForm> findForms(const Graph& graph, const Structure& structure, const DataFlow& flow,
                                  const SharedOffsets& shared)
{
    return FormFinder(graph, structure, flow, shared).run();
}

} // namespace warplens::ptx
