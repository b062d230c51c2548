#include "core/sketch/lowering/Lowering.h"

#include <algorithm>

namespace warplens::sketch {

Item Lowering::inlineCall(const Match& match, const Arguments& arguments, std::optional<Place> self)
{
    const Function& function = *match.callable.function;
    const Nesting nesting(m_callDepth, m_emit.span(), "calls");
    spend(std::ssize(function.tokens) + std::ssize(arguments) + 1);
    const Override scope(m_scope, &newScope(match.bindings));
    const bool isDeduced = function.result && holdsAuto(*function.result);
    const CType* resultType = isDeduced ? nullptr : function.result ? resolve(*function.result) : m_types.voidType();

    // Recursion ends where constants show that no thread makes the call.
    bool isRecursive = false;
    for (const Frame* frame = m_frame; frame; frame = frame->caller)
        isRecursive = isRecursive || frame->function == &function;
    if (function.tokens.empty() || (isRecursive && !m_emit.isReachable())) {
        for (const Argument& argument : arguments)
            read(argument.item);
        return m_calculator.unknown(resultType ? resultType : m_types.open(Type::S32));
    }

    const bool isLibrary = !function.span.isValid();
    m_hasCalled = m_hasCalled || !isLibrary;
    Frame frame{.function = &function,
                .body = &m_unit.parser.bodyOf(function),
                .caller = m_frame,
                .isLibrary = isLibrary,
                .self = self,
                .resultType = resultType};
    // The arguments are the caller's, and what they leave open is named by the caller.
    Arguments passed = arguments;
    for (std::size_t at = 0; at < passed.size(); ++at) {
        const bool isBound = function.parameters[at].type->kind == TypeSpec::Kind::Reference &&
                             isSameType(typeOf(passed[at].item), match.parameterTypes[at]);
        if (const Override callers(m_scope, scope.saved()); !isBound)
            passed[at].item = coerce(passed[at], match.parameterTypes[at]);
        else if (const Place* place = std::get_if<Place>(&passed[at].item); isLibrary && place && !place->isInMemory())
            read(*place);
    }
    const Override current(m_frame, &frame);
    const auto checks = m_calculator.unchecked(isLibrary);
    for (std::size_t at = 0; at < passed.size(); ++at)
        m_scope->symbols[function.parameters[at].name].item =
            bind(function.parameters[at], match.parameterTypes[at], passed[at].item);
    lowerBody(frame);

    if (frame.reachableReturns == 1 && frame.onlyResult)
        return *frame.onlyResult;
    if (!frame.result)
        return m_calculator.unknown(frame.resultType ? frame.resultType : m_types.voidType());
    const bool returnsAddress = frame.end != kNone && function.result->kind == TypeSpec::Kind::Reference &&
                                typeOf(*frame.result) != frame.resultType;
    return returnsAddress ? Item(pointee(read(*frame.result))) : *frame.result;
}

void Lowering::lowerBody(Frame& frame)
{
    if (frame.self && !frame.function->result)
        initializeMembers(*frame.self, *frame.body);
    for (const Stmt* statement : frame.body->statements)
        lower(*statement);
    if (frame.end != kNone)
        m_emit.place(frame.end);
}

void Lowering::lowerReturn(const Stmt& statement)
{
    Frame& frame = *m_frame;
    if (!frame.caller) {
        if (statement.expr)
            discard(*statement.expr);
        m_emit.emit({.op = Op::Exit});
        m_emit.setReachable(false);
        return;
    }
    const bool isOnlyWayOut = frame.end == kNone && &statement == frame.body->statements.back();
    if (statement.expr && frame.function->result)
        giveResult(*statement.expr, isOnlyWayOut);
    if (isOnlyWayOut)
        return;
    frame.end = frame.end == kNone ? m_emit.newLabel() : frame.end;
    m_emit.jump(frame.end);
}

void Lowering::giveResult(const Expr& expr, bool isOnlyWayOut)
{
    Frame& frame = *m_frame;
    const Argument result = evaluateArguments(std::array{&expr})[0];
    const Place* place = std::get_if<Place>(&result.item);
    const bool isReference = frame.function->result->kind == TypeSpec::Kind::Reference && place;
    if (!frame.resultType)
        frame.resultType = isReference ? place->type : decayed(typeOf(result.item));
    if (isReference && isOnlyWayOut) {
        frame.result = result.item;
        return;
    }
    const Value value = isReference ? addressOf(*place) : coerce(result, frame.resultType);
    if (isOnlyWayOut) {
        frame.result = m_calculator.snapshot(value);
        return;
    }
    if (!frame.result) {
        Value registers = value;
        for (Scalar& leaf : registers.leaves)
            leaf.operand = m_emit.newRegister();
        frame.result = std::move(registers);
    }
    Value& registers = std::get<Value>(*frame.result);
    const Value given = m_calculator.convert(value, registers.type);
    const std::vector<Leaf>& leaves = m_types.leavesOf(registers.type, expr.span);
    for (std::size_t at = 0; at < leaves.size(); ++at) {
        m_emit.move(registers.leaves[at].operand, registerType(leaves[at].type->scalar), given.leaves[at].operand);
        registers.leaves[at].buffer = std::max(registers.leaves[at].buffer, given.leaves[at].buffer);
    }
    if (m_emit.isReachable()) {
        ++frame.reachableReturns;
        const bool isConstant = !isReference && std::ranges::all_of(given.leaves, [](const Scalar& leaf) {
            return leaf.operand.isConstant();
        });
        frame.onlyResult = isConstant ? std::optional(given) : std::nullopt;
    }
}

} // namespace warplens::sketch
