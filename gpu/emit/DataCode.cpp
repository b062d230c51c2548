#include "gpu/emit/DataCode.h"

#include "core/base/Diagnostic.h"
#include "core/base/Wording.h"
#include "core/execution/Data.h"
#include "core/program/Arithmetic.h"
#include "gpu/emit/Expression.h"

#include <fmt/format.h>

#include <cstring>

namespace warplens::matching {
namespace {

constexpr std::int64_t kMostListedElements = 4'000'000;
constexpr std::size_t kLineLength = 110;

constexpr std::string_view kRandomBits = R"(    unsigned bits = (i + 1u) * 0x9E3779B9u ^ {}u;
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    bits ^= bits >> 16;
)";

bool isHalf(Type type)
{
    return type == Type::F16 || type == Type::BF16;
}

/// Whether it is a C operator that cannot trap on the host.
bool suitsHost(const Instruction& instruction)
{
    const Operand b = instruction.in[1];
    switch (instruction.op) {
    case Op::Convert:
        return !isHalf(instruction.from) && !isHalf(instruction.type) && instruction.rounding == Rounding::TowardZero;
    case Op::Divide:
    case Op::Remainder:
        return isFloat(instruction.type) ? instruction.op == Op::Divide
                                         : b.isConstant() && static_cast<std::int32_t>(b.bits) > 0;
    case Op::ShiftLeft:
    case Op::ShiftRight: return b.isConstant() && b.bits < 32;
    case Op::Move:
    case Op::Select:
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::And:
    case Op::Or:
    case Op::Xor: return true;
    default: return instruction.op >= Op::Equal;
    }
}

std::optional<std::string> formulaBody(const FormulaData& formula, Type type)
{
    if (!std::ranges::all_of(formula.code, suitsHost))
        return std::nullopt;
    std::vector<Expression> registers(formula.registerCount, literal(0, Type::S32));
    registers[0] = {.text = "i", .isSmall = true};
    const auto read = [&](Operand operand, Type as) {
        return operand.isRegister() ? registers[operand.asRegister()] : literal(operand.bits, as);
    };
    std::string body;
    int variables = 0;
    for (const Instruction& instruction : formula.code) {
        const auto input = [&](int index) { return read(instruction.in[index], inputType(instruction, index)); };
        Expression value = applied(instruction, input(0), input(1), input(2));
        if (value.text.size() > kLineLength / 2) {
            const std::string name = fmt::format("v{}", ++variables);
            body += fmt::format("    const {} {} = {};\n", typeName(value.type), name, value.text);
            value = {name, value.type};
        }
        registers[instruction.result] = value;
    }
    body += fmt::format("    return {};\n", assignable(read(formula.result, type), widened(type)).text);
    return body.contains("bitsAs") ? std::nullopt : std::optional(body);
}

std::optional<std::string> randomBody(const RandomData& random, Type type)
{
    const double choices = random.high - random.low + (random.isWhole ? 1 : 0);
    const std::string bits = fmt::format(kRandomBits, random.seed);
    if (random.isWhole && !isFloat(type) && choices <= UINT32_MAX)
        return bits + fmt::format("    return {:.0f}ll + (int64)(bits * {:.0f}ull >> 32);\n", random.low, choices);
    if (type != Type::F32 && type != Type::F64)
        return std::nullopt;
    const std::string drawn = fmt::format("{} + {} * (bits / 4294967296.0)", random.low, choices);
    return bits + fmt::format("    return {};\n", random.isWhole ? "floor(" + drawn + ")" : drawn);
}

std::string elementText(std::uint64_t bits, Type type)
{
    if (type == Type::S8 || type == Type::S16)
        return std::to_string(type == Type::S8 ? static_cast<std::int8_t>(bits) : static_cast<std::int16_t>(bits));
    const Expression value = literal(bits, type);
    return value.isSmall ? std::to_string(bits) : value.text;
}

} // namespace

std::string elementList(const Contents& contents, std::int64_t count, std::string_view indent)
{
    const int size = sizeOf(contents.type);
    std::vector<std::uint8_t> bytes(count * size);
    readContents(contents, 0, bytes);
    std::string text;
    std::string line;
    for (std::int64_t i = 0; i < count; ++i) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &bytes[i * size], size);
        line += (line.empty() ? std::string(indent) : " ") + elementText(bits, contents.type) + ",";
        if (line.size() > kLineLength || i + 1 == count)
            text += std::exchange(line, {}) + "\n";
    }
    return text;
}

std::string dataFunction(const std::string& name, const Contents& contents, std::int64_t count)
{
    std::optional<std::string> body;
    if (const auto* formula = std::get_if<FormulaData>(&contents.source))
        body = formulaBody(*formula, contents.type);
    else if (const auto* random = std::get_if<RandomData>(&contents.source))
        body = randomBody(*random, contents.type);

    const std::string_view type = typeName(contents.type);
    if (!body && count > kMostListedElements) {
        refuse({}, fmt::format("the program would have to list {} of data, and the limit is {}",
                               counted(count, "element"), grouped(kMostListedElements)));
    }
    if (!body) {
        body = fmt::format("    static const {} values[] = {{\n{}    }};\n    return values[i];\n", type,
                           elementList(contents, count, "        "));
    }
    return fmt::format("{} {}(int i)\n{{\n{}}}\n", type, name, *body);
}

} // namespace warplens::matching
