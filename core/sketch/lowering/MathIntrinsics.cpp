#include "core/sketch/lowering/Intrinsics.h"

#include <algorithm>

namespace warplens::sketch {
namespace {

using Table = std::vector<Intrinsic>;

constexpr std::array<std::string_view, 4> kParameters{"", "x", "x, y", "x, y, z"};

void convertArguments(IntrinsicCall& call, Type type)
{
    for (Value& argument : call.arguments)
        argument = call.calculator.convert(argument, call.types.scalar(type));
}

/// Without a `type`, the arguments keep theirs.
void addOperation(Table& table, std::string name, std::string_view help, Op op, int count,
                  std::optional<Type> type = {})
{
    table.push_back({std::move(name), kParameters[count], help, count, count, 0, [=](IntrinsicCall& call) {
                         if (type)
                             convertArguments(call, *type);
                         if (op != Op::PopCount && op != Op::LeadingZeros)
                             return call.calculator.arithmetic(op, call.arguments);
                         return call.calculator.make(Type::S32,
                                                     call.emit.compute(op, *type, call.arguments[0].operand()));
                     }});
}

/// Adds `name`, which makes whole numbers double, and `namef`.
void addFloatFunction(Table& table, const std::string& name, std::string_view help, Op op, int count,
                      Rounding rounding = {})
{
    for (const bool isSingle : {false, true}) {
        table.push_back(
            {isSingle ? name + 'f' : name, kParameters[count], help, count, count, 0, [=](IntrinsicCall& call) {
                 const auto isFloatArgument = [](const Value& value) { return value.type->scalar == Type::F32; };
                 convertArguments(call, isSingle || std::ranges::all_of(call.arguments, isFloatArgument) ? Type::F32
                                                                                                         : Type::F64);
                 return call.calculator.arithmetic(op, call.arguments, rounding);
             }});
    }
}

void addConversion(Table& table, std::string name, Type from, Type to, Rounding rounding = {})
{
    table.push_back({std::move(name), "x", "Converts the value.", 1, 1, 0, [=](IntrinsicCall& call) {
                         return call.calculator.make(
                             to,
                             call.emit.convert(call.calculator.convert(call.arguments[0], from), from, to, rounding));
                     }});
}

void addConversions(Table& table)
{
    using Named = std::pair<const char*, Type>;
    const std::initializer_list<std::pair<const char*, Rounding>> roundings{
        {"rz", Rounding::TowardZero}, {"rn", Rounding::Nearest}, {"rd", Rounding::Down}, {"ru", Rounding::Up}};
    for (const auto& [real, realType] : {Named{"float", Type::F32}, {"double", Type::F64}, {"half", Type::F16}}) {
        for (const auto& [whole, wholeType] : {Named{"int", Type::S32}, {"uint", Type::U32}, {"ll", Type::S64}}) {
            addConversion(table, fmt::format("__{}2{}_rn", whole, real), wholeType, realType);
            for (const auto& [suffix, rounding] : roundings)
                addConversion(table, fmt::format("__{}2{}_{}", real, whole, suffix), realType, wholeType, rounding);
        }
    }
    for (const auto& [name, type] : {Named{"half", Type::F16}, {"bfloat16", Type::BF16}}) {
        addConversion(table, fmt::format("__{}2float", name), type, Type::F32);
        addConversion(table, fmt::format("__float2{}", name), Type::F32, type);
        addConversion(table, fmt::format("__float2{}_rn", name), Type::F32, type);
    }
}

void addReinterpretations(Table& table)
{
    using Named = std::pair<const char*, Type>;
    const auto add = [&](Named from, Named to) {
        table.push_back({fmt::format("__{}_as_{}", from.first, to.first), "x", "The same bits as another type.", 1, 1,
                         0, [=](IntrinsicCall& call) {
                             convertArguments(call, from.second);
                             return call.calculator.reinterpret(call.arguments[0], call.types.scalar(to.second));
                         }});
    };
    const std::initializer_list<std::pair<Named, Named>> pairs{{{"float", Type::F32}, {"int", Type::S32}},
                                                               {{"float", Type::F32}, {"uint", Type::U32}},
                                                               {{"double", Type::F64}, {"longlong", Type::S64}},
                                                               {{"half", Type::F16}, {"short", Type::S16}},
                                                               {{"half", Type::F16}, {"ushort", Type::U16}}};
    for (const auto& [real, whole] : pairs) {
        add(real, whole);
        add(whole, real);
    }
}

} // namespace

void addMathIntrinsics(Table& table)
{
    for (const auto& [word, op, help] :
         {std::tuple{"min", Op::Minimum, "The lesser value."}, {"max", Op::Maximum, "The greater value."}}) {
        addOperation(table, word, help, op, 2);
        addOperation(table, fmt::format("u{}", word), help, op, 2, Type::U32);
        addOperation(table, fmt::format("ll{}", word), help, op, 2, Type::S64);
        addOperation(table, fmt::format("ull{}", word), help, op, 2, Type::U64);
        addFloatFunction(table, fmt::format("f{}", word), help, op, 2);
    }
    for (const char* name : {"abs", "labs", "llabs"})
        addOperation(table, name, "The value without its sign.", Op::Absolute, 1);
    for (const auto& [suffix, type] : {std::pair{"", Type::U32}, {"ll", Type::U64}}) {
        addOperation(table, fmt::format("__popc{}", suffix), "The number of bits that are 1.", Op::PopCount, 1, type);
        addOperation(table, fmt::format("__clz{}", suffix), "The number of leading zero bits.", Op::LeadingZeros, 1,
                     type);
        addOperation(table, fmt::format("__brev{}", suffix), "The bits in reverse order.", Op::ReverseBits, 1, type);
    }
    for (const auto& [name, type] : {std::pair{"__mulhi", Type::S32},
                                     {"__umulhi", Type::U32},
                                     {"__mul64hi", Type::S64},
                                     {"__umul64hi", Type::U64}})
        addOperation(table, name, "The high half of the product.", Op::MultiplyHigh, 2, type);
    for (const auto& [word, op] :
         {std::pair{"add", Op::Add}, {"sub", Op::Subtract}, {"mul", Op::Multiply}, {"div", Op::Divide}})
        addOperation(table, fmt::format("__f{}_rn", word), "Float arithmetic, rounded to nearest.", op, 2, Type::F32);

    addFloatFunction(table, "fabs", "The value without its sign.", Op::Absolute, 1);
    addFloatFunction(table, "sqrt", "The square root.", Op::SquareRoot, 1);
    addFloatFunction(table, "fma", "x * y + z, rounded once.", Op::MultiplyAdd, 3);
    addFloatFunction(table, "floor", "Rounds down.", Op::Round, 1, Rounding::Down);
    addFloatFunction(table, "ceil", "Rounds up.", Op::Round, 1, Rounding::Up);
    addFloatFunction(table, "trunc", "Rounds towards zero.", Op::Round, 1, Rounding::TowardZero);
    addFloatFunction(table, "rint", "Rounds to the nearest whole number, and halves to the even one.", Op::Round, 1,
                     Rounding::Nearest);
    addConversions(table);
    addReinterpretations(table);
}

} // namespace warplens::sketch
