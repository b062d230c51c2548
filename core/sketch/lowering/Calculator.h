#pragma once

#include "core/sketch/lowering/Emitter.h"
#include "core/sketch/lowering/Value.h"

namespace warplens::sketch {

/// C's conversions and operators on values. Its errors point at the emitter's span.
class Calculator {
public:
    Calculator(Types& types, Emitter& emitter) : m_types(types), m_emit(emitter) {}

    /// While the result lives, arithmetic wraps and nothing is undefined.
    [[nodiscard]] Override<bool> unchecked(bool isWanted = true) { return {m_isChecked, m_isChecked && !isWanted}; }

    Value make(Type type, Operand operand) const { return {m_types.scalar(type), operand}; }
    Value integer(std::int64_t number, Type type = Type::S32) const;
    Value boolean(Operand predicate) const { return {m_types.boolean(), predicate}; }
    Value filled(const CType* type, Operand operand) const;
    Value unknown(const CType* type) const { return filled(type, Operand::unknown()); }
    Value nothing() const { return {m_types.voidType()}; }

    Value convert(const Value& value, const CType* type);
    Operand convert(const Value& value, Type type) { return convert(value, m_types.scalar(type)).operand(); }
    /// The same bytes as another type of that size.
    Value reinterpret(const Value& value, const CType* type);
    Operand truth(const Value& value);
    /// After the integer promotions. `use` completes "… needs a whole number".
    Value wholeNumber(const Value& value, std::string_view use);
    /// The type that two operands are brought to.
    const CType* commonType(const CType* a, const CType* b) const;

    Value unary(std::string_view symbol, const Value& value);
    Value binary(std::string_view symbol, const Value& left, const Value& right);
    /// An operation on numbers of their common type.
    Value arithmetic(Op op, const Value& a, const Value& b);
    Value arithmetic(Op op, std::span<const Value> inputs, Rounding rounding = Rounding::TowardZero);
    Value advance(const Value& pointer, const Value& count, int direction = 1);
    /// A copy that later changes to variables leave as it is.
    Value snapshot(Value value);

private:
    const CType* promoted(const CType* type) const;
    Value compute(Op op, std::array<const Value*, 3> inputs, Rounding rounding);
    Value convertRecord(const Value& value, const CType* type);
    Value onVectors(std::string_view symbol, const Value& left, const Value& right);
    Value onPointers(std::string_view symbol, const Value& left, const Value& right);
    Value shift(Op op, const Value& left, const Value& right);
    [[noreturn]] void refuseOperands(std::string_view symbol, const Value& left, const Value& right) const;

    Types& m_types;
    Emitter& m_emit;
    bool m_isChecked = true;
};

/// What a constant of an integer type stands for.
std::int64_t signedValue(std::uint64_t bits, Type type);

} // namespace warplens::sketch
