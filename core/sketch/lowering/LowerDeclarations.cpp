#include "core/sketch/lowering/Lowering.h"
#include "core/sketch/syntax/Literals.h"

#include <algorithm>

namespace warplens::sketch {
namespace {

/// `= ...` and `= {1, 2, ...}` give no value.
const Expr* initializerOf(const Declarator& declarator)
{
    const auto isPlaceholder = [](const Expr* expr) { return expr->kind == Expr::Kind::Placeholder; };
    const Expr* initializer = declarator.initializer;
    const bool isLeftOut =
        initializer && (isPlaceholder(initializer) || (initializer->kind == Expr::Kind::List &&
                                                       std::ranges::any_of(initializer->arguments, isPlaceholder)));
    return isLeftOut ? nullptr : initializer;
}

/// The name under the arrays of a declarator, and under one pointer if that is asked for.
std::string spellingOf(const TypeSpec* spec, bool isPointer)
{
    if (isPointer && spec->inner)
        spec = spec->inner;
    while (spec->kind == TypeSpec::Kind::Array)
        spec = spec->inner;
    return spec->inner ? "" : std::string(spec->name);
}

std::vector<Span> shapeSpansOf(const TypeSpec* spec)
{
    std::vector<Span> spans;
    for (; spec->kind == TypeSpec::Kind::Array; spec = spec->inner)
        spans.push_back(spec->span);
    return spans;
}

} // namespace

void Lowering::declare(const Stmt& statement)
{
    const auto at = m_emit.at(statement.span);
    switch (statement.kind) {
    case Stmt::Kind::Function: declareFunction(*statement.function); break;
    case Stmt::Kind::Using:
    case Stmt::Kind::UsingNamespace: declareUsing(statement); break;
    case Stmt::Kind::Namespace: {
        Scope*& inner = m_scope->children[statement.name];
        inner = inner ? inner : statement.name.empty() ? m_scope : &newScope(m_scope);
        const Override scope(m_scope, inner);
        lowerFileScope(statement.children);
        break;
    }
    case Stmt::Kind::StaticAssert: {
        // One that rests on an assumption, or that a sketch cannot evaluate, says nothing.
        const auto known = catchRefusal([&] { return constant(*statement.expr, "a static_assert"); });
        if (known && known->bits == 0 && known->assumptions.empty() && m_emit.isReachable())
            refuse(m_emit.span(), statement.name.empty() ? "this static_assert fails"
                                                         : "static_assert fails: " + unescaped(statement.name));
        break;
    }
    case Stmt::Kind::Declaration: {
        const Specifiers& specifiers = statement.declaration->specifiers;
        if (specifiers.type->record)
            resolve(*specifiers.type);
        for (const Declarator& declarator : statement.declaration->declarators)
            declareVariable(specifiers, declarator);
        break;
    }
    default: break;
    }
}

void Lowering::declareFunction(const Function& function)
{
    Scope* home = m_scope->scopeNamed(function.qualifiers);
    m_scopeOfFunction[&function] = home ? home : m_scope;
    const bool isConstructor = !function.result && home && home->record;
    if (home)
        home->symbols[isConstructor ? kConstructor : function.name].functions.push_back(
            {&function, home, home->record});
}

/// Names from namespaces that the text does not declare are found without help.
void Lowering::declareUsing(const Stmt& statement)
{
    const std::string_view name = statement.expr->text;
    const std::span<const std::string_view> qualifiers = qualifiersOf(statement.expr->path);
    if (statement.kind == Stmt::Kind::Using) {
        if (const Symbol* symbol = m_scope->find(&Scope::symbols, name, qualifiers))
            m_scope->symbols[name] = *symbol;
        if (const CType** type = m_scope->find(&Scope::types, name, qualifiers))
            m_scope->types[name] = *type;
    } else if (Scope** named = m_scope->find(&Scope::children, name, qualifiers); named && statement.name.empty()) {
        m_scope->use(**named, statement.span);
    } else if (named) {
        m_scope->children[statement.name] = *named;
    }
}

void Lowering::declareVariable(const Specifiers& specifiers, const Declarator& declarator)
{
    const auto at = m_emit.at(declarator.span);
    const TypeSpec& spec = *declarator.type;
    if (specifiers.isTypedef) {
        m_scope->types[declarator.name] =
            m_types.named(resolve(spec), declarator.name, alignmentOf(specifiers.alignments));
        return;
    }
    const Expr* initializer = initializerOf(declarator);
    Item item;
    if (initializer && spec.kind == TypeSpec::Kind::Reference) {
        const Item given = evaluate(initializer->arguments.size() == 1 && !initializer->left &&
                                            (!initializer->type || initializer->type == &spec)
                                        ? *initializer->arguments[0]
                                        : *initializer);
        item = bind(declarator, deducedType(spec, typeOf(given)), given);
    } else if (holdsAuto(spec)) {
        item = declareInRegisters(declarator, initializer ? nullptr : m_types.open(Type::S32));
    } else {
        const CType* type = resolve(spec);
        const bool isOutsideKernel = m_kernel && !m_frame->function && !declarator.isConst && !initializer;
        const bool isUnbounded = type->isArray() && !type->length && !initializer;
        std::optional<Space> space = specifiers.isConstexpr && !type->isArray() ? std::nullopt : specifiers.space;
        if (!space && (isUnbounded || (type->isArray() && (isOutsideKernel || specifiers.isExtern))))
            space = Space::Global;
        // The compiler folds a const number, wherever it is said to lie.
        if (space != Space::Shared && declarator.isConst && initializer && type->isNumber())
            space.reset();
        item = space || type->needsMemory ? declareInMemory(specifiers, declarator, type, space.value_or(Space::Local))
                                          : declareInRegisters(declarator, type);
    }
    m_scope->symbols[declarator.name].item = std::move(item);
}

/// Without a type, the initialiser gives it.
Item Lowering::declareInRegisters(const Declarator& declarator, const CType* type)
{
    const Expr* initializer = initializerOf(declarator);
    std::optional<Value> value;
    const Code code = m_emit.capture([&] {
        if (initializer && type)
            value = valueAs(*initializer, type);
        else if (initializer)
            value = valueOf(initializer->kind == Expr::Kind::List && !initializer->type &&
                                    initializer->arguments.size() == 1
                                ? *initializer->arguments[0]
                                : *initializer);
        else if (initializesItself(type))
            value = construct(type, emptyList());
    });
    type = type ? type : value->type;
    const Variable variable = variableFor(declarator, type);
    // The host's `float* d_in = NULL;` in a fragment gets its memory from a call that is passed over.
    const bool isNull = value && type->isPointer() && value->operand() == Operand::constant(0);
    if (isNull && !m_frame->function && !variable.isChanged &&
        m_unit.parser.uses().subscripts.contains(declarator.name))
        value.reset();
    const bool couldBeFolded = declarator.isConst && value && type->isNumber() && !code.isHarmless();
    if (const auto known = couldBeFolded ? m_emit.knownAfter(code, value->operand()) : std::nullopt)
        value->leaves[0].operand =
            m_emit.assume(Operand::constant(known->bits), registerType(type->scalar), known->assumptions);
    else
        m_emit.append(code);
    if (auto given = variable.isChanged ? std::nullopt : overridingValue(declarator.name, type, declarator.isConst))
        value = std::move(given);
    if (type->isNumber() && type->scalar == Type::F64)
        m_accesses.require("double", 13);

    const Place place = newVariable(variable);
    const bool isReadNow = type->isPointer() && (place.isInMemory() || !variable.isChanged);
    if (!value && (isReadNow || (place.isInMemory() && parameterNamed(declarator.name))))
        value = {type, openValue(variable, variable.name, type)};
    if (value)
        initialize(place, *value);
    return place;
}

Item Lowering::declareInMemory(const Specifiers& specifiers, const Declarator& declarator, const CType* type,
                               Space space)
{
    // Every call of a function shares its shared arrays.
    const std::pair key(&declarator, nameOf(type));
    if (const auto known = m_staticVariables.find(key); known != m_staticVariables.end())
        return known->second;
    const Expr* initializer = initializerOf(declarator);
    if (space == Space::Shared && initializer)
        refuse(initializer->span,
               "a __shared__ variable cannot have an initial value; assign to it after its declaration");
    if (space == Space::Shared)
        shrinkAssumed(type);
    if (!initializer && space == Space::Local && initializesItself(innermost(type)))
        initializer = &emptyList();

    Parts parts;
    const std::int64_t count = initializer ? collect(type, *initializer, 0, parts) : 0;
    if (initializer && type->isArray() && !type->length)
        type = m_types.arrayOf(type->element, std::max<std::int64_t>(count, 1), declarator.span);
    Buffer buffer{.name = std::string(declarator.name),
                  .space = space,
                  .isDynamic = space == Space::Shared && (specifiers.isExtern || (type->isArray() && !type->length)),
                  .alignment = std::max({16, alignmentOf(specifiers.alignments), alignmentOf(declarator.alignments)}),
                  .elementName = spellingOf(declarator.type, false),
                  .span = declarator.span,
                  .shapeSpans = shapeSpansOf(declarator.type)};
    if (buffer.isDynamic && m_settings.sharedBytes)
        buffer.bytes = m_settings.sharedBytes->value;
    // A table that may change must be filled again each time round a loop.
    if (initializer && (space != Space::Local || declarator.isConst || m_loopDepth == 0))
        buffer.contents = constantContents(type, parts);
    if (initializer && !buffer.contents && space != Space::Local)
        refuse(initializer->span, "the initial values of this array must be constants");

    const bool hasContents = buffer.contents.has_value();
    const CType* stored =
        buffer.isDynamic ? m_types.arrayOf(type->isArray() ? type->element : type, {}, declarator.span) : type;
    Place place = m_buffers.add(std::move(buffer), stored);
    place.type = type;
    const bool hasData = m_dataNames.contains(declarator.name);
    if (space == Space::Local && hasContents && declarator.isConst && !hasData)
        m_accesses.markConstant(place.address.buffer);
    if (initializer && !hasContents && !hasData)
        storeParts(place, parts);
    const bool isFromHost = space == Space::Constant ? !initializer : space == Space::Global && type->isPointer();
    if (!type->needsMemory && !hasData && space != Space::Shared && (isFromHost || parameterNamed(declarator.name)))
        place.variable =
            newVariable(
                {.name = std::string(declarator.name), .type = type, .origin = &specifiers, .span = declarator.span})
                .variable;
    if (space != Space::Local)
        m_staticVariables.emplace(key, place);
    return place;
}

/// Gives a parameter or a reference what it stands for.
Item Lowering::bind(const Declarator& declarator, const CType* type, const Item& item)
{
    const Place* given = std::get_if<Place>(&item);
    if (declarator.type->kind == TypeSpec::Kind::Reference && given && (isSameType(given->type, type) || type->isOpen))
        return *given;
    const Value value = m_calculator.convert(read(item), type);
    const Place place = newVariable(variableFor(declarator, type));
    initialize(place, value);
    return place;
}

Variable Lowering::variableFor(const Declarator& declarator, const CType* type)
{
    if (!m_frame->caller && !m_frame->isLibrary)
        m_variableNames.insert(declarator.name);
    return {.name = std::string(declarator.name),
            .type = type,
            .origin = &declarator,
            .span = declarator.span,
            .isChanged = !declarator.isConst && m_frame->body->changedNames.contains(declarator.name),
            .isConst = declarator.isConst && declarator.type->kind != TypeSpec::Kind::Array,
            .elementName = type->isPointer() && declarator.type->inner ? spellingOf(declarator.type, true) : ""};
}

/// `set` takes the place of the value that the text gives a constant, unless it names an argument of the kernel.
std::optional<Value> Lowering::overridingValue(std::string_view name, const CType* type, bool isConst)
{
    if (!parameterNamed(name))
        return {};
    const bool isArgument = m_kernel && std::ranges::contains(m_kernel->parameters, name, &Declarator::name);
    if (isArgument || !type->isNumber() || m_frame->isLibrary || (m_frame->caller && !isConst))
        return {};
    return parameterValue(name, type);
}

} // namespace warplens::sketch
