#pragma once

#include "gpu/emit/Address.h"
#include "gpu/emit/ControlFlow.h"
#include "gpu/emit/Names.h"
#include "gpu/emit/Statement.h"
#include "gpu/emit/Usage.h"

namespace warplens::matching {

/// Turns registers back into C++. A register that the user named, or whose value must be kept, becomes a variable;
/// any other dissolves into the expression that reads it.
class Variables {
public:
    /// Where the next statement goes.
    struct Place {
        Statements* statements = nullptr;
        int at = 0;       ///< The instruction being written.
        int scopeEnd = 0; ///< The first instruction after the innermost scope.
    };

    /// `arrays` has one entry for each of the program's buffers.
    Variables(const Program& program, const Usage& usage, const ControlFlow& flow, const std::vector<Array>& arrays,
              Names& names);

    /// Call it before the reads of each instruction.
    void moveTo(Place place);

    /// A constant is read as `type`. A register keeps the type that it has.
    Expression read(Operand operand, Type type);
    /// `canWait` says that the value does not depend on when it is computed.
    void write(Register number, Type type, const Expression& value, bool canWait);
    /// Keeps a value in a new variable of a type that no register has, and returns its name.
    std::string keep(std::string_view type, const std::string& value);
    /// Frees the name of a variable whose scope has ended.
    void retire(Register number) { m_names.release(m_states[number].name); }

    /// The variables that cannot be declared where they are first set.
    const Statements& earlyDeclarations() const { return m_early; }

private:
    struct State {
        std::optional<Expression> value; ///< The variable's name, or the expression that waits for its readers.
        std::string name;                ///< Once it is a variable.
        Type type = Type::S32;
        int readsLeft = 0;
        std::vector<Register> inputs; ///< The variables that a waiting expression reads.
    };

    std::string_view givenName(Register number) const;
    bool dissolves(Register number, const Expression& value) const;
    bool canDeclareHere(int lastUse) const;
    void settleReadersOf(Register number);
    void assign(Register number, const Expression& value, const std::vector<Register>& inputs);
    std::string becomeVariable(Register number, const Expression* pointer);

    const Program& m_program;
    const Usage& m_usage;
    const ControlFlow& m_flow;
    const std::vector<Array>& m_arrays;
    Names& m_names;
    Place m_place;
    std::vector<State> m_states;
    std::vector<Register> m_waiting;
    std::vector<Register> m_inputs; ///< The variables that the current instruction has read.
    int m_keptAt = kNone;
    Statements m_early;
};

} // namespace warplens::matching
