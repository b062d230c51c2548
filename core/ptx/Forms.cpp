#include "core/ptx/Forms.h"

#include "core/program/Arithmetic.h"

#include <algorithm>
#include <bit>

namespace warplens::ptx {
namespace {

constexpr int kAllZeros = 32;
constexpr std::size_t kMostTerms = 6;

int zerosOf(std::uint64_t constant)
{
    return std::min(std::countr_zero(constant), kAllZeros);
}

/// How many low bits of a step's result are 0, given that count for each input, and its second input if constant.
template <typename ZerosAt>
int zerosAfter(const Step& step, const SharedOffsets& shared, ZerosAt zerosAt, std::optional<std::uint64_t> constant)
{
    const Instruction& instruction = step.instruction;
    if (step.role == Step::Role::Variable)
        return shared.contains(instruction.target) ? zerosOf(shared.at(instruction.target)) : 0;
    if (step.role == Step::Role::Launch || step.role == Step::Role::Field || isFloat(instruction.type))
        return 0;
    const int shift = static_cast<int>(std::min<std::uint64_t>(constant.value_or(0), kAllZeros));
    switch (instruction.op) {
    case Op::Move: return zerosAt(0);
    case Op::Convert: return isFloat(instruction.from) ? 0 : zerosAt(0);
    case Op::Add:
    case Op::Subtract:
    case Op::Or:
    case Op::Xor: return std::min(zerosAt(0), zerosAt(1));
    case Op::Select: return std::min(zerosAt(1), zerosAt(2));
    case Op::And: return std::max(zerosAt(0), zerosAt(1));
    case Op::Multiply: return std::min(zerosAt(0) + zerosAt(1), kAllZeros);
    case Op::ShiftLeft: return std::min(zerosAt(0) + shift, kAllZeros);
    case Op::ShiftRight: return constant ? std::max(zerosAt(0) - shift, 0) : 0;
    default: return 0;
    }
}

/// The zeros that a register has at every moment. This is all that ptxas knows of a loop's variable.
std::vector<int> findZeros(const DataFlow& flow, const SharedOffsets& shared)
{
    const auto factOf = [&](const Step& step, const std::vector<int>& zeros) {
        const auto& in = step.instruction.in;
        const auto zerosAt = [&](int index) {
            return in[index].isRegister()   ? zeros[in[index].asRegister()]
                   : in[index].isConstant() ? zerosOf(in[index].bits)
                                            : 0;
        };
        return zerosAfter(step, shared, zerosAt, in[1].isConstant() ? std::optional(in[1].bits) : std::nullopt);
    };
    return flow.solve(kAllZeros, factOf, [](int first, int second) { return std::min(first, second); });
}

/// A sum of multiples of atoms, which are values that are not looked into.
using Terms = std::vector<std::pair<int, std::uint64_t>>;

struct Form {
    int terms = 0; ///< In `FormFinder::m_terms`; 0 is the empty sum.
    std::uint64_t constant = 0;

    bool isConstant() const { return terms == 0; }
};

class FormFinder {
public:
    FormFinder(const Graph& graph, const Structure& structure, const DataFlow& flow, const SharedOffsets& shared)
        : m_graph(graph),
          m_structure(structure),
          m_flow(flow),
          m_shared(shared),
          m_zeros(findZeros(flow, shared)),
          m_values(graph.registerCount()),
          m_forms(graph.accesses.size())
    {
        intern({});
    }

    std::vector<AccessForm> run()
    {
        for (m_block = 0; m_block < std::ssize(m_graph.blocks); ++m_block) {
            for (const Step& step : m_graph.blocks[m_block].steps) {
                if (step.isAccess())
                    m_forms[step.instruction.target] = formOfAccess(step);
                m_graph.forEachResult(step, [&](Register result) {
                    const Form form = formOf(step);
                    m_values[result] = {form, m_block, m_values[result].writes + 1};
                });
            }
        }
        return std::move(m_forms);
    }

private:
    struct Value {
        Form form;
        int block = kNone; ///< Of the latest write.
        int writes = 0;
    };
    using AtomKey = std::array<std::uint64_t, 8>;

    int intern(const Terms& terms)
    {
        const auto [found, isNew] = m_termNumbers.try_emplace(terms, static_cast<int>(m_terms.size()));
        if (isNew)
            m_terms.push_back(&found->first);
        return found->second;
    }

    Form newAtom(int zeros)
    {
        m_atomZeros.push_back(zeros);
        return {intern({{static_cast<int>(m_atomZeros.size()) - 1, 1}})};
    }

    Form atom(const AtomKey& key, int zeros)
    {
        const auto [found, isNew] = m_atoms.try_emplace(key);
        if (isNew)
            found->second = newAtom(zeros);
        return found->second;
    }

    int zerosOfTerms(int terms) const
    {
        int zeros = kAllZeros;
        for (const auto& [atom, factor] : *m_terms[terms])
            zeros = std::min(zeros, m_atomZeros[atom] + zerosOf(factor));
        return zeros;
    }

    Form read(const Instruction& instruction, int index)
    {
        const Operand operand = instruction.in[index];
        if (operand == Operand::unknown())
            return newAtom(0);
        if (!operand.isRegister()) {
            const bool isWide = sizeOf(inputType(instruction, index)) == 8;
            return {0, isWide ? operand.bits : static_cast<std::uint64_t>(static_cast<std::int32_t>(operand.bits))};
        }
        const Register number = operand.asRegister();
        const Value& value = m_values[number];
        if (value.block == m_block || (value.writes == 1 && m_flow.writerCount(number) == 1))
            return value.form;
        const auto loop = static_cast<std::uint64_t>(m_structure.loopOf[m_block]);
        return atom({~0ULL, operand.bits, static_cast<std::uint64_t>(value.writes), loop}, m_zeros[number]);
    }

    /// first + second * factor
    std::optional<Form> combine(Form first, Form second, std::uint64_t factor)
    {
        const std::uint64_t constant = first.constant + second.constant * factor;
        if (second.isConstant())
            return Form{first.terms, constant};
        Terms terms = *m_terms[first.terms];
        for (const auto& [atom, own] : *m_terms[second.terms]) {
            const auto place = std::ranges::lower_bound(terms, atom, {}, &Terms::value_type::first);
            (place != terms.end() && place->first == atom ? *place : *terms.emplace(place, atom, 0)).second +=
                own * factor;
        }
        std::erase_if(terms, [](const auto& term) { return term.second == 0; });
        return terms.size() > kMostTerms ? std::nullopt : std::optional(Form{intern(terms), constant});
    }

    std::optional<Form> linearForm(const Instruction& instruction, Form a, Form b)
    {
        switch (instruction.op) {
        case Op::Convert:
            return isFloat(instruction.from) || sizeOf(instruction.type) < 4 ? std::nullopt : std::optional(a);
        case Op::Add: return combine(a, b, 1);
        case Op::Subtract: return combine(a, b, ~0ULL);
        case Op::Multiply:
            return b.isConstant()   ? combine({}, a, b.constant)
                   : a.isConstant() ? combine({}, b, a.constant)
                                    : std::nullopt;
        case Op::ShiftLeft:
            return b.isConstant() && b.constant < kAllZeros ? combine({}, a, 1ULL << b.constant) : std::nullopt;
        case Op::Or:
            if (b.isConstant() && b.constant >> zerosOfTerms(a.terms) == 0)
                return Form{a.terms, a.constant | b.constant};
            return std::nullopt;
        default: return std::nullopt;
        }
    }

    Form formOf(const Step& step)
    {
        const Instruction& instruction = step.instruction;
        const bool isIndex = instruction.op == Op::ThreadIndex || instruction.op == Op::BlockIndex;
        if (step.role == Step::Role::Launch || isFloat(instruction.type) || (!isArithmetic(instruction.op) && !isIndex))
            return newAtom(0);
        const bool isNamed = step.role == Step::Role::Field || step.role == Step::Role::Variable;
        const std::array in{read(instruction, 0), read(instruction, 1), read(instruction, 2)};
        if (instruction.op == Op::Move && !isNamed)
            return in[0];
        if (const auto form = linearForm(instruction, in[0], in[1]))
            return *form;

        const auto zerosAt = [&](int index) {
            return std::min(zerosOfTerms(in[index].terms), zerosOf(in[index].constant));
        };
        const int zeros =
            zerosAfter(step, m_shared, zerosAt, in[1].isConstant() ? std::optional(in[1].constant) : std::nullopt);
        const auto kind = std::bit_cast<std::uint32_t>(
            std::array{static_cast<std::uint8_t>(instruction.op),
                       static_cast<std::uint8_t>(isNamed ? Type::U32 : instruction.type),
                       static_cast<std::uint8_t>(instruction.from), static_cast<std::uint8_t>(step.role)});
        AtomKey key{kind, static_cast<std::uint64_t>(instruction.target)};
        for (int index = 0; index < 3; ++index) {
            key[2 + 2 * index] = in[index].terms;
            key[3 + 2 * index] = in[index].constant;
        }
        const Form form = atom(key, zeros);
        if (step.role == Step::Role::Variable && m_shared.contains(instruction.target))
            m_sharedOffsetOf[form.terms] = m_shared.at(instruction.target);
        return form;
    }

    AccessForm formOfAccess(const Step& step)
    {
        Form address = read(step.instruction, 0);
        // Only an address with nothing else in it becomes a number.
        if (const auto alone = m_sharedOffsetOf.find(address.terms); alone != m_sharedOffsetOf.end())
            address = {0, address.constant + alone->second};
        AccessForm form{address.terms,
                        static_cast<std::int64_t>(address.constant + m_graph.accessOf(step).transfer.offset),
                        1 << std::min(zerosOfTerms(address.terms), 4)};
        if (m_graph.accessOf(step).space == Space::Shared)
            form.offset = static_cast<std::int32_t>(form.offset);
        if (const Form operand = read(step.instruction, 1); operand.isConstant())
            form.operand = operand.constant;
        return form;
    }

    const Graph& m_graph;
    const Structure& m_structure;
    const DataFlow& m_flow;
    const SharedOffsets& m_shared;
    std::vector<int> m_zeros;
    std::vector<Value> m_values;
    std::vector<AccessForm> m_forms;
    int m_block = 0;
    std::map<Terms, int> m_termNumbers;
    std::vector<const Terms*> m_terms;
    std::map<AtomKey, Form> m_atoms;
    std::vector<int> m_atomZeros;
    std::map<int, std::int64_t> m_sharedOffsetOf; ///< By the terms that are just that variable.
};

/// A vector access would fault if it were not aligned, so ptxas concludes that its base is.
void learnFromVectors(const Graph& graph, std::vector<AccessForm>& forms)
{
    std::map<int, int> alignmentOf;
    graph.forEachStep([&](const Step& step) {
        if (!step.isAccess())
            return;
        const AccessForm& form = forms[step.instruction.target];
        if (const int width = graph.accessOf(step).transfer.width; form.offset % width == 0)
            alignmentOf[form.base] = std::max(alignmentOf[form.base], width);
    });
    for (AccessForm& form : forms)
        form.alignment = std::max(form.alignment, alignmentOf[form.base]);
}

} // namespace

std::vector<AccessForm> findForms(const Graph& graph, const Structure& structure, const DataFlow& flow,
                                  const SharedOffsets& shared)
{
    std::vector<AccessForm> forms = FormFinder(graph, structure, flow, shared).run();
    learnFromVectors(graph, forms);
    return forms;
}

} // namespace warplens::ptx
