#pragma once

#include "core/ptx/Frame.h"
#include "core/ptx/Mnemonic.h"

#include <span>

namespace warplens::ptx {

/// One instruction while it is turned into steps. Its operands are counted from 0, which is usually its result.
class Translation {
public:
    Translation(Frame& frame, const Statement& statement, const Mnemonic& mnemonic, Operand guard);

    Frame& frame;
    Builder& b;
    const Mnemonic& mnemonic;

    int operandCount() const { return static_cast<int>(m_statement.operands.size()); }
    const Term& operand(int index) const;
    /// The members of an operand in braces, or else the operand alone.
    std::span<const Term> elements(int index) const;

    Operand in(int index, Type type) { return frame.read(operand(index), type); }
    Operand predicate(int index) { return frame.readPredicate(operand(index)); }
    void write(const Term& term, Operand value, Type type) { frame.write(term, value, type, m_guard); }
    void out(Operand value, Type type) { write(operand(0), value, type); }
    /// For d|p, where the predicate p may be left out.
    void outWithPredicate(Operand value, Type type, Operand second);
    /// Leaves the results, if operand 0 is no address, unknown, and notes that the other operands are used.
    void outUnknown();

    [[noreturn]] void refuse(const std::string& reason) const;

private:
    void collectRegisters(const Term& term, std::vector<Register>& registers);

    const Statement& m_statement;
    Operand m_guard;
};

// Each of these translates the instruction if it is one of its kind, and says whether it was.

bool translateInteger(Translation& t);
bool translateBits(Translation& t);
bool translateFloat(Translation& t);
bool translateChoice(Translation& t);
bool translateConversion(Translation& t);
bool translateWarp(Translation& t);
bool translateNotModelled(Translation& t);
bool translateMemory(Translation& t);
bool translateMatrix(Translation& t);

} // namespace warplens::ptx
