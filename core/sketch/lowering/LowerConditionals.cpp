#include "core/sketch/lowering/Lowering.h"

#include <algorithm>

namespace warplens::sketch {

Operand Lowering::condition(const Expr& expr)
{
    const auto at = m_emit.at(expr.span);
    return coerce({&expr, evaluate(expr)}, m_types.boolean()).operand();
}

/// Every inlined copy of a condition counts towards one entry.
int Lowering::conditionNumber(const Expr& expr)
{
    if (!expr.span.isValid())
        return kNone;
    const auto [entry, isNew] = m_conditions.emplace(&expr, std::ssize(m_program.conditions));
    if (isNew)
        m_program.conditions.push_back({expr.span, excerpt(m_unit.text, expr.span)});
    return entry->second;
}

Value Lowering::shortCircuit(const Expr& expr, Operand left)
{
    const bool isAnd = expr.text == "&&";
    const Operand decisive = Operand::constant(isAnd ? 0 : 1);
    left = m_emit.snapshot(left, Type::U32);
    Operand right;
    const Code code = m_emit.capture([&] { right = condition(*expr.right); }, left != decisive);
    if (left == decisive && !code.has(Op::Access))
        return m_calculator.boolean(left);
    if (code.isHarmless() || (left.isConstant() && left != decisive)) {
        m_emit.append(code);
        if (left.isConstant())
            return m_calculator.boolean(right);
        // Unlike Or, Select gives true where the left side is true and the right one unknown.
        return m_calculator.boolean(isAnd ? m_emit.compute(Op::And, Type::U32, left, right)
                                          : m_emit.compute(Op::Select, Type::U32, left, decisive, right));
    }
    const Operand result = m_emit.newRegister();
    const Label end = m_emit.newLabel();
    m_emit.move(result, Type::U32, left);
    m_emit.branchUnless(isAnd ? left : m_calculator.unary("!", m_calculator.boolean(left)).operand(), end);
    m_emit.append(code);
    m_emit.move(result, Type::U32, right);
    m_emit.place(end);
    return m_calculator.boolean(left.isConstant() ? left : result);
}

Value Lowering::choose(const Expr& expr)
{
    struct Arm {
        Value value;
        Code code;
        bool isTaken = true;
    };
    const Operand test = m_emit.snapshot(condition(*expr.arguments[0]), Type::U32);
    std::array<Arm, 2> arms{Arm{.isTaken = test != Operand::constant(0)}, Arm{.isTaken = test != Operand::constant(1)}};
    arms[0].code = m_emit.capture([&] { arms[0].value = valueOf(*expr.left); }, arms[0].isTaken);
    arms[1].code = m_emit.capture([&] { arms[1].value = valueOf(*expr.right); }, arms[1].isTaken);

    const CType* type = m_calculator.commonType(arms[0].value.type, arms[1].value.type);
    if (type->isPointer() && type->element->isVoid() && arms[1].value.type->isPointer())
        type = arms[1].value.type;
    if (arms[0].value.type->isVoid() || arms[1].value.type->isVoid())
        type = m_types.voidType();
    for (Arm& arm : arms) {
        const Code conversion = m_emit.capture([&] { arm.value = m_calculator.convert(arm.value, type); });
        std::ranges::copy(conversion.instructions, std::back_inserter(arm.code.instructions));
    }
    const Arm& taken = arms[arms[0].isTaken ? 0 : 1];
    if (test.isConstant() && !arms[arms[0].isTaken ? 1 : 0].code.has(Op::Access)) {
        m_emit.append(taken.code);
        return taken.value;
    }

    const std::vector<Leaf>& leaves = m_types.leavesOf(type, expr.span);
    Value result = taken.value;
    const bool needsBranch = !arms[0].code.isHarmless() || !arms[1].code.isHarmless();
    if (!needsBranch) {
        m_emit.append(arms[0].code);
        m_emit.append(arms[1].code);
    }
    for (std::size_t at = 0; at < leaves.size(); ++at) {
        Scalar& leaf = result.leaves[at];
        leaf.buffer = leaf.buffer == kNone ? arms[1].value.leaves[at].buffer : leaf.buffer;
        leaf.operand = needsBranch ? m_emit.newRegister()
                                   : m_emit.compute(Op::Select, registerType(leaves[at].type->scalar), test,
                                                    arms[0].value.leaves[at].operand, arms[1].value.leaves[at].operand);
    }
    if (!needsBranch)
        return result;

    const auto emitArm = [&](const Arm& arm) {
        m_emit.append(arm.code);
        for (std::size_t at = 0; at < leaves.size(); ++at)
            m_emit.move(result.leaves[at].operand, registerType(leaves[at].type->scalar), arm.value.leaves[at].operand);
    };
    const Label otherwise = m_emit.newLabel();
    const Label end = m_emit.newLabel();
    m_emit.branchUnless(test, otherwise, conditionNumber(*expr.arguments[0]));
    emitArm(arms[0]);
    m_emit.jump(end);
    m_emit.place(otherwise);
    emitArm(arms[1]);
    m_emit.place(end);
    return result;
}

} // namespace warplens::sketch
