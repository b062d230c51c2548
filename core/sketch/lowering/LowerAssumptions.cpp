#include "core/base/Wording.h"
#include "core/sketch/lowering/Guesses.h"
#include "core/sketch/lowering/Lowering.h"
#include "core/source/Numbers.h"

#include <algorithm>

namespace warplens::sketch {

int Lowering::addAssumption(Assumption assumption)
{
    // Each is followed through the whole program, and shown to the user.
    constexpr std::int64_t kMostAssumptions = 16'384;
    if (std::ssize(m_program.assumptions) == kMostAssumptions)
        refuse(assumption.span, fmt::format("more than {} names are undeclared or have no value, which is the limit",
                                            grouped(kMostAssumptions)));
    m_program.assumptions.push_back(std::move(assumption));
    return static_cast<int>(m_program.assumptions.size()) - 1;
}

/// What a number or a pointer holds when the text gives it nothing. It is computed before everything else.
Scalar Lowering::openValue(const Variable& variable, const std::string& name, const CType* type)
{
    if (m_frame->isLibrary || name.empty())
        return {Operand::unknown()};
    if (type->isPointer())
        return bufferFor(variable, name, type);
    const auto prologue = m_emit.inPrologue();
    std::optional<Value> value = parameterValue(name, type);
    if (!value && variable.isUndeclared)
        value = builtinVariable(name);
    return m_calculator.convert(value ? *value : assumedNumber(name, variable.span, type), type).leaves[0];
}

Value Lowering::assumedNumber(const std::string& name, Span span, const CType* type)
{
    if (const auto known = m_assumedNumbers.find(name); known != m_assumedNumbers.end())
        return known->second;
    const auto hinted = m_hints.values.find(name);
    // In a block of one row, every thread's ty is 0, and a plain 0 can have a slider.
    std::string_view index = hinted == m_hints.values.end() ? guessIndex(name) : "";
    const bool isFlatRow = index == "ty" && m_target.block.y == 1;
    index = isFlatRow ? "" : index;
    const bool isPerThread = !index.empty();
    std::int64_t number = isFlatRow ? 0 : 1;
    if (hinted != m_hints.values.end())
        number = hinted->second;
    else if (!isFlatRow && type->isInteger() && type->size > 1)
        number = guessValue(name, m_target, m_unit.parser.uses().bounds.contains(name));

    const int assumption =
        addAssumption({.kind = Assumption::Kind::Value,
                       .name = name,
                       .value = isPerThread ? std::string(index) : std::to_string(number),
                       .message = fmt::format("{} has no value, so it is assumed to be {}.", name,
                                              isPerThread ? fmt::format("each thread's {}", index) : grouped(number)),
                       .span = span});
    const auto at = m_emit.at(span);
    const Value guess = isPerThread ? *builtinVariable(index) : m_calculator.integer(number);
    Value value = m_calculator.make(Type::S32, m_emit.assume(guess.operand(), Type::S32, {assumption}));
    m_emit.name(value.operand(), name);
    return m_assumedNumbers[name] = value;
}

Scalar Lowering::bufferFor(const Variable& pointer, const std::string& name, const CType* type)
{
    Scalar& address = m_pointerBuffers[{pointer.isUndeclared ? nullptr : pointer.origin, name}];
    if (!address.operand.isAbsent())
        return address;
    Buffer buffer{.name = name,
                  .space = !pointer.isUndeclared           ? Space::Global
                           : m_hints.shared.contains(name) ? Space::Shared
                                                           : guessSpace(name),
                  .elementName = name == pointer.name ? pointer.elementName : "",
                  .span = pointer.span};
    if (pointer.isUndeclared) {
        const CType* row = type->element;
        const std::string rows = row->isArray() ? fmt::format(", in rows of {}", *row->length) : "";
        buffer.assumptions = {
            addAssumption({.kind = Assumption::Kind::Array,
                           .name = name,
                           .value = fmt::format("{} float", warplens::nameOf(buffer.space)),
                           .message = fmt::format("{} is not declared, so it is assumed to hold floats in {} memory{}.",
                                                  name, warplens::nameOf(buffer.space), rows),
                           .span = pointer.span})};
    }
    const CType* element = type->element->isVoid() ? m_types.scalar(Type::U8) : type->element;
    return address = m_buffers.add(std::move(buffer), m_types.arrayOf(element, {}, pointer.span)).address;
}

const CType* Lowering::assumedArrayPointer(int rank)
{
    const CType* element = m_types.open(Type::F32);
    for (int dimension = 1; dimension < rank; ++dimension)
        element = m_types.arrayOf(element, guessRowLength(m_target), m_emit.span());
    return m_types.pointerTo(element);
}

const CType* Lowering::assumedType(std::string_view name, Span span)
{
    const CType*& type = m_assumedTypes[name];
    if (!type)
        type = m_types.assumed(
            name,
            addAssumption({.kind = Assumption::Kind::Type,
                           .name = std::string(name),
                           .value = "int",
                           .message = fmt::format("The type {} is not declared, so it is assumed to be int.", name),
                           .span = span}));
    return type;
}

Value Lowering::placeholder()
{
    if (m_isInSetting)
        refuse(m_emit.span(), "write a value here");
    if (!m_placeholder) {
        const auto prologue = m_emit.inPrologue();
        const int assumption = addAssumption(
            {.kind = Assumption::Kind::Rule,
             .name = "…",
             .value = "1",
             .message = "Code is left out, so … is taken to be 1: such a condition holds, and such a loop runs once.",
             .span = m_emit.span()});
        m_placeholder = {m_types.open(Type::S32), m_emit.assume(Operand::constant(1), Type::S32, {assumption})};
    }
    return *m_placeholder;
}

void Lowering::assumeShared(int buffer)
{
    if (buffer != kNone && m_buffers[buffer].space == Space::Global && innermost(m_buffers.typeOf(buffer))->isOpen)
        m_hints.shared.insert(m_buffers[buffer].name);
}

/// A guess must not be what makes a division or a shift undefined.
void Lowering::keepDefined(std::string_view symbol, const Value& right)
{
    const auto known =
        right.type->isInteger() && right.operand().isRegister() ? m_emit.known(right.operand()) : std::nullopt;
    if (known && known->bits == 0 && (symbol == "/" || symbol == "%"))
        limitAssumed(known->assumptions, 1, INT32_MAX);
    else if (known && known->bits >= 32 && (symbol == "<<" || symbol == ">>"))
        limitAssumed(known->assumptions, 0, 2);
}

/// Assumed lengths shrink until a shared array fits the smallest GPU, with room for others.
void Lowering::shrinkAssumed(const CType* array)
{
    constexpr std::int64_t kMostBytes = 8 << 10;
    std::int64_t largest = 0;
    for (const int number : array->assumptions)
        largest = std::max(largest, parseWholeNumber(m_program.assumptions[number].value).value_or(0));
    if (array->size > kMostBytes && largest > 32)
        limitAssumed(array->assumptions, 0, largest / 2);
}

/// Has the next pass keep these assumed values within bounds.
void Lowering::limitAssumed(const std::vector<int>& assumptions, std::int64_t least, std::int64_t most)
{
    for (const int number : assumptions) {
        const Assumption& assumption = m_program.assumptions[number];
        const std::optional<std::int64_t> value = parseWholeNumber(assumption.value);
        if (assumption.kind == Assumption::Kind::Value && value && (*value < least || *value > most))
            m_hints.values[assumption.name] = std::clamp(*value, least, most);
    }
}

} // namespace warplens::sketch
