#include "core/ptx/Builder.h"
#include "core/ptx/Mnemonic.h"
#include "core/ptx/Scalars.h"
#include "core/ptx/Symbols.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::ptx {

Declared Symbols::declaredParameter(int parameter) const
{
    const Declaration& inPtx = m_module.declarations[m_entry.parameters[parameter]];
    Declared declared{.isPointer = inPtx.isPointer, .span = m_options.span};
    if (m_options.arguments.size() == m_entry.parameters.size())
        declared = m_options.arguments[parameter];
    if (declared.name.empty())
        declared.name = fmt::format("param_{}", parameter);
    if (declared.typeName.empty())
        declared.typeName =
            inPtx.isArray ? fmt::format("{} bytes", inPtx.bytes.value_or(0)) : std::string(inPtx.typeName);
    return declared;
}

Declared Symbols::declaredField(const Field& field) const
{
    Declared whole = declaredParameter(field.parameter);
    const Declaration& inPtx = m_module.declarations[m_entry.parameters[field.parameter]];
    if (!inPtx.isArray || (inPtx.bytes == sizeOf(field.type) && whole.members.empty()))
        return whole;
    const auto member = std::ranges::find(whole.members, field.offset, &Declared::offset);
    Declared declared = member != whole.members.end()
                            ? *member
                            : Declared{.name = fmt::format("at{}", field.offset), .offset = field.offset};
    declared.name = fmt::format("{}.{}", whole.name, declared.name);
    declared.span = whole.span;
    return declared;
}

const Parameter* Symbols::valueNamed(const std::string& name) const
{
    const auto found = std::ranges::find(m_options.values, name, &Parameter::name);
    return found == m_options.values.end() ? nullptr : &*found;
}

bool Symbols::mayBePointer(const Field& field) const
{
    const Declared declared = declaredField(field);
    return sizeOf(field.type) == 8 && !isFloat(field.type) && !declared.scalar && valueNamed(declared.name) == nullptr;
}

Argument Symbols::declareArgument(const Declared& declared, Type type, int field, Lowered& lowered)
{
    Argument argument{.name = declared.name,
                      .typeName = declared.typeName,
                      .type = type,
                      .bytes = sizeOf(type),
                      .offset = declared.offset};
    const Parameter* value = valueNamed(declared.name);
    if (field == kNone ? declared.isPointer : m_graph.fields[field].isPointer) {
        if (value != nullptr)
            refuse(value->span,
                   fmt::format("'{0}' is a pointer; describe what it holds with 'data {0}[N] = ...'", declared.name));
        argument.type = Type::U64;
        argument.buffer =
            addBuffer({.alignment = 256}, declared, field == kNone ? kNone : m_graph.originOf(field), lowered);
        return argument;
    }
    const bool isTyped = declared.scalar && sizeOf(*declared.scalar) == sizeOf(type);
    argument.type = isTyped ? *declared.scalar : guessedType(type, value);
    Instruction instruction{.type = widened(unsignedOf(sizeOf(type)))};
    if (value == nullptr) {
        instruction.op = Op::Assume;
        instruction.target = static_cast<int>(lowered.program.assumptions.size());
        lowered.program.assumptions.push_back(
            assumedValue(declared.name, argument.type, m_options.guess(declared.name), declared.span));
    }
    argument.bits = value != nullptr ? scalarBits(*value, argument.type)
                                     : scalarBits({.value = lowered.program.assumptions.back().value}, argument.type);
    instruction.in[0] = number(*argument.bits);
    m_scalars[field] = instruction;
    return argument;
}

void Symbols::declareArguments(Lowered& lowered)
{
    std::vector<std::vector<int>> fieldsOf(m_entry.parameters.size());
    for (int field = 0; field < std::ssize(m_graph.fields); ++field)
        fieldsOf[m_graph.fields[field].parameter].push_back(field);
    for (int parameter = 0; parameter < std::ssize(fieldsOf); ++parameter) {
        const Declaration& inPtx = m_module.declarations[m_entry.parameters[parameter]];
        const Declared whole = declaredParameter(parameter);
        Argument argument{.name = whole.name,
                          .typeName = whole.typeName,
                          .bytes = static_cast<int>(std::min<std::int64_t>(inPtx.bytes.value_or(0), INT32_MAX))};
        std::ranges::sort(fieldsOf[parameter], {}, [this](int field) { return m_graph.fields[field].offset; });
        for (const int field : fieldsOf[parameter])
            argument.members.push_back(
                declareArgument(declaredField(m_graph.fields[field]), m_graph.fields[field].type, field, lowered));
        if (argument.members.empty() && !inPtx.isArray)
            argument = declareArgument(whole, typeNamed(inPtx.typeName).value_or(Type::U64), kNone, lowered);
        else if (!argument.members.empty() && argument.members.front().name == whole.name)
            argument = Argument(argument.members.front());
        lowered.program.arguments.push_back(std::move(argument));
    }
}

} // namespace warplens::ptx
