#include "core/ptx/Floats.h"

namespace warplens::ptx {
namespace {

struct Comparison {
    Op op = Op::Equal;
    bool swaps = false;
    bool negates = false; ///< An unordered test is the negation of the opposite ordered one.
};

std::optional<Comparison> comparisonOf(const Mnemonic& mnemonic)
{
    static const std::map<std::string_view, Comparison> kComparisons{{"eq", {Op::Equal}},
                                                                     {"ne", {Op::NotEqual}},
                                                                     {"neu", {Op::NotEqual}},
                                                                     {"lt", {Op::Less}},
                                                                     {"lo", {Op::Less}},
                                                                     {"le", {Op::LessOrEqual}},
                                                                     {"ls", {Op::LessOrEqual}},
                                                                     {"gt", {Op::Less, true}},
                                                                     {"hi", {Op::Less, true}},
                                                                     {"ge", {Op::LessOrEqual, true}},
                                                                     {"hs", {Op::LessOrEqual, true}},
                                                                     {"geu", {Op::Less, false, true}},
                                                                     {"gtu", {Op::LessOrEqual, false, true}},
                                                                     {"leu", {Op::Less, true, true}},
                                                                     {"ltu", {Op::LessOrEqual, true, true}}};
    for (const std::string_view suffix : mnemonic.suffixes())
        if (const auto found = kComparisons.find(suffix); found != kComparisons.end())
            return found->second;
    return std::nullopt;
}

Operand compare(Translation& t, Type given)
{
    Builder& b = t.b;
    const Mnemonic& mnemonic = t.mnemonic;
    const Type type = computedType(given);
    const Operand left = computedInput(t, 1, given);
    const Operand right = computedInput(t, 2, given);
    if (isFloat(type) && mnemonic.hasAnyOf({"ne", "equ"})) {
        const Operand differ = b.compute(Op::Or, Type::U32, b.compute(Op::Less, type, left, right),
                                         b.compute(Op::Less, type, right, left));
        return mnemonic.has("ne") ? differ : b.negate(differ);
    }
    if (mnemonic.hasAnyOf({"num", "nan"})) {
        const Operand areNumbers = b.compute(Op::And, Type::U32, b.compute(Op::Equal, type, left, left),
                                             b.compute(Op::Equal, type, right, right));
        return mnemonic.has("num") ? areNumbers : b.negate(areNumbers);
    }
    const auto comparison = comparisonOf(mnemonic);
    if (!comparison)
        t.refuse("needs a comparison such as .lt");
    const Operand holds =
        comparison->swaps ? b.compute(comparison->op, type, right, left) : b.compute(comparison->op, type, left, right);
    return comparison->negates ? b.negate(holds) : holds;
}

/// Applies the .and, .or or .xor with a fourth operand.
Operand combined(Translation& t, Operand holds)
{
    const Mnemonic& mnemonic = t.mnemonic;
    if (!mnemonic.hasAnyOf({"and", "or", "xor"}))
        return holds;
    return t.b.compute(mnemonic.has("and")  ? Op::And
                       : mnemonic.has("or") ? Op::Or
                                            : Op::Xor,
                       Type::U32, holds, t.predicate(3));
}

void choose(Translation& t, Type type, Operand condition)
{
    const Type bits = widened(unsignedOf(sizeOf(type)));
    t.out(t.b.compute(Op::Select, bits, condition, t.in(1, type), t.in(2, type)), type);
}

} // namespace

bool translateChoice(Translation& t)
{
    Builder& b = t.b;
    const Mnemonic& mnemonic = t.mnemonic;
    const auto type = mnemonic.type();
    const auto second = mnemonic.type(1);
    if (!type)
        return false;
    if (mnemonic.is("setp")) {
        const Operand holds = compare(t, *type);
        t.outWithPredicate(combined(t, holds), Type::U32, t.operand(0).isList() ? combined(t, b.negate(holds)) : holds);
    } else if (mnemonic.is("set") && second && sizeOf(*type) == 4) {
        const Operand yes = isFloat(*type) ? floatConstant(*type, 1) : number(~0U);
        t.out(b.compute(Op::Select, Type::U32, combined(t, compare(t, *second)), yes, number(0)), *type);
    } else if (mnemonic.is("selp")) {
        choose(t, *type, t.predicate(3));
    } else if (mnemonic.is("slct") && second) {
        choose(t, *type, b.compute(Op::LessOrEqual, computedType(*second), number(0), computedInput(t, 3, *second)));
    } else {
        return false;
    }
    return true;
}

} // namespace warplens::ptx
