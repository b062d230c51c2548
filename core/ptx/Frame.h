#pragma once

#include "core/program/Program.h"
#include "core/ptx/Builder.h"

#include <memory>

namespace warplens::ptx {

/// The pieces that were stored in a function's .param variable, by offset and size.
using Slots = std::map<std::pair<int, int>, Register>;

/// What the names mean in one inlined call.
class Frame {
public:
    Frame(const Module& module, const Target& target, Builder& builder);

    const Module& module() const { return m_module; }
    Builder& builder() { return m_builder; }
    /// Names are looked up from this statement's scope, and errors point at it.
    void enter(const Statement& statement) { m_statement = &statement; }

    /// The declaration of a name, which must have one.
    int declarationOf(std::string_view name) const;
    /// The size of the register that a term names, or 0.
    int registerBytes(const Term& term) const;
    bool isPredicate(const Term& term) const;
    std::optional<Register> registerOf(const Term& term);
    void bindRegister(int declaration, Register held);
    /// The flag that add.cc sets.
    Register carry();

    /// An 8- or 16-bit value comes extended to 32 bits.
    Operand read(const Term& term, Type type);
    Operand readPredicate(const Term& term);
    /// With a guard, the other lanes keep their old value.
    void write(const Term& term, Operand value, Type type, Operand guard = {});
    /// What is between the brackets, without its constant. It is a register of either size, or a 32-bit constant.
    Operand baseOf(const Term& address);

    std::shared_ptr<Slots>& slotsOf(int parameter) { return m_slots[parameter]; }
    void bindKernelParameter(int declaration, int index) { m_kernelParameters[declaration] = index; }
    /// The kernel parameter and the offset in it that a name or a register stands for.
    std::optional<Field> kernelFieldAt(const Term& term);
    void rememberFieldAddress(const Term& term, Field field);

private:
    int find(std::string_view name) const { return m_module.find(name, m_statement->scope); }
    int bytesIfRegister(int declaration) const;
    Register& registerFor(int declaration, std::string_view name);
    Register heldIn(int declaration, std::string_view name);
    Operand readSpecial(std::string_view name);
    Operand launchConstant(std::int64_t value);

    const Module& m_module;
    const Target& m_target;
    Builder& m_builder;
    const Statement* m_statement = nullptr;
    std::unordered_map<std::uint64_t, Register> m_registers; ///< By declaration and place in its family.
    Register m_carry = kNone;
    std::map<int, std::shared_ptr<Slots>> m_slots;
    std::map<int, int> m_kernelParameters;
    std::map<Register, Field> m_fieldAddresses;
};

} // namespace warplens::ptx
