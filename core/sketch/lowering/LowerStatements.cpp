#include "core/sketch/lowering/Lowering.h"

#include <algorithm>

namespace warplens::sketch {
namespace {

/// An assumed count for a loop inside another, so that three such loops still end soon.
constexpr std::int64_t kMostInnerRounds = 32;

bool isPlaceholder(const Expr* expr)
{
    return expr && expr->kind == Expr::Kind::Placeholder;
}

} // namespace

Scope& Lowering::newScope(Scope* parent)
{
    return m_scopes.add({.parent = parent});
}

void Lowering::lower(const Stmt& statement)
{
    const auto at = m_emit.at(statement.span);
    const Nesting nesting = deeper();
    switch (statement.kind) {
    case Stmt::Kind::Empty: break;
    case Stmt::Kind::Expression: discard(*statement.expr); break;
    case Stmt::Kind::Block: lowerScoped(statement); break;
    case Stmt::Kind::If: lowerIf(statement); break;
    case Stmt::Kind::Loop:
    case Stmt::Kind::DoLoop: lowerLoop(statement); break;
    case Stmt::Kind::ForEach: lowerForEach(statement); break;
    case Stmt::Kind::Switch: lowerSwitch(statement); break;
    case Stmt::Kind::Case: lowerCase(statement); break;
    case Stmt::Kind::Return: lowerReturn(statement); break;
    case Stmt::Kind::Break:
    case Stmt::Kind::Continue: leaveLoop(statement); break;
    default: declare(statement);
    }
}

void Lowering::lowerScoped(const Stmt& statement)
{
    const Override scope(m_scope, &newScope(m_scope));
    if (statement.kind != Stmt::Kind::Block)
        lower(statement);
    else
        std::ranges::for_each(statement.children, [this](const Stmt* child) { lower(*child); });
}

void Lowering::lowerIf(const Stmt& first)
{
    const Override scope(m_scope, &newScope(m_scope));
    const Label end = m_emit.newLabel();
    const Stmt* link = &first;
    for (; link && link->kind == Stmt::Kind::If; link = link->otherwise) {
        const auto at = m_emit.at(link->span);
        if (link->start)
            lower(*link->start);
        const Operand test = condition(*link->expr);
        if (link->isConstexpr && test.isConstant()) {
            if (test.bits == 0)
                continue;
            link = link->body;
            break;
        }
        const Label otherwise = m_emit.newLabel();
        m_emit.branchUnless(test, otherwise, conditionNumber(*link->expr));
        lowerScoped(*link->body);
        if (link->otherwise && m_emit.isReachable())
            m_emit.jump(end);
        m_emit.place(otherwise);
    }
    if (link)
        lowerScoped(*link);
    m_emit.place(end);
}

void Lowering::lowerLoop(const Stmt& loop)
{
    const Override scope(m_scope, &newScope(m_scope));
    if (loop.start)
        lower(*loop.start);
    const Override variables(m_accesses.loopVariables(), m_accesses.loopVariables());
    addLoopVariables(loop.step);
    if (m_accesses.loopVariables().size() == variables.saved().size())
        addLoopVariables(loop.expr);

    const Override depth(m_loopDepth, m_loopDepth + 1);
    const Label top = m_emit.newLabel();
    const Label end = m_emit.newLabel();
    const auto test = [&] {
        if (!loop.expr)
            return;
        Operand holds;
        const Code code = m_emit.capture([&] { holds = condition(*loop.expr); });
        if (m_loopDepth > 1)
            limitAssumed(m_emit.assumptionsIn(code), 0, kMostInnerRounds);
        m_emit.append(code);
        m_emit.branchUnless(holds, end, conditionNumber(*loop.expr));
    };
    m_emit.place(top);
    if (loop.kind == Stmt::Kind::Loop)
        test();
    if (isPlaceholder(loop.step))
        m_emit.branchUnless(condition(*loop.step), end);
    lowerLoopBody(loop, end);
    if (loop.kind == Stmt::Kind::DoLoop)
        test();
    if (loop.step)
        lowerStep(*loop.step);
    // A loop that lacks a part runs once, and one that no thread can repeat is no loop: do { … } while (0).
    if (!isPlaceholder(loop.expr) && !isPlaceholder(loop.step) && m_emit.isReachable())
        m_emit.jump(top);
    m_emit.place(end);
}

/// A guess of 0 for the step, or for a counter that the step multiplies, would make the loop endless.
void Lowering::lowerStep(const Expr& step)
{
    const Code code = m_emit.capture([&] { discard(step); });
    limitAssumed(m_emit.assumptionsIn(code), 1, INT32_MAX);
    const bool multiplies = step.is(Expr::Kind::Assign, "*=") || step.is(Expr::Kind::Assign, "<<=");
    if (const auto start = multiplies ? m_assumedNumbers.find(std::string(step.left->text)) : m_assumedNumbers.end();
        start != m_assumedNumbers.end())
        limitAssumed(m_emit.known(start->second.operand()).value_or(Known()).assumptions, 1, INT32_MAX);
    m_emit.append(code);
}

void Lowering::lowerForEach(const Stmt& loop)
{
    const Item range = evaluate(*loop.expr);
    const std::vector<Declarator>& declared = loop.start->declaration->declarators;
    if (!typeOf(range)->length || declared.size() != 1)
        refuse(loop.expr->span, "this kind of loop needs one variable, and an array whose length is declared");
    const Value first = read(range);
    const Value index = m_calculator.make(Type::S32, m_emit.newVariable());
    m_emit.move(index.operand(), Type::S32, Operand::constant(0));

    const Override depth(m_loopDepth, m_loopDepth + 1);
    const Override scope(m_scope, &newScope(m_scope));
    const Label top = m_emit.newLabel();
    const Label end = m_emit.newLabel();
    m_emit.place(top);
    m_emit.branchUnless(
        m_calculator.binary("<", index, m_calculator.integer(*typeOf(range)->length, Type::S64)).operand(), end);
    Place element = pointee(m_calculator.advance(first, index));
    element.written = loop.expr;
    const TypeSpec& spec = *declared[0].type;
    m_scope->symbols[declared[0].name].item = bind(declared[0], deducedType(spec, element.type), element);
    lowerLoopBody(loop, end);
    m_emit.move(index.operand(), Type::S32, m_calculator.binary("+", index, m_calculator.integer(1)).operand());
    m_emit.jump(top);
    m_emit.place(end);
}

void Lowering::lowerLoopBody(const Stmt& loop, Label end)
{
    const Override breakTo(m_frame->breakTo, end);
    const Override continueTo(m_frame->continueTo, m_emit.newLabel());
    lowerScoped(*loop.body);
    m_emit.place(m_frame->continueTo);
}

void Lowering::leaveLoop(const Stmt& statement)
{
    const Label label = statement.kind == Stmt::Kind::Break ? m_frame->breakTo : m_frame->continueTo;
    if (label == kNone && m_frame->function)
        refuse(statement.span, "this is not inside a loop");
    if (label != kNone) {
        m_emit.jump(label);
        return;
    }
    // A fragment may be the body of a loop that it does not show.
    m_emit.emit({.op = Op::Exit});
    m_emit.setReachable(false);
}

/// Adds the whole-number variables that an expression changes, or that it reads if it changes none.
void Lowering::addLoopVariables(const Expr* expr, int depth)
{
    constexpr int kDeepest = 4;
    if (!expr || depth > kDeepest)
        return;
    if (expr->kind != Expr::Kind::Name) {
        addLoopVariables(expr->left, depth + 1);
        addLoopVariables(expr->kind == Expr::Kind::Binary ? expr->right : nullptr, depth + 1);
        return;
    }
    const Symbol* symbol = findSymbol(*expr);
    const auto implicit = m_frame->undeclared.find(expr->text);
    const Place* place = symbol && symbol->item                  ? std::get_if<Place>(&*symbol->item)
                         : implicit != m_frame->undeclared.end() ? &implicit->second
                                                                 : nullptr;
    if (!place || place->isInMemory() || !place->variable->isChanged || !place->type->isInteger())
        return;
    const Register value = place->variable->leaves[place->firstLeaf].operand.asRegister();
    std::vector<LoopVariable>& variables = m_accesses.loopVariables();
    if (!std::ranges::contains(variables, value, &LoopVariable::value))
        variables.push_back({std::string(expr->text), value, registerType(place->type->scalar)});
}

void Lowering::lowerSwitch(const Stmt& statement)
{
    const Override scope(m_scope, &newScope(m_scope));
    if (statement.start)
        lower(*statement.start);
    const Value value = m_calculator.wholeNumber(valueOf(*statement.expr), "a switch");
    const Label end = m_emit.newLabel();
    const bool isReachable = m_emit.isReachable();
    std::vector<Case> cases;
    const Code body = m_emit.capture(
        [&] {
            const Override collected(m_frame->cases, &cases);
            const Override reachable(m_frame->switchIsReachable, isReachable);
            const Override breakTo(m_frame->breakTo, end);
            lowerScoped(*statement.body);
        },
        false);

    Label otherwise = end;
    for (const Case& each : cases) {
        if (each.value)
            m_emit.branchUnless(
                m_calculator.binary("!=", value, m_calculator.convert(*each.value, value.type)).operand(), each.label,
                conditionNumber(*statement.expr));
        else
            otherwise = each.label;
    }
    m_emit.jump(otherwise);
    m_emit.append(body);
    m_emit.place(end);
    m_emit.setReachable(isReachable);
}

void Lowering::lowerCase(const Stmt& statement)
{
    if (!m_frame->cases)
        refuse(statement.span, "this label is not inside a switch");
    Case added{.label = m_emit.newLabel()};
    if (statement.expr)
        added.value = valueOfKnown(constant(*statement.expr, "a case"), m_types.scalar(Type::S64));
    m_emit.place(added.label);
    m_emit.setReachable(m_frame->switchIsReachable);
    m_frame->cases->push_back(std::move(added));
}

} // namespace warplens::sketch
