#include "core/base/Wording.h"
#include "core/sketch/lowering/Intrinsics.h"
#include "core/sketch/lowering/Library.h"
#include "core/sketch/lowering/Lowering.h"
#include "core/sketch/syntax/Refusals.h"
#include "core/sketch/syntax/Words.h"

namespace warplens::sketch {
namespace {

using Kind = Expr::Kind;

/// A call that the host makes, which a fragment may hold between its device code.
bool isRuntimeCall(std::string_view name)
{
    const auto hasPrefix = [name](std::string_view prefix) {
        return name.starts_with(prefix) && name.size() > prefix.size() && name[prefix.size()] >= 'A' &&
               name[prefix.size()] <= 'Z';
    };
    return hasPrefix("cuda") || hasPrefix("hip");
}

/// Forums take underscores for emphasis and drop them.
std::string builtinSpelling(std::string_view name)
{
    const std::string_view bare = name.substr(std::min(name.size(), name.find_first_not_of('_')));
    for (const std::string& spelling : {std::string(name), "__" + std::string(bare)}) {
        if (findIntrinsic(spelling) || findLibraryEntry(spelling))
            return spelling;
    }
    return std::string(name);
}

bool takesPointer(const Callable& callable, std::size_t at)
{
    const std::vector<Declarator>& parameters = callable.function->parameters;
    return at < parameters.size() &&
           (parameters[at].type->kind == TypeSpec::Kind::Pointer || parameters[at].type->kind == TypeSpec::Kind::Array);
}

} // namespace

Item Lowering::call(const Expr& expr, bool isResultUsed)
{
    const Expr& callee = *expr.left;
    if (callee.kind == Kind::Member)
        return callMember(expr);
    const Symbol* symbol = callee.kind == Kind::Name ? findSymbol(callee) : nullptr;
    if (callee.kind != Kind::Name || (symbol && symbol->functions.empty()))
        return callObject(expr);
    if (const CType* type = symbol ? nullptr : findType(callee.text, callee.path))
        return construct(type, expr);
    if (const CType* type =
            !symbol && callee.text.starts_with("make_") ? m_types.builtin(callee.text.substr(5)) : nullptr)
        return construct(type, expr);
    if (!symbol && isRuntimeCall(callee.text))
        return m_calculator.unknown(m_types.open(Type::S32));

    const std::string name = symbol ? std::string(callee.text) : builtinSpelling(callee.text);
    const Intrinsic* intrinsic = findIntrinsic(name);
    if (const auto unreadable = m_unreadable.find(name);
        unreadable != m_unreadable.end() && !intrinsic &&
        (!symbol || unreadable->second.kind == Diagnostic::Kind::NeedsCompiledMode))
        refuseIfUnreadable(name);
    for (int at = 0; intrinsic && at < std::min<int>(intrinsic->pointers, std::ssize(expr.arguments)); ++at)
        expectMemory(*expr.arguments[at]);
    const std::vector<Callable> own = symbol ? symbol->functions : std::vector<Callable>();
    Arguments arguments = evaluateArguments(expr.arguments, own);

    // The user's overloads stand beside CUDA's, and win where they fit exactly.
    const bool isBuiltin = intrinsic || findLibraryEntry(name);
    const auto best = symbol && isBuiltin ? bestMatch(own, arguments, callee.path) : std::nullopt;
    if (symbol && (!isBuiltin || (best && (!intrinsic || best->cost <= 1 || std::ssize(arguments) > intrinsic->most ||
                                           std::ssize(arguments) < intrinsic->least))))
        return callBest(own, std::move(arguments), callee.path, own[0].owner ? m_frame->self : std::nullopt);
    if (intrinsic)
        return callBuiltin(expr, *intrinsic, arguments, isResultUsed);
    if (!isBuiltin)
        return callUndeclared(expr, arguments);
    loadLibrary(name);
    const Symbol* library = m_libraryScope->findHere(&Scope::symbols, name);
    return library ? callBest(library->functions, std::move(arguments), callee.path, {})
                   : callUndeclared(expr, arguments);
}

Item Lowering::callMember(const Expr& expr)
{
    const Expr& callee = *expr.left;
    const Item object = evaluate(*callee.left);
    const std::span<const Callable> functions = functionsOf(typeOf(object), callee.text);
    Arguments arguments = evaluateArguments(expr.arguments, functions);
    if (typeOf(object)->isOpen)
        return callUndeclared(expr, arguments);
    if (functions.empty())
        refuse(expr.span, fmt::format("{} has no function '{}'", withArticle(typeOf(object)), callee.text));
    return callBest(functions, std::move(arguments), callee.path, placeOf(object, &expr));
}

Item Lowering::callObject(const Expr& expr)
{
    Arguments operands = evaluateArguments(std::span(&expr.left, 1));
    const CType* type = typeOf(operands[0].item);
    const Arguments arguments = evaluateArguments(expr.arguments);
    operands.append_range(arguments);
    if (auto result = callOperator("()", std::move(operands)))
        return std::move(*result);
    if (!type->isOpen)
        refuse(expr.span, fmt::format("{} cannot be called; {}", withArticle(type),
                                      type->isNumber() ? "to multiply, write *" : "to index, write [ ]"));
    return callUndeclared(expr, arguments);
}

Item Lowering::callBuiltin(const Expr& expr, const Intrinsic& intrinsic, const Arguments& arguments, bool isResultUsed)
{
    if (std::ssize(arguments) < intrinsic.least || std::ssize(arguments) > intrinsic.most)
        refuse(m_emit.span(), fmt::format("write {}({})", intrinsic.name, intrinsic.parameters));
    IntrinsicCall call{expr, {}, isResultUsed, m_target, m_types, m_emit, m_calculator, m_accesses};
    const Path* path = expr.left->path;
    const TypeSpec* stated =
        path && path->arguments.size() == 1 && intrinsic.pointers == 0 ? path->arguments[0].type : nullptr;
    for (const Argument& argument : arguments)
        call.arguments.push_back(stated ? coerce(argument, resolve(*stated)) : read(argument.item));
    if (intrinsic.startsWithShared && call.arguments[0].type->isPointer())
        assumeShared(call.arguments[0].leaves[0].buffer);
    return intrinsic.lower(call);
}

/// Its arguments are read, and what it gives and the variables that it could write are unknown.
Item Lowering::callUndeclared(const Expr& expr, const Arguments& arguments)
{
    const Expr& callee = *expr.left;
    for (const std::string_view qualifier : qualifiersOf(callee.path)) {
        if (isOneOf(qualifier, {"wmma", "cub", "cute", "cutlass", "thrust", "ptx"}) || callee.text == "memcpy_async")
            refuseConstruct(expr.span, fmt::format("{}::{}", qualifier, callee.text));
    }
    if (isOneOf(callee.text, {"memcpy", "memset"}) && !m_unit.functions.empty())
        refuseConstruct(expr.span, callee.text);
    if (const std::string meant =
            callee.text.size() > 8 ? closestWord(callee.text, {"__syncthreads", "__syncwarp", "atomicAdd"}) : "";
        !meant.empty())
        refuse(callee.span, fmt::format("'{}' is not declared; did you mean '{}'?", callee.text, meant));
    if (m_isInSetting && !m_frame->isLibrary)
        refuse(callee.span,
               fmt::format("a setting cannot call '{}'; it can use arithmetic, or be random(low, high) as a whole",
                           callee.text));
    for (const Argument& argument : arguments) {
        const Value value = read(argument.item);
        if (argument.expr->is(Kind::Prefix, "&") && value.leaves[0].buffer != kNone &&
            m_accesses.spaceOf(pointee(value)) == Space::Local)
            write(pointee(value), m_calculator.unknown(value.type->element));
    }
    return m_calculator.unknown(m_types.open(Type::S32));
}

Lowering::Arguments Lowering::evaluateArguments(Exprs exprs, std::span<const Callable> candidates)
{
    Arguments arguments;
    for (const Expr* expr : exprs) {
        if (std::ranges::any_of(candidates,
                                [&](const Callable& callable) { return takesPointer(callable, arguments.size()); }))
            expectPointer(*expr);
        const bool isList = expr->kind == Kind::List && !expr->type;
        arguments.push_back({expr, isList ? m_calculator.nothing() : evaluate(*expr)});
    }
    return arguments;
}

/// Absent where the user has not overloaded the operator for these operands.
std::optional<Item> Lowering::callOperator(std::string_view symbol, Arguments operands)
{
    if (std::ranges::none_of(operands, [](const Argument& operand) { return typeOf(operand.item)->isRecord(); }))
        return {};
    const std::span<const Callable> members = functionsOf(typeOf(operands[0].item), symbol);
    if (Arguments rest(operands.begin() + 1, operands.end()); bestMatch(members, rest, nullptr))
        return callBest(members, std::move(rest), nullptr, placeOf(operands[0].item, operands[0].expr));

    std::vector<Callable> free;
    const auto addFrom = [&](Scope* innermost) {
        for (Scope* scope = innermost; scope; scope = scope->parent) {
            if (const Symbol* found = scope->findHere(&Scope::symbols, symbol))
                std::ranges::copy(found->functions, std::back_inserter(free));
        }
    };
    addFrom(m_scope);
    for (const Argument& operand : operands)
        addFrom(typeOf(operand.item)->members);
    if (!bestMatch(free, operands, nullptr))
        return {};
    return callBest(free, std::move(operands), nullptr, {});
}

Item Lowering::callBest(std::span<const Callable> candidates, Arguments arguments, const Path* path,
                        std::optional<Place> self)
{
    std::optional<Match> best = bestMatch(candidates, arguments, path);
    if (!best) {
        const Function& function = *candidates[0].function;
        std::vector<std::string> given;
        std::vector<std::string_view> wanted;
        for (const Argument& argument : arguments)
            given.push_back(nameOf(typeOf(argument.item)));
        std::ranges::transform(function.parameters, std::back_inserter(wanted), &Declarator::name);
        refuse(m_emit.span(),
               fmt::format("{}({}) cannot be called with ({}){}", function.name, fmt::join(wanted, ", "),
                           fmt::join(given, ", "),
                           function.templateParameters.empty() ? "" : "; check its arguments, and those in < >"));
    }
    const Function& function = *best->callable.function;
    for (std::size_t at = arguments.size(); at < function.parameters.size(); ++at) {
        const Override scope(m_scope, best->bindings);
        const Expr* fallback = function.parameters[at].initializer;
        arguments.push_back({fallback, valueAs(*fallback, best->parameterTypes[at])});
    }
    // The defaults may stand in a prototype.
    if (function.tokens.empty())
        best = bestMatch(candidates, arguments, path);
    return inlineCall(*best, arguments, self);
}

} // namespace warplens::sketch
