#include "core/base/Wording.h"
#include "core/program/Arithmetic.h"
#include "core/sketch/lowering/DataFile.h"
#include "core/sketch/lowering/Lowering.h"
#include "core/sketch/syntax/Literals.h"
#include "core/source/Lexer.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace warplens::sketch {
namespace {

bool isCallOf(const Expr& expr, std::string_view name)
{
    return expr.kind == Expr::Kind::Call && lowerCase(expr.left->text) == name;
}

std::set<std::string_view> namesIn(std::string_view text)
{
    std::set<std::string_view> names;
    Lexer lexer(text);
    for (Token token = lexer.next(); !token.isEnd(); token = lexer.next()) {
        if (token.isName() && token.text.size() <= kLongestWord)
            names.insert(token.text);
    }
    return names;
}

/// Whether an integer type holds the number, signed or unsigned.
bool fitsBits(double number, const CType* type)
{
    const double limit = type->isBool ? 2 : std::ldexp(1, 8 * static_cast<int>(type->size));
    return number == std::trunc(number) && number >= -limit / 2 && (number < limit || type->size == 8);
}

} // namespace

/// Without a type, the value keeps that of its formula.
std::optional<Value> Lowering::parameterValue(std::string_view name, const CType* type)
{
    const Parameter* parameter = parameterNamed(name);
    if (!parameter)
        return {};
    const auto [entry, isNew] = m_parameterValues.try_emplace(parameter->name);
    std::optional<Value>& found = entry->second;
    if (isNew)
        found = evaluateParameter(*parameter);
    if (!found)
        refuse(parameter->valueSpan, fmt::format("the value of '{}' cannot depend on itself", name));
    const Value& value = *found;
    if (!type)
        return value;
    if (value.operand().isConstant() && type->isInteger() &&
        !fitsBits(std::bit_cast<double>(m_calculator.convert(value, Type::F64).bits), type))
        refuse(parameter->valueSpan,
               fmt::format("'{}' has the type {}, which cannot hold {}", name, nameOf(type), parameter->value));
    return m_calculator.convert(value, type);
}

Value Lowering::evaluateParameter(const Parameter& parameter)
{
    Frame frame{.body = m_unit.file};
    const Override current(m_frame, &frame);
    const Override scope(m_scope, m_fileScope);
    const Override inSetting(m_isInSetting, true);
    const auto prologue = m_emit.inPrologue();
    const Expr& formula = parseSetting(parameter.value, parameter.valueSpan);
    Value value = isCallOf(formula, "random") ? randomPerThread(formula, parameter.name) : valueOf(formula);
    if (!value.type->isNumber())
        refuse(parameter.valueSpan,
               fmt::format("set '{}' to a number, a formula or random(low, high)", parameter.name));
    m_emit.name(value.operand(), parameter.name);
    return value;
}

Value Lowering::randomPerThread(const Expr& call, std::string_view name)
{
    const RandomData random = randomData(call, Type::F64, name);
    const auto unchecked = m_calculator.unchecked();
    const auto word = [this](std::int64_t number) { return m_calculator.integer(number, Type::U32); };
    const auto real = [this](double number) {
        return m_calculator.make(Type::F64, Operand::constant(std::bit_cast<std::uint64_t>(number)));
    };
    const auto apply = [this](const Value& a, std::string_view symbol, const Value& b) {
        return m_calculator.binary(symbol, a, b);
    };

    Value hash = apply(*builtinVariable("tid"), "+", word(random.seed));
    std::int64_t stride = m_target.block.count();
    for (int axis = 0; axis < 3; stride = static_cast<std::uint32_t>(stride * m_target.grid[axis++])) {
        if (m_target.grid[axis] > 1)
            hash = apply(hash, "+", apply(*builtinAxis("blockIdx", axis), "*", word(stride)));
    }
    for (const std::uint32_t multiplier : {0x85EBCA6BU, 0xC2B2AE35U, 0x9E3779B1U})
        hash = apply(apply(hash, "^", apply(hash, ">>", word(15))), "*", word(multiplier));

    const double width = random.high - random.low + (random.isWhole ? 1 : 0);
    const Value scaled = apply(apply(hash, "*", real(std::ldexp(width, -32))), "+", real(random.low));
    if (!random.isWhole)
        return m_calculator.convert(scaled, m_types.scalar(Type::F32));
    const Type type = random.low >= INT32_MIN && random.high <= INT32_MAX ? Type::S32 : Type::S64;
    return m_calculator.make(type, m_emit.convert(scaled.operand(), Type::F64, type, Rounding::Down));
}

const Expr& Lowering::parseSetting(std::string_view text, Span span)
{
    return m_unit.parser.parseFormula(m_unit.preprocessor.tokensOfSetting(text, span));
}

RandomData Lowering::randomData(const Expr& call, Type type, std::string_view name)
{
    if (call.arguments.size() != 2)
        refuse(call.span, "write the least and the greatest value, as in random(0, 255)");
    std::array<double, 2> bounds{};
    bool areWhole = true;
    for (std::size_t at = 0; at < bounds.size(); ++at) {
        const Value value = valueOf(*call.arguments[at]);
        const Operand bound = m_calculator.convert(value, Type::F64);
        if (!bound.isConstant() || !std::isfinite(std::bit_cast<double>(bound.bits)))
            refuse(call.arguments[at]->span, "the bounds of random must be constants");
        bounds[at] = std::bit_cast<double>(bound.bits);
        areWhole = areWhole && value.type->isInteger();
        if (!isFloat(type) && !fitsBits(bounds[at], m_types.scalar(type)))
            refuse(call.arguments[at]->span,
                   fmt::format("'{}' holds {} values, and this is not one", name, nameOf(m_types.scalar(type))));
    }
    if (bounds[0] > bounds[1])
        refuse(call.span, "write the lower bound of random first");
    // Two arrays of random values differ, and each is the same on every machine.
    return {bounds[0], bounds[1], areWhole || !isFloat(type), NameHash()(name)};
}

FormulaData Lowering::formulaData(const Expr& formula, Type type)
{
    const auto at = m_emit.at(formula.span);
    const auto unchecked = m_calculator.unchecked();
    const Operand index = m_emit.newRegister();
    const Override scope(m_scope, &newScope(m_fileScope));
    m_scope->symbols["i"].item = m_calculator.make(Type::S32, index);
    FormulaData data;
    data.code = m_emit.capture([&] { data.result = m_calculator.convert(valueOf(formula), type); }).instructions;

    std::map<Register, Register> renumbered{{index.asRegister(), 0}};
    const auto renumber = [&](Operand& input) {
        const bool isForeign = input.isRegister() && !renumbered.contains(input.asRegister());
        if (isForeign || input == Operand::unknown())
            refuse(formula.span,
                   "a data formula can use only i, constants, and functions that WarpLens computes exactly");
        input = input.isRegister() ? Operand::of(renumbered[input.asRegister()]) : input;
    };
    for (Instruction& instruction : data.code) {
        if (!isArithmetic(instruction.op) || instruction.op == Op::Assume || instruction.result == kNone)
            refuse(formula.span, "a data formula can use only i, constants and arithmetic; write ?: for a choice");
        std::ranges::for_each(instruction.in, renumber);
        instruction.result = renumbered.emplace(instruction.result, std::ssize(renumbered)).first->second;
    }
    renumber(data.result);
    data.registerCount = static_cast<int>(renumbered.size());
    return data;
}

DescribedData Lowering::describe(const DataSetting& data, Type type, int scalarsInElement,
                                 std::optional<std::int64_t> declaredCount)
{
    const Override inSetting(m_isInSetting, true);
    const auto at = m_emit.at(data.span);
    std::optional<std::int64_t> count = declaredCount;
    if (!data.count.empty()) {
        count = static_cast<std::int64_t>(
            constant(parseSetting(data.count, data.countSpan), "the length of the data").bits);
        if (*count < 1 || *count > kMaxDataElements)
            refuse(data.countSpan, "data has from 1 to 256 million elements, which is the limit");
        if (declaredCount && count != declaredCount)
            refuse(data.countSpan, fmt::format("'{}' is declared with {}; give the data that length", data.name,
                                               counted(*declaredCount, "element")));
    }
    const Expr& definition = parseSetting(data.definition, data.definitionSpan);
    if (isCallOf(definition, "file")) {
        if (definition.arguments.size() != 1 || definition.arguments[0]->kind != Expr::Kind::String)
            refuse(definition.span, "write the file's name in quotes, as in file(\"indices.csv\")");
        std::string name(definition.arguments[0]->text);
        std::ranges::replace(name, '\\', '/');
        DescribedData stored =
            readDataFile(m_source.path.parent_path() / unescaped(name), type, count.has_value(), definition.span);
        const std::int64_t wanted = count.value_or(stored.count / scalarsInElement) * scalarsInElement;
        if (stored.count != wanted)
            refuse(definition.span, fmt::format("the file holds {}, but '{}' needs {}", counted(stored.count, "number"),
                                                data.name, grouped(wanted)));
        return stored;
    }
    if (!count)
        refuse(data.span, fmt::format("write how many elements it has, as in {}[1024]", data.name));
    if (isCallOf(definition, "random"))
        return {{type, randomData(definition, type, data.name)}, *count * scalarsInElement};
    return {{type, formulaData(definition, type)}, *count * scalarsInElement};
}

void Lowering::applyDataSettings()
{
    for (int number = 0; number < std::ssize(m_program.buffers); ++number)
        m_buffersByName[m_buffers[number].name].push_back(number);
    for (const DataSetting& data : m_settings.data)
        applyData(data);
}

void Lowering::applyData(const DataSetting& data)
{
    std::int64_t elements = 0;
    for (const int number : m_buffersByName[data.name]) {
        const CType* element = innermost(m_buffers.typeOf(number));
        const Type type = firstScalarOf(element);
        const auto isOfType = [type](const Leaf& leaf) { return leaf.type->isNumber() && leaf.type->scalar == type; };
        if (!std::ranges::all_of(m_types.leavesOf(element, data.span), isOfType))
            refuse(data.span, fmt::format("data can fill only an array of one kind of number, but '{}' holds {}",
                                          data.name, nameOf(element)));
        const std::optional<std::int64_t> bytes = m_buffers[number].bytes;
        const int size = warplens::sizeOf(type);
        const int scalars = static_cast<int>(element->size / size);
        const DescribedData described =
            describe(data, type, scalars, bytes ? std::optional(*bytes / element->size) : std::nullopt);
        m_buffers[number].contents = described.contents;
        m_buffers[number].bytes = described.count * size;
        elements = described.count / scalars;
    }
    if (elements == 0)
        checkSettingIsUsed(data.name, data.span, true);
    m_dataElements += elements;
    if (m_dataElements > kMaxDataElements)
        refuse(data.span, "all data together has more than 256 million elements, which is the limit");
}

/// A setting that had no effect is an error, unless it may be meant for another kernel or for code that #if leaves out.
void Lowering::checkSettingIsUsed(std::string_view name, Span span, bool isData)
{
    if (!m_buffersByName[std::string(name)].empty())
        refuse(span,
               fmt::format("'{}' is an array, so describe it with a line such as '//@ data {}[1024] = i'", name, name));
    if (m_variableNames.contains(name))
        refuse(span, isData ? fmt::format("'{}' has no memory of its own; describe the array that it comes from, or "
                                          "use 'set' for one value",
                                          name)
                            : fmt::format(
                                  "the code gives '{}' its values, so it cannot be set; set a constant or an argument",
                                  name));
    if (m_wordsOfText.empty())
        m_wordsOfText = namesIn(m_unit.text);
    if (m_wordsOfText.contains(name.substr(0, name.find('.'))))
        return;
    const std::string closest = closestWord(name, {m_wordsOfText.begin(), m_wordsOfText.end()});
    refuse(span, fmt::format("nothing in the code is called '{}'; {}", name,
                             closest.empty() ? "use it there, or remove the setting"
                                             : fmt::format("did you mean '{}'?", closest)));
}

} // namespace warplens::sketch
