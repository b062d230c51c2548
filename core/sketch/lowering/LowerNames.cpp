#include "core/base/Wording.h"
#include "core/sketch/lowering/BuiltinVariables.h"
#include "core/sketch/lowering/Library.h"
#include "core/sketch/lowering/Lowering.h"
#include "core/sketch/syntax/Refusals.h"
#include "core/sketch/syntax/Words.h"
#include "core/source/Lexer.h"

#include <bit>

namespace warplens::sketch {
namespace {

using Kind = Expr::Kind;

bool isLaunchVariable(std::string_view name)
{
    return isOneOf(name, {"threadIdx", "blockIdx", "blockDim", "gridDim"});
}

bool isBuiltinVariable(std::string_view name)
{
    return std::ranges::any_of(kBuiltinVariables,
                               [name](const BuiltinVariable& each) { return isSameWord(each.name, name); });
}

bool isFixed(const Item& item)
{
    const Place* place = std::get_if<Place>(&item);
    if (!place || place->isInMemory())
        return true;
    const auto isConstant = [](const Scalar& leaf) { return !leaf.operand.isRegister(); };
    return std::ranges::all_of(place->variable->leaves, isConstant);
}

const Expr& rootOf(const Expr& expr)
{
    const Expr* root = &expr;
    while (root->kind == Kind::Member)
        root = root->left;
    return *root;
}

} // namespace

Item Lowering::evaluateName(const Expr& name)
{
    if (name.text == "this" && m_frame->self)
        return addressOf(*m_frame->self);
    if (const Symbol* symbol = findSymbol(name)) {
        if (symbol->item)
            return *symbol->item;
        if (!symbol->functions.empty())
            refuseConstruct(name.span, fmt::format("the function '{}' as a value", name.text));
        if (!m_frame->self)
            refuse(name.span, fmt::format("'{}' is a member, so it needs an object", name.text));
        return member(*m_frame->self, name.text);
    }
    if (name.path && !name.path->arguments.empty())
        refuseConstruct(name.span, fmt::format("variable templates such as {}", name.text));
    const bool hasVariable = m_frame->undeclared.contains(name.text) || m_frame->body->changedNames.contains(name.text);
    if (m_isInSetting || !hasVariable) {
        if (auto given = m_frame->isLibrary ? std::nullopt : parameterValue(name.text))
            return std::move(*given);
        if (auto builtin = builtinVariable(name.text))
            return std::move(*builtin);
    }
    return undeclared(std::string(name.text), name);
}

Symbol* Lowering::findSymbol(const Expr& name)
{
    Symbol* symbol = m_scope->find(&Scope::symbols, name.text, qualifiersOf(name.path));
    // A setting runs before the code does, so the code's variables mean nothing to it.
    const bool isHidden = symbol && symbol->item && m_isInSetting && !m_frame->function && !isFixed(*symbol->item);
    return isHidden ? nullptr : symbol;
}

void Lowering::loadLibrary(std::string_view name)
{
    const LibraryEntry* entry = findLibraryEntry(name);
    if (!entry || !m_loadedLibrary.insert(entry->name).second)
        return;
    std::vector<Token> tokens = tokenize(entry->source);
    for (Token& token : tokens)
        token.span = {};
    const Body& body = m_unit.parser.parseMore(std::move(tokens));
    Frame frame{.body = &body, .isLibrary = true};
    const Override current(m_frame, &frame);
    const Override scope(m_scope, m_libraryScope);
    for (const Stmt* statement : body.statements)
        declare(*statement);
}

void Lowering::refuseIfUnreadable(std::string_view name) const
{
    if (const auto found = m_unreadable.find(name); found != m_unreadable.end() && !m_frame->isLibrary)
        refuse(found->second.span, found->second.message, found->second.kind);
}

std::optional<Value> Lowering::builtinVariable(std::string_view name)
{
    if (!isBuiltinVariable(name))
        return {};
    if (name == "true" || name == "false")
        return m_calculator.boolean(Operand::constant(name == "true" ? 1 : 0));
    if (name == "nullptr")
        return m_calculator.filled(m_types.pointerTo(m_types.voidType()), Operand::constant(0));
    if (name == "warpSize")
        return m_calculator.integer(m_target.warpSize);
    if (isLaunchVariable(name)) {
        Value all = m_calculator.unknown(m_types.builtin("dim3"));
        for (int axis = 0; axis < 3; ++axis)
            all.leaves[axis] = builtinAxis(name, axis)->leaves[0];
        return all;
    }
    if (name.size() == 2)
        return m_calculator.make(Type::S32,
                                 builtinAxis(name[0] == 't' ? "threadIdx" : "blockIdx", name[1] - 'x')->operand());
    Operand flat = m_emit.emitValue({.op = Op::ThreadIndex, .target = 3});
    const auto lanes = static_cast<unsigned>(m_target.warpSize);
    if (name == "lane")
        flat = m_emit.compute(Op::And, Type::U32, flat, Operand::constant(lanes - 1));
    else if (name == "warp")
        flat = m_emit.compute(Op::ShiftRight, Type::U32, flat, Operand::constant(std::countr_zero(lanes)));
    return m_calculator.make(Type::S32, flat);
}

std::optional<Value> Lowering::builtinAxis(std::string_view name, int axis)
{
    if (!isLaunchVariable(name))
        return {};
    if (name.ends_with("Dim"))
        return m_calculator.integer((name == "blockDim" ? m_target.block : m_target.grid)[axis], Type::U32);
    return m_calculator.make(
        Type::U32, m_emit.emitValue({.op = name == "threadIdx" ? Op::ThreadIndex : Op::BlockIndex, .target = axis}));
}

/// "n" or "params.width", if nothing declares it. A member of a variable of an undeclared type is undeclared too.
std::optional<std::string> Lowering::undeclaredName(const Expr& expr)
{
    const Expr& root = rootOf(expr);
    if (root.kind != Kind::Name || root.text == "this")
        return {};
    const Symbol* symbol = findSymbol(root);
    const Place* place = symbol && symbol->item ? std::get_if<Place>(&*symbol->item) : nullptr;
    if (const auto known = m_frame->undeclared.find(root.text); !symbol && known != m_frame->undeclared.end())
        place = &known->second;
    if (symbol || place) {
        const bool isBlank = place && place->variable && place->type->isOpen && !place->variable->hasValue[0];
        if (&root == &expr || !isBlank)
            return {};
    } else if (isLaunchVariable(root.text)) {
        return {};
    }
    std::string name;
    for (const Expr* part = &expr; part != &root; part = part->left)
        name.insert(0, "." + std::string(part->text));
    return name.insert(0, root.text);
}

/// The variable that stands in for an undeclared name. Without a type, the way the text uses the name decides it.
Place Lowering::undeclared(const std::string& name, const Expr& use, const CType* type)
{
    if (const auto known = m_frame->undeclared.find(name); known != m_frame->undeclared.end())
        return known->second;
    const Expr& root = rootOf(use);
    refuseIfUnreadable(root.text);
    if (m_isInSetting)
        refuse(use.span, fmt::format("a setting cannot use '{}'; it can use constants and other parameters", name));
    if (&root != &use && isOneOf(use.text, {"x", "y", "z"})) {
        if (const std::string meant = closestWord(root.text, {"threadIdx", "blockIdx", "blockDim", "gridDim"});
            !meant.empty())
            refuse(root.span, fmt::format("'{}' is not declared; did you mean '{}'?", root.text, meant));
    }
    const auto& subscripts = m_unit.parser.uses().subscripts;
    if (const auto rank = subscripts.find(use.text); !type && rank != subscripts.end())
        type = assumedArrayPointer(rank->second);
    if (const auto given = type ? std::nullopt : parameterValue(name))
        type = given->type;
    const Place place = newVariable({.name = name,
                                     .type = type ? type : m_types.open(Type::S32),
                                     .origin = &use,
                                     .span = use.span,
                                     .isChanged = m_frame->body->changedNames.contains(root.text),
                                     .isUndeclared = true});
    return m_frame->undeclared.emplace(name, place).first->second;
}

/// Makes the first name in `p`, `p + i` or `(T*)p` an array, if nothing declares it.
void Lowering::expectPointer(const Expr& expr)
{
    const Expr* first = &expr;
    while (first->is(Kind::Binary, "+") || first->is(Kind::Binary, "-") || first->is(Kind::Postfix, "++"))
        first = first->left;
    const std::optional<std::string> name = undeclaredName(*first);
    if (!name || isBuiltinVariable(*name) || parameterNamed(*name) || m_assumedNumbers.contains(*name))
        return;
    const auto& subscripts = m_unit.parser.uses().subscripts;
    undeclared(*name, *first, subscripts.contains(first->text) ? nullptr : assumedArrayPointer(1));
}

/// In `atomicAdd(&total, x)`, an undeclared `total` cannot be a thread's own variable.
void Lowering::expectMemory(const Expr& address)
{
    expectPointer(address);
    const auto name = address.is(Kind::Prefix, "&") ? undeclaredName(*address.left) : std::nullopt;
    if (!name || m_unit.parser.uses().subscripts.contains(address.left->text))
        return;
    const CType* pointer = assumedArrayPointer(1);
    const Variable standIn{.span = address.left->span, .isUndeclared = true};
    m_frame->undeclared[*name] = pointee({pointer, bufferFor(standIn, *name, pointer)});
}

} // namespace warplens::sketch
