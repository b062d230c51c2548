#include "core/sketch/lowering/Lowering.h"

#include <algorithm>

namespace warplens::sketch {
namespace {

// What a conversion adds to the cost of a match. Being a template adds 1, so that it decides only a tie.
constexpr int kPromotion = 2;
constexpr int kConversion = 4;
constexpr int kUserConversion = 16;

bool isBound(Scope& bindings, const TemplateParameter& parameter)
{
    return parameter.name.empty() ||
           (parameter.valueType ? bindings.symbols.contains(parameter.name) : bindings.types.contains(parameter.name));
}

bool derivesFrom(const CType* type, const CType* base)
{
    while (type != base && !type->fields.empty() && type->fields[0].name.empty())
        type = type->fields[0].type;
    return type == base;
}

} // namespace

std::optional<Lowering::Match> Lowering::bestMatch(std::span<const Callable> candidates, const Arguments& arguments,
                                                   const Path* path)
{
    const auto rank = [](const Match& each) { return std::pair(each.cost, each.callable.function->tokens.empty()); };
    std::optional<Match> best;
    for (const Callable& candidate : candidates) {
        spend(1);
        if (auto found = match(candidate, arguments, path); found && (!best || rank(*found) < rank(*best)))
            best = std::move(found);
    }
    return best;
}

std::optional<Lowering::Match> Lowering::match(const Callable& callable, const Arguments& arguments, const Path* path)
{
    const Function& function = *callable.function;
    const std::vector<Declarator>& parameters = function.parameters;
    const std::size_t stated = path ? path->arguments.size() : 0;
    if (arguments.size() > parameters.size() || stated > function.templateParameters.size() ||
        !std::all_of(parameters.begin() + std::ssize(arguments), parameters.end(),
                     [](const Declarator& each) { return each.initializer; }))
        return {};

    const bool isTemplate = !function.templateParameters.empty();
    Match found{.callable = callable,
                .bindings = isTemplate ? &newScope(callable.scope) : callable.scope,
                .cost = isTemplate ? 1 : 0};
    for (std::size_t at = 0; at < stated; ++at)
        bindTemplateArgument(*found.bindings, function.templateParameters[at], path->arguments[at]);
    const Override scope(m_scope, found.bindings);
    for (std::size_t at = 0; isTemplate && at < arguments.size(); ++at) {
        const CType* type = typeOf(arguments[at].item);
        if (!type->isVoid())
            deduce(function, *parameters[at].type,
                   parameters[at].type->kind == TypeSpec::Kind::Reference ? type : decayed(type));
    }
    for (const TemplateParameter& parameter : function.templateParameters) {
        if (isBound(*m_scope, parameter))
            continue;
        if (!parameter.fallback.type && !parameter.fallback.value)
            return {};
        bindTemplateArgument(*m_scope, parameter, parameter.fallback);
    }

    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const TypeSpec& spec = *parameters[at].type;
        const bool isGiven = at < arguments.size();
        const CType* given = isGiven ? typeOf(arguments[at].item) : nullptr;
        const CType* type = isGiven && holdsAuto(spec)
                                ? (spec.kind == TypeSpec::Kind::Reference ? given : decayed(given))
                                : parameterType(spec);
        const std::optional<int> cost = isGiven ? conversionCost(arguments[at], type) : 0;
        if (!cost)
            return {};
        found.cost += *cost;
        found.parameterTypes.push_back(type);
    }
    return found;
}

/// The argument is read in the current scope.
void Lowering::bindTemplateArgument(Scope& bindings, const TemplateParameter& parameter,
                                    const TemplateArgument& argument)
{
    const Span span = argument.type ? argument.type->span : argument.value->span;
    if (!parameter.valueType) {
        if (!argument.type && argument.value->kind != Expr::Kind::Name)
            refuse(span, fmt::format("{} is a type, but is given a value", parameter.name));
        bindings.types[parameter.name] =
            argument.type ? resolve(*argument.type) : resolveName(argument.value->text, argument.value->path, span);
        return;
    }
    if (argument.type)
        refuse(span, fmt::format("{} is a value, but is given a type", parameter.name));
    const Known known = constant(*argument.value, "a template's argument");
    const Override scope(m_scope, &bindings);
    const CType* type = holdsAuto(*parameter.valueType) ? m_types.scalar(Type::S32) : resolve(*parameter.valueType);
    bindings.symbols[parameter.name].item = valueOfKnown(known, type);
}

/// Binds, in the current scope, the template parameters that `pattern` names and that are still free.
void Lowering::deduce(const Function& function, const TypeSpec& pattern, const CType* type)
{
    const auto isFree = [&](std::string_view name) {
        const auto parameter = std::ranges::find(function.templateParameters, name, &TemplateParameter::name);
        return parameter != function.templateParameters.end() && !isBound(*m_scope, *parameter);
    };
    if (pattern.kind == TypeSpec::Kind::Named && isFree(pattern.name)) {
        m_scope->types[pattern.name] = type;
    } else if (pattern.kind == TypeSpec::Kind::Reference) {
        deduce(function, *pattern.inner, type);
    } else if (pattern.inner && (type->isPointer() || type->isArray())) {
        if (pattern.expr && pattern.expr->kind == Expr::Kind::Name && type->length && isFree(pattern.expr->text))
            m_scope->symbols[pattern.expr->text].item = m_calculator.integer(*type->length);
        deduce(function, *pattern.inner, type->element);
    }
}

std::optional<int> Lowering::conversionCost(const Argument& argument, const CType* type)
{
    const CType* from = type->isArray() ? typeOf(argument.item) : decayed(typeOf(argument.item));
    if (isSameType(from, type))
        return 0;
    if (from->isOpen || type->isOpen || argument.expr->kind == Expr::Kind::List)
        return kConversion;
    if (from->isNumber() && type->isNumber()) {
        const bool isPromotion = from->isInteger() ? from->size < 4 && type->scalar == Type::S32
                                                   : from->scalar == Type::F32 && type->scalar == Type::F64;
        return isPromotion ? kPromotion : kConversion;
    }
    if (type->isPointer() && (from->isPointer() || argument.expr->is(Expr::Kind::Number, "0")))
        return type->element->isVoid() ? kConversion : kUserConversion;
    if ((from->isPointer() && type->isBool) || derivesFrom(from, type))
        return kConversion;
    const auto constructors = functionsOf(type, kConstructor);
    const bool converts =
        std::ranges::any_of(constructors, [](const Callable& each) { return each.function->parameters.size() == 1; }) &&
        from->isNumber();
    return converts || (!type->isRecord() && !functionsOf(from, "operator").empty()) ? std::optional(kUserConversion)
                                                                                     : std::nullopt;
}

const CType* Lowering::parameterType(const TypeSpec& spec)
{
    if (spec.kind == TypeSpec::Kind::Array)
        return m_types.pointerTo(resolve(*spec.inner));
    return spec.kind == TypeSpec::Kind::Reference ? resolve(spec) : decayed(resolve(spec));
}

const CType* Lowering::decayed(const CType* type)
{
    return type->isArray() ? m_types.pointerTo(type->element) : type;
}

} // namespace warplens::sketch
