#include "core/sketch/lowering/Lowering.h"
#include "core/sketch/syntax/Literals.h"
#include "core/sketch/syntax/Operator.h"
#include "core/sketch/syntax/Refusals.h"
#include "core/sketch/syntax/Words.h"

namespace warplens::sketch {

using Kind = Expr::Kind;

Item Lowering::evaluate(const Expr& expr)
{
    const auto at = m_emit.at(expr.span);
    const Nesting nesting = deeper();
    Item item = dispatch(expr);
    if (Place* place = std::get_if<Place>(&item))
        place->written = &expr;
    return item;
}

Item Lowering::dispatch(const Expr& expr)
{
    switch (expr.kind) {
    case Kind::Number: {
        const Literal literal = readNumber(expr.text, expr.span);
        return m_calculator.make(literal.type, Operand::constant(literal.bits));
    }
    case Kind::Character: return m_calculator.integer(readCharacter(expr.text, expr.span), Type::S8);
    case Kind::String: return m_calculator.unknown(m_types.pointerTo(m_types.scalar(Type::S8)));
    case Kind::Name: return evaluateName(expr);
    case Kind::Placeholder: return placeholder();
    case Kind::Prefix: return evaluatePrefix(expr);
    case Kind::Postfix: return increment(expr);
    case Kind::Binary: return evaluateChain(expr);
    case Kind::Assign: return assign(expr);
    case Kind::Conditional: return choose(expr);
    case Kind::Subscript: return subscript(expr);
    case Kind::Member: return evaluateMember(expr);
    case Kind::Call: return call(expr, true);
    case Kind::Cast: return cast(expr);
    case Kind::SizeOf: return sizeOf(expr);
    case Kind::Construct:
    case Kind::List:
    case Kind::Designated: break;
    }
    if (!expr.type)
        refuse(expr.span, "a list in braces needs a type here; write the type before it");
    return construct(resolve(*expr.type), expr);
}

/// `s[i];` alone is a load.
void Lowering::discard(const Expr& expr)
{
    const auto at = m_emit.at(expr.span);
    const Nesting nesting = deeper();
    if (expr.kind == Kind::Cast && expr.type->kind == TypeSpec::Kind::Named && expr.type->name == "void") {
        discard(*expr.left);
        return;
    }
    if (expr.is(Kind::Binary, ",")) {
        std::vector<const Expr*> rest;
        const Expr* first = &expr;
        for (; first->is(Kind::Binary, ","); first = first->left)
            rest.push_back(first->right);
        discard(*first);
        std::for_each(rest.rbegin(), rest.rend(), [this](const Expr* each) { discard(*each); });
        return;
    }
    Item item = expr.kind == Kind::Call ? call(expr, false) : evaluate(expr);
    if (Place* place = std::get_if<Place>(&item); place && place->isInMemory() && expr.kind != Kind::Assign) {
        place->written = &expr;
        read(item);
    }
}

const CType* Lowering::typeOfExpr(const Expr& expr)
{
    const CType* type = nullptr;
    m_emit.capture([&] { type = typeOf(evaluate(expr)); }, false);
    return type;
}

/// A whole number, extended to 64 bits.
Known Lowering::constant(const Expr& expr, std::string_view use)
{
    const auto at = m_emit.at(expr.span);
    Operand value;
    const Code code = m_emit.capture([&] {
        m_emit.setReachable(true);
        value = m_calculator.convert(m_calculator.wholeNumber(valueOf(expr), use), Type::S64);
    });
    std::optional<Known> known = value.isConstant() ? Known{value.bits} : m_emit.knownAfter(code, value);
    if (!known)
        refuse(
            m_emit.span(),
            fmt::format("{} must be a constant with a defined value; use numbers, macros, const variables or '//@ set'",
                        use));
    return std::move(*known);
}

/// What `constant` found, as a value that any later code can use.
Value Lowering::valueOfKnown(const Known& known, const CType* type)
{
    const auto prologue = m_emit.inPrologue();
    return m_calculator.convert(
        m_calculator.make(Type::S64, m_emit.assume(Operand::constant(known.bits), Type::S64, known.assumptions)), type);
}

Item Lowering::evaluateMember(const Expr& expr)
{
    const Expr& object = *expr.left;
    if (object.kind == Kind::Name && isOneOf(expr.text, {"x", "y", "z"}) && !findSymbol(object)) {
        if (auto axis = builtinAxis(object.text, expr.text[0] - 'x'))
            return std::move(*axis);
    }
    if (const std::optional<std::string> name = undeclaredName(expr))
        return undeclared(*name, expr);
    return member(evaluate(object), expr.text);
}

Item Lowering::evaluatePrefix(const Expr& expr)
{
    if (expr.text == "++" || expr.text == "--")
        return increment(expr);
    if (expr.text == "*" && expr.left->is(Kind::Name, "this") && m_frame->self)
        return *m_frame->self;
    if (expr.text == "*")
        expectPointer(*expr.left);
    // The lines of an excerpt may use a pointer that is made far from them.
    const Override excerpt(m_excerpt, expr.text == "&" ? std::nullopt : m_excerpt);
    const Item operand = evaluate(*expr.left);
    if (expr.text == "&") {
        if (std::holds_alternative<Value>(operand) && !typeOf(operand)->isOpen)
            refuse(expr.span, "only a variable or an element has an address; put brackets around what follows the &");
        return addressOf(placeOf(operand, &expr));
    }
    if (auto result = callOperator(expr.text, {{expr.left, operand}}))
        return std::move(*result);
    return expr.text == "*" ? Item(pointee(read(operand))) : m_calculator.unary(expr.text, read(operand));
}

Item Lowering::increment(const Expr& expr)
{
    const Item operand = evaluate(*expr.left);
    Arguments operands{{expr.left, operand}};
    if (expr.kind == Kind::Postfix)
        operands.push_back({&expr, m_calculator.integer(0)});
    if (auto result = callOperator(expr.text, std::move(operands)))
        return std::move(*result);
    const Place place = target(operand, *expr.left);
    Value before = expr.kind == Kind::Postfix ? m_calculator.snapshot(read(place)) : read(place);
    const Value after =
        m_calculator.convert(m_calculator.binary(expr.text.substr(1), before, m_calculator.integer(1)), place.type);
    write(place, after);
    return expr.kind == Kind::Postfix ? before : after;
}

Item Lowering::evaluateChain(const Expr& last)
{
    if (last.left->kind != Kind::Binary)
        return applyOperator(last, evaluate(*last.left));
    const std::vector<const Expr*> chain = operatorChain(last);
    Item left = evaluate(*chain.front()->left);
    for (const Expr* link : chain)
        left = applyOperator(*link, std::move(left));
    return left;
}

Item Lowering::applyOperator(const Expr& expr, Item&& left)
{
    const auto at = m_emit.at(expr.span);
    if (expr.text == ",") {
        read(left);
        return evaluate(*expr.right);
    }
    if (expr.text == "&&" || expr.text == "||")
        return shortCircuit(expr, m_calculator.truth(read(left)));
    if (!typeOf(left)->isRecord()) {
        const Value& value = readInPlace(left);
        if (expr.right->hasEffects)
            left = m_calculator.snapshot(value);
    }
    Item right = evaluate(*expr.right);
    if (typeOf(left)->isRecord() || typeOf(right)->isRecord()) {
        if (auto result = callOperator(expr.text, {{expr.left, left}, {expr.right, right}}))
            return std::move(*result);
    }
    const Value& leftValue = readInPlace(left);
    const Value& rightValue = readInPlace(right);
    keepDefined(expr.text, rightValue);
    return m_calculator.binary(expr.text, leftValue, rightValue);
}

/// The place that an assignment writes.
Place Lowering::target(const Item& item, const Expr& expr)
{
    const Place* place = std::get_if<Place>(&item);
    if (!place && typeOf(item)->isOpen)
        return newVariable({.type = typeOf(item), .origin = &expr, .isChanged = true});
    if (!place && expr.kind == Kind::Conditional)
        refuseConstruct(expr.span, "?: as the target of an assignment");
    if (!place)
        refuse(expr.span, "this is not a variable or an element, so it cannot be changed; to compare, write ==");
    if (place->type->isArray())
        refuse(expr.span, "a whole array cannot be assigned; add a subscript");
    if (place->variable && place->variable->isConst)
        refuse(expr.span, fmt::format("'{}' is const, so it cannot be changed", place->variable->name));
    return *place;
}

/// The right side runs first, as in C++17.
Item Lowering::assign(const Expr& expr)
{
    const bool isPlain = expr.text == "=";
    const bool isList = expr.right->kind == Kind::List && !expr.right->type;
    const Symbol* named = isPlain && expr.left->kind == Kind::Name ? findSymbol(*expr.left) : nullptr;
    if (named && named->item && typeOf(*named->item)->isPointer())
        expectPointer(*expr.right);
    Argument right{expr.right, isList ? m_calculator.nothing() : valueOf(*expr.right)};
    if (expr.left->hasEffects)
        right.item = m_calculator.snapshot(std::get<Value>(right.item));

    if (const auto name =
            isPlain && !isList && expr.right->kind != Kind::Placeholder ? undeclaredName(*expr.left) : std::nullopt) {
        const CType* type = typeOf(right.item);
        const bool isSmallInteger = type->isInteger() && type->size <= 4;
        undeclared(*name, *expr.left, isSmallInteger || type->isVoid() ? m_types.open(Type::S32) : type);
    }
    const Item left = evaluate(*expr.left);
    if (auto result = typeOf(left)->isRecord() ? callOperator(expr.text, {{expr.left, left}, right}) : std::nullopt)
        return std::move(*result);

    const Place place = target(left, *expr.left);
    if (!isPlain)
        right.item = m_calculator.binary(expr.text.substr(0, expr.text.size() - 1), read(place), read(right.item));
    else if (expr.right->kind == Kind::Placeholder && !place.isInMemory() && !place.variable->type->isRecord())
        right.item = Value{place.type, openValue(*place.variable, place.variable->name, place.type)};
    Value value = coerce(right, place.type);
    write(place, value);
    return value;
}

Item Lowering::cast(const Expr& expr)
{
    const CType* type = resolve(*expr.type);
    if (expr.type->kind != TypeSpec::Kind::Reference)
        return valueAs(*expr.left, type, true);
    Item operand = evaluate(*expr.left);
    if (isSameType(typeOf(operand), type))
        return operand;
    return pointee({m_types.pointerTo(type), addressOf(placeOf(operand, &expr)).leaves});
}

Value Lowering::sizeOf(const Expr& expr)
{
    const Expr* operand = expr.left;
    if (operand && operand->kind == Kind::String && expr.text == "sizeof")
        return m_calculator.integer(std::ssize(unescaped(operand->text)) + 1, Type::U64);
    const bool namesType = operand && operand->kind == Kind::Name && undeclaredName(*operand) &&
                           !parameterNamed(operand->text) && !m_unit.parser.uses().subscripts.contains(operand->text) &&
                           !builtinVariable(operand->text);
    const CType* type = expr.type   ? resolve(*expr.type)
                        : namesType ? resolveName(operand->text, operand->path, operand->span)
                                    : typeOfExpr(*operand);
    const Value bytes = m_calculator.integer(expr.text == "sizeof" ? type->size : type->alignment, Type::U64);
    return m_calculator.make(Type::U64, m_emit.assume(bytes.operand(), Type::U64, type->assumptions));
}

} // namespace warplens::sketch
