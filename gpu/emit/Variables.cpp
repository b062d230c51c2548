#include "gpu/emit/Variables.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::matching {
namespace {

constexpr std::size_t kLongestExpression = 120;

/// "j += 8" for "j = j + 8".
std::string assignment(const std::string& name, const std::string& value)
{
    const std::size_t symbolAt = name.size() + 1;
    const std::size_t symbolEnd = value.find(' ', symbolAt);
    const bool isUpdate = value.starts_with(name + " ") && symbolEnd != std::string::npos &&
                          value.find(' ', symbolEnd + 1) == std::string::npos;
    const std::string symbol = isUpdate ? value.substr(symbolAt, symbolEnd - symbolAt) : "";
    if (symbol == "<<" || symbol == ">>" || (symbol.size() == 1 && symbol.find_first_of("+-*/%&|^") == 0))
        return fmt::format("{} {}={}", name, symbol, value.substr(symbolEnd));
    return fmt::format("{} = {}", name, value);
}

} // namespace

Variables::Variables(const Program& program, const Usage& usage, const ControlFlow& flow,
                     const std::vector<Array>& arrays, Names& names)
    : m_program(program),
      m_usage(usage),
      m_flow(flow),
      m_arrays(arrays),
      m_names(names),
      m_states(program.registerCount)
{
}

void Variables::moveTo(Place place)
{
    m_place = place;
    m_inputs.clear();
}

Expression Variables::read(Operand operand, Type type)
{
    if (operand.isConstant()) {
        const int buffer = sizeOf(type) == 8 && !isFloat(type) ? bufferAt(operand.bits) : kNone;
        if (buffer < 0 || buffer >= std::ssize(m_arrays))
            return literal(operand.bits, type);
        const auto offset = operand.bits - addressOf(buffer, m_program.buffers[buffer].offset);
        return numberOf({m_arrays[buffer], static_cast<std::int64_t>(offset)});
    }
    if (!operand.isRegister() || m_usage.of(operand.asRegister()).writes == 0) {
        const Expression unknown{.text = "unknown", .isSmall = true};
        return isFloat(widened(type)) || sizeOf(type) == 8
                   ? applied({.op = Op::Convert, .type = type, .from = Type::S32}, unknown, {}, {})
                   : unknown;
    }

    const Register number = operand.asRegister();
    State& state = m_states[number];
    if (!state.value) {
        state.type = widened(type);
        m_early.push_back({.text = becomeVariable(number, nullptr) + " = 0"});
    }
    --state.readsLeft;
    if (state.name.empty())
        m_inputs.append_range(state.inputs);
    else
        m_inputs.push_back(number);
    return *state.value;
}

void Variables::write(Register number, Type type, const Expression& value, bool canWait)
{
    State& state = m_states[number];
    if (!state.value)
        state.type = widened(type);
    if (canWait && dissolves(number, value)) {
        state.value = value;
        state.inputs = m_inputs;
        state.readsLeft = m_usage.of(number).reads;
        if (!m_inputs.empty())
            m_waiting.push_back(number);
        return;
    }
    settleReadersOf(number);
    assign(number, value, m_inputs);
}

std::string Variables::keep(std::string_view type, const std::string& value)
{
    std::string name = m_names.claim({});
    const std::string declaration = fmt::format("{} {}", type, name);
    const bool isHere = canDeclareHere(m_place.at);
    if (!isHere)
        m_early.push_back({.text = declaration});
    m_place.statements->push_back({.text = fmt::format("{} = {}", isHere ? "const " + declaration : name, value)});
    // No register stands for it, so nothing else would keep a reader of it out of a loop's head.
    m_keptAt = m_place.at;
    return name;
}

std::string_view Variables::givenName(Register number) const
{
    return number < std::ssize(m_program.registerNames) ? std::string_view(m_program.registerNames[number]) : "";
}

bool Variables::dissolves(Register number, const Expression& value) const
{
    const Usage::OfRegister& usage = m_usage.of(number);
    if (!usage.isConstant() || value.text.size() > kLongestExpression)
        return false;
    if (value.address && value.address->terms.empty() && value.address->offset == 0 && m_inputs.empty())
        return true;
    if (!givenName(number).empty())
        return false;
    const bool isShort = value.text.find_first_of(" (") == std::string::npos;
    if (m_inputs.empty() && isShort)
        return true;
    return usage.staysInBlock && (usage.reads == 1 || isShort || value.address);
}

bool Variables::canDeclareHere(int lastUse) const
{
    const auto isInScope = [&](int at) { return at > m_place.at && at <= m_place.scopeEnd; };
    const auto skipsDeclaration = [&](const ControlFlow::Goto& jump) {
        return isInScope(jump.to) && !isInScope(jump.from);
    };
    return lastUse < m_place.scopeEnd && std::ranges::none_of(m_flow.gotos, skipsDeclaration);
}

/// An expression that waits must be computed before a variable that it reads changes.
void Variables::settleReadersOf(Register number)
{
    std::erase_if(m_waiting, [&](Register waiting) {
        State& state = m_states[waiting];
        if (state.readsLeft > 0 && !std::ranges::contains(state.inputs, number))
            return false;
        if (state.readsLeft > 0)
            assign(waiting, Expression(*state.value), state.inputs);
        return true;
    });
}

void Variables::assign(Register number, const Expression& value, const std::vector<Register>& inputs)
{
    State& state = m_states[number];
    const Usage::OfRegister& usage = m_usage.of(number);
    Statement statement{.assigns = number, .newestInput = m_keptAt};
    for (const Register input : inputs)
        statement.newestInput = std::max(statement.newestInput, m_usage.of(input).first);

    const bool isPointer = value.address && usage.isConstant();
    const std::string text = isPointer ? pointerText(*value.address).text : assignable(value, state.type).text;
    if (state.name.empty()) {
        const std::string declaration = becomeVariable(number, isPointer ? &value : nullptr);
        statement.declares = canDeclareHere(usage.last);
        if (statement.declares)
            statement.text =
                fmt::format("{}{} = {}", usage.isConstant() && !isPointer ? "const " : "", declaration, text);
        else
            m_early.push_back({.text = declaration + " = 0"});
    }
    if (!statement.declares)
        statement.text = assignment(state.name, text);
    m_place.statements->push_back(std::move(statement));
}

/// Returns its declaration. Given a pointer, it becomes an array of its own, so that it can take subscripts.
std::string Variables::becomeVariable(Register number, const Expression* pointer)
{
    State& state = m_states[number];
    state.name = m_names.claim(givenName(number));
    if (pointer == nullptr) {
        state.value = {state.name, state.type};
        return fmt::format("{} {}", typeName(state.type), state.name);
    }
    Array array = pointer->address->array;
    if (pointerText(*pointer->address).isBytes)
        array = {.elementType = "char", .elementBytes = 1, .space = array.space};
    array.name = state.name;
    array.innerShape.clear();
    state.value = numberOf({array});
    return array.pointer(state.name);
}

} // namespace warplens::matching
