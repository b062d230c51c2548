#include "core/ptx/Translation.h"

#include <fmt/format.h>

namespace warplens::ptx {

Translation::Translation(Frame& frame, const Statement& statement, const Mnemonic& mnemonic, Operand guard)
    : frame(frame), b(frame.builder()), mnemonic(mnemonic), m_statement(statement), m_guard(guard)
{
}

void Translation::refuse(const std::string& reason) const
{
    warplens::refuse(m_statement.span, fmt::format("'{}' {}", m_statement.name.substr(0, 100), reason));
}

const Term& Translation::operand(int index) const
{
    if (index < 0 || index >= operandCount())
        refuse("needs more operands");
    return m_statement.operands[index];
}

std::span<const Term> Translation::elements(int index) const
{
    return operand(index).isList() ? std::span(operand(index).items) : std::span(&operand(index), 1);
}

void Translation::outWithPredicate(Operand value, Type type, Operand second)
{
    const std::span<const Term> results = elements(0);
    if (results.empty())
        refuse("needs a result");
    write(results[0], value, type);
    if (results.size() > 1)
        write(results[1], second, Type::U32);
}

void Translation::collectRegisters(const Term& term, std::vector<Register>& registers)
{
    if (const auto held = frame.registerOf(term))
        registers.push_back(*held);
    for (const Term& item : term.items)
        collectRegisters(item, registers);
}

void Translation::outUnknown()
{
    std::vector<Register> inputs;
    for (int index = 1; index < operandCount(); ++index)
        collectRegisters(operand(index), inputs);
    const Register used = b.newRegister(Type::U32);
    b.add({.result = used, .in = {Operand::unknown()}}).alsoReads = std::move(inputs);

    std::vector<Register> results;
    if (operand(0).isAddress())
        b.add({}, Step::Role::Fence).alsoReads = {used};
    else
        collectRegisters(operand(0), results);
    for (const Register result : results) {
        const Type type = b.graph().isWide[result] ? Type::U64 : Type::U32;
        Instruction unknown{.type = type, .result = result, .in = {Operand::unknown()}};
        if (!m_guard.isAbsent())
            unknown = {Op::Select, type, result, {m_guard, Operand::unknown(), Operand::of(result)}};
        b.add(unknown).alsoReads = {used};
    }
}

} // namespace warplens::ptx
