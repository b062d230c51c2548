#include "core/sketch/lowering/Calculator.h"

#include "core/sketch/syntax/Operator.h"

#include <algorithm>

namespace warplens::sketch {
namespace {

constexpr Operand kZero = Operand::constant(0);

bool isShortFloat(Type type)
{
    return type == Type::F16 || type == Type::BF16;
}

/// Whether C leaves the result undefined for some value of the inputs that are not constant.
bool canBeUndefined(Op op, Type type, Operand second)
{
    if (isFloat(type))
        return false;
    if (op == Op::Divide || op == Op::Remainder)
        return !second.isConstant() || second.bits == 0 || (isSigned(type) && signedValue(second.bits, type) == -1);
    if (op == Op::ShiftLeft || op == Op::ShiftRight)
        return !second.isConstant() || second.bits >= 8U * sizeOf(type);
    return isSigned(type) && (op == Op::Add || op == Op::Subtract || op == Op::Multiply);
}

} // namespace

std::int64_t signedValue(std::uint64_t bits, Type type)
{
    return isSigned(type) && sizeOf(type) < 8 ? static_cast<std::int32_t>(bits) : static_cast<std::int64_t>(bits);
}

Value Calculator::integer(std::int64_t number, Type type) const
{
    return make(type, Operand::constant(sizeOf(type) == 8 ? static_cast<std::uint64_t>(number)
                                                          : static_cast<std::uint32_t>(number)));
}

Value Calculator::filled(const CType* type, Operand operand) const
{
    return {type, Scalars(m_types.leavesOf(type, m_emit.span()).size(), {operand})};
}

Value Calculator::convert(const Value& value, const CType* type)
{
    const CType* from = value.type;
    if (from == type)
        return value;
    if (type->isVoid())
        return nothing();
    if (from->isVoid())
        refuse(m_emit.span(), "this has no value to use");
    if (from->needsMemory || type->needsMemory || from->isRecord() || type->isRecord())
        return convertRecord(value, type);
    if (type->isBool)
        return boolean(truth(value));
    if ((from->isPointer() && isFloat(type->scalar)) || (type->isPointer() && isFloat(from->scalar))) {
        if (!from->isOpen && !type->isOpen)
            refuse(m_emit.span(), fmt::format("{} cannot become {}; check for a missing * or &", withArticle(from),
                                              withArticle(type)));
        return unknown(type);
    }
    const Operand converted = m_emit.convert(value.operand(), from->scalar, type->scalar);
    return {type, {m_emit.assume(converted, registerType(type->scalar), type->assumptions), value.leaves[0].buffer}};
}

Value Calculator::convertRecord(const Value& value, const CType* type)
{
    if (value.type->isOpen || type->isOpen)
        return unknown(type);
    for (const CType* base = value.type; !base->fields.empty() && base->fields[0].name.empty();) {
        base = base->fields[0].type;
        if (base == type)
            return {type, value.leaves.slice(0, type->leafCount)};
    }
    // `tile[i] = 0` for a tile of vectors is no C++, but it is plain what is meant.
    if (value.type->isNumber() && type->isVector())
        return filled(type, convert(value, type->element).operand());
    if (!isSameType(value.type, type))
        refuse(m_emit.span(), fmt::format("{} cannot become {}; name a member, or build the value",
                                          withArticle(value.type), withArticle(type)));
    return {type, value.leaves};
}

Value Calculator::reinterpret(const Value& value, const CType* type)
{
    Value result = unknown(type);
    if (result.leaves.size() != 1 || value.leaves.size() != 1 || type->size != value.type->size)
        return result;
    const Type to = m_types.leavesOf(type, m_emit.span())[0].type->scalar;
    result.leaves[0] = value.leaves[0];
    if (sizeOf(to) < 4)
        result.leaves[0].operand = m_emit.convert(value.operand(), Type::U32, isFloat(to) ? Type::U16 : to);
    return result;
}

Operand Calculator::truth(const Value& value)
{
    if (value.type->isBool)
        return value.operand();
    if (!value.type->isNumber() && !value.type->isPointer())
        refuse(m_emit.span(),
               fmt::format("{} is neither true nor false; compare one of its members", withArticle(value.type)));
    const Type type = isShortFloat(value.type->scalar) ? Type::F32 : registerType(value.type->scalar);
    return m_emit.compute(Op::NotEqual, type, m_emit.convert(value.operand(), value.type->scalar, type), kZero);
}

const CType* Calculator::promoted(const CType* type) const
{
    return type->isInteger() && type->size < 4 ? m_types.scalar(Type::S32) : type;
}

Value Calculator::wholeNumber(const Value& value, std::string_view use)
{
    if (value.type->isOpen)
        return convert(value, m_types.open(Type::S32));
    if (!value.type->isInteger())
        refuse(m_emit.span(), fmt::format("{} needs a whole number, but this is {}{}", use, withArticle(value.type),
                                          value.type->isNumber() ? "; cast it with (int)" : ""));
    return convert(value, promoted(value.type));
}

const CType* Calculator::commonType(const CType* a, const CType* b) const
{
    if (a == b || !a->isNumber() || !b->isNumber())
        return a->isNumber() || a->isVoid() ? b : a;
    // The order of Type is that of C's ranks, except that a signed type follows its unsigned one.
    const auto rank = [this](const CType* type) {
        return static_cast<int>(promoted(type)->scalar) ^ (type->isInteger() ? 1 : 0);
    };
    const Type type = promoted(rank(a) >= rank(b) ? a : b)->scalar;
    const bool isOpen = (a->isOpen && a->scalar == type) || (b->isOpen && b->scalar == type);
    return isOpen ? m_types.open(type) : m_types.scalar(type);
}

Value Calculator::unary(std::string_view symbol, const Value& value)
{
    if (symbol == "!")
        return boolean(m_emit.compute(Op::Equal, Type::U32, truth(value), kZero));
    if (symbol == "~")
        return binary("^", wholeNumber(value, "~"), integer(-1));
    if (symbol == "+")
        return convert(value, promoted(value.type));
    // 0 - x would lose the sign of a floating-point zero.
    return value.type->isInteger() ? binary("-", integer(0), value) : binary("*", value, integer(-1));
}

Value Calculator::binary(std::string_view symbol, const Value& left, const Value& right)
{
    if (left.type->isVector() || right.type->isVector())
        return onVectors(symbol, left, right);
    if (left.type->isPointer() || right.type->isPointer())
        return onPointers(symbol, left, right);
    if (!left.type->isNumber() || !right.type->isNumber())
        refuseOperands(symbol, left, right);
    const Operator meaning = operatorFor(symbol);
    if (meaning.needsIntegers()) {
        const Value a = wholeNumber(left, symbol);
        const Value b = wholeNumber(right, symbol);
        return meaning.isShift() ? shift(meaning.op, a, b) : arithmetic(meaning.op, a, b);
    }
    return meaning.swapsInputs ? arithmetic(meaning.op, right, left) : arithmetic(meaning.op, left, right);
}

Value Calculator::arithmetic(Op op, const Value& a, const Value& b)
{
    return compute(op, {&a, &b}, Rounding::TowardZero);
}

Value Calculator::arithmetic(Op op, std::span<const Value> inputs, Rounding rounding)
{
    std::array<const Value*, 3> pointers{};
    std::ranges::transform(inputs, pointers.begin(), [](const Value& input) { return &input; });
    return compute(op, pointers, rounding);
}

/// The inputs that the operation does not take are null.
Value Calculator::compute(Op op, std::array<const Value*, 3> inputs, Rounding rounding)
{
    const std::span given(inputs.begin(), std::ranges::find(inputs, nullptr));
    const CType* type = promoted(inputs[0]->type);
    for (const Value* input : given) {
        if (!input->type->isNumber())
            refuse(m_emit.span(), fmt::format("this needs a number, but is given {}", withArticle(input->type)));
        type = commonType(type, input->type);
    }
    Instruction instruction{
        .op = op, .type = isShortFloat(type->scalar) ? Type::F32 : type->scalar, .rounding = rounding};
    int buffer = kNone;
    for (std::size_t at = 0; at < given.size(); ++at) {
        const Value& input = *given[at];
        const Operand common = input.type == type ? input.operand() : convert(input, type).operand();
        instruction.in[at] = m_emit.convert(common, type->scalar, instruction.type);
        buffer = std::max(buffer, input.leaves[0].buffer);
    }
    instruction.isChecked = m_isChecked && canBeUndefined(op, instruction.type, instruction.in[1]);
    const Operand result = m_emit.compute(instruction);
    if (Operator{op}.isComparison())
        return boolean(result);
    return {type, {m_emit.convert(result, instruction.type, type->scalar), buffer}};
}

Value Calculator::shift(Op op, const Value& left, const Value& right)
{
    // A count of 64 bits must not come into range by losing its high half.
    const Value count = right.type->size < 8 ? right : arithmetic(Op::Minimum, right, integer(INT32_MAX, Type::U64));
    const Type type = left.type->scalar;
    const Operand bits = convert(count, Type::U32);
    const Operand result = m_emit.compute({.op = op,
                                           .type = type,
                                           .in = {left.operand(), bits},
                                           .isChecked = m_isChecked && canBeUndefined(op, type, bits)});
    return {left.type, {result, left.leaves[0].buffer}};
}

/// Component by component, as half2 and the usual helper headers have it.
Value Calculator::onVectors(std::string_view symbol, const Value& left, const Value& right)
{
    const CType* type = left.type->isVector() ? left.type : right.type;
    const auto fits = [type](const Value& side) { return side.type == type || side.type->isNumber(); };
    if (!fits(left) || !fits(right) || operatorFor(symbol).isComparison())
        refuseOperands(symbol, left, right);
    Value result = convert(left, type);
    const Value other = convert(right, type);
    for (std::size_t at = 0; at < result.leaves.size(); ++at) {
        const Value component = binary(symbol, {type->element, result.leaves[at]}, {type->element, other.leaves[at]});
        result.leaves[at] = convert(component, type->element).leaves[0];
    }
    return result;
}

Value Calculator::onPointers(std::string_view symbol, const Value& left, const Value& right)
{
    const bool areBothPointers = left.type->isPointer() && right.type->isPointer();
    if (symbol == "+" && !areBothPointers)
        return left.type->isPointer() ? advance(left, right) : advance(right, left);
    if (symbol == "-" && !right.type->isPointer())
        return advance(left, right, -1);
    const auto address = [this](const Value& side) { return make(Type::S64, convert(side, Type::S64)); };
    if (operatorFor(symbol).isComparison())
        return binary(symbol, address(left), address(right));
    if (symbol != "-" || !areBothPointers)
        refuseOperands(symbol, left, right);
    return binary("/", binary("-", address(left), address(right)), integer(left.type->element->size, Type::S64));
}

Value Calculator::advance(const Value& pointer, const Value& count, int direction)
{
    const Value steps = wholeNumber(count, "an index");
    const CType* element = pointer.type->element;
    const Operand stride = Operand::constant(static_cast<std::uint64_t>(direction * element->size));
    const Operand address = m_emit.compute(Op::Index, steps.type->scalar, pointer.operand(), steps.operand(), stride);
    return {pointer.type, {m_emit.assume(address, Type::U64, element->assumptions), pointer.leaves[0].buffer}};
}

Value Calculator::snapshot(Value value)
{
    const std::vector<Leaf>& leaves = m_types.leavesOf(value.type, m_emit.span());
    for (std::size_t at = 0; at < leaves.size(); ++at)
        value.leaves[at].operand = m_emit.snapshot(value.leaves[at].operand, registerType(leaves[at].type->scalar));
    return value;
}

void Calculator::refuseOperands(std::string_view symbol, const Value& left, const Value& right) const
{
    refuse(m_emit.span(),
           fmt::format("'{}' does not work on {} and {}", symbol, withArticle(left.type), withArticle(right.type)));
}

} // namespace warplens::sketch
