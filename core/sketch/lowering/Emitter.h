#pragma once

#include "core/program/Program.h"
#include "core/sketch/syntax/Nesting.h"

#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>

namespace warplens::sketch {

using Label = int;

/// Instructions that are not yet part of the program. They jump to labels, which stand among them.
struct Code {
    std::vector<Instruction> instructions;
    Register firstRegister = 0; ///< Those from here on were made for this code.

    /// Whether it may run in lanes that do not need it: it cannot fail, jump or change anything.
    bool isHarmless() const;
    bool has(Op op) const;
};

/// A value that is the same for all threads, and known before the kernel runs.
struct Known {
    std::uint64_t bits = 0;
    std::vector<int> assumptions; ///< Those that it rests on.
};

/// Writes instructions, and folds those whose inputs are constants.
class Emitter {
public:
    /// `tokenCount` is the length of the text, on which the limit of its instructions depends.
    Emitter(Program& program, std::int64_t tokenCount);

    Span span() const { return m_span; }
    /// Instructions get this span while the result lives, unless it points nowhere.
    [[nodiscard]] Override<Span> at(Span span) { return {m_span, span.isValid() ? span : m_span}; }

    void emit(const Instruction& instruction);
    /// Gives the instruction a new register, and does not fold it.
    Operand emitValue(const Instruction& instruction);
    Operand compute(const Instruction& instruction);
    Operand compute(Op op, Type type, Operand a, Operand b = {}, Operand c = {});
    Operand convert(Operand value, Type from, Type to, Rounding rounding = Rounding::TowardZero);
    Operand assume(Operand value, Type type, const std::vector<int>& assumptions);
    void move(Operand to, Type type, Operand value);
    Operand newRegister() { return Operand::of(m_program.newRegister()); }
    /// A register that may be written again while its value is still in use.
    Operand newVariable();
    /// A copy that later writes to variables leave as it is.
    Operand snapshot(Operand value, Type type);
    void name(Operand value, const std::string& name);
    /// Counts towards the limit what takes as much room as so many instructions.
    void count(std::int64_t instructions);
    std::int64_t emitted() const { return m_emitted; }

    Label newLabel();
    void place(Label label);
    void jump(Label label);
    void branchUnless(Operand predicate, Label label, int condition = kNone);
    /// False where constants show that no thread comes.
    bool isReachable() const { return m_isReachable; }
    void setReachable(bool isReachable) { m_isReachable = isReachable; }

    /// Collects what `work` emits, for the caller to append or drop.
    template <typename Work>
    Code capture(Work work, bool isReachable = true)
    {
        Code code{.firstRegister = m_program.registerCount};
        const Override output(m_output, &code.instructions);
        const Override reachable(m_isReachable, m_isReachable && isReachable);
        work();
        return code;
    }
    void append(const Code& code);
    /// What is emitted while the result lives runs before everything else.
    [[nodiscard]] Override<std::vector<Instruction>*> inPrologue() { return {m_output, &m_prologue}; }

    std::optional<Known> known(Operand value) const;
    /// The assumptions behind the known values that the code reads.
    std::vector<int> assumptionsIn(const Code& code) const;
    /// Runs the code for no thread in particular. This is how constexpr functions with loops get their value.
    std::optional<Known> knownAfter(const Code& code, Operand value);

    /// Moves the instructions into the program.
    void finish();

private:
    void remember(const Instruction& instruction);

    Program& m_program;
    std::vector<Instruction> m_prologue;
    std::vector<Instruction> m_body;
    std::vector<Instruction>* m_output = &m_body;
    std::vector<bool> m_isReached; ///< For each label.
    std::unordered_map<Register, Known> m_known;
    std::unordered_set<Register> m_variables;
    std::int64_t m_mostEmitted;
    std::int64_t m_emitted = 0;
    std::int64_t m_interpreted = 0;
    Span m_span;
    bool m_isReachable = true;
};

} // namespace warplens::sketch
