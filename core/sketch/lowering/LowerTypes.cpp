#include "core/base/Wording.h"
#include "core/sketch/lowering/Guesses.h"
#include "core/sketch/lowering/Lowering.h"
#include "core/sketch/syntax/Refusals.h"

#include <algorithm>
#include <bit>

namespace warplens::sketch {

/// A reference resolves to what it refers to.
const CType* Lowering::resolve(const TypeSpec& spec)
{
    const Nesting nesting = deeper();
    switch (spec.kind) {
    case TypeSpec::Kind::Named: return resolveName(spec.name, spec.path, spec.span);
    case TypeSpec::Kind::Auto: refuse(spec.span, "'auto' has nothing to take its type from here; write the type");
    case TypeSpec::Kind::TypeOf: return typeOfExpr(*spec.expr);
    case TypeSpec::Kind::Pointer: return m_types.pointerTo(resolve(*spec.inner));
    case TypeSpec::Kind::Reference: return resolve(*spec.inner);
    case TypeSpec::Kind::Array: return resolveArray(spec);
    case TypeSpec::Kind::Record:
    case TypeSpec::Kind::Enum: break;
    }
    const CType*& defined = m_definitions[{spec.record, m_scope}];
    if (!defined)
        defined = spec.kind == TypeSpec::Kind::Enum ? defineEnum(*spec.record) : defineRecord(*spec.record);
    return defined;
}

/// The type of a variable that is given something of the type `given`.
const CType* Lowering::deducedType(const TypeSpec& spec, const CType* given)
{
    if (!holdsAuto(spec))
        return resolve(spec);
    return spec.kind == TypeSpec::Kind::Reference ? given : decayed(given);
}

const CType* Lowering::findType(std::string_view name, const Path* path)
{
    if (const CType** own = m_scope->find(&Scope::types, name, qualifiersOf(path)))
        return *own;
    return m_types.builtin(name);
}

const CType* Lowering::resolveName(std::string_view name, const Path* path, Span span)
{
    if (const CType* type = findType(name, path))
        return type;
    refuseIfUnreadable(name);
    loadLibrary(name);
    if (const CType** library = m_libraryScope->findHere(&Scope::types, name))
        return *library;
    if (path && !path->arguments.empty())
        refuseConstruct(span, fmt::format("class templates such as {}", name));
    if (m_isInSetting)
        refuse(span, fmt::format("there is no type '{}'", name));
    return assumedType(name, span);
}

const CType* Lowering::resolveArray(const TypeSpec& spec)
{
    const CType* element = resolve(*spec.inner);
    if (!spec.expr || (spec.expr->kind == Expr::Kind::Placeholder && !element->isArray()))
        return m_types.arrayOf(element, {}, m_emit.span());
    const Known length = constant(*spec.expr, "the length of an array");
    if (static_cast<std::int64_t>(length.bits) < 1) {
        limitAssumed(length.assumptions, guessRowLength(m_target), INT32_MAX);
        refuse(spec.expr->span,
               fmt::format("an array needs a length above 0, but this is {}", static_cast<std::int64_t>(length.bits)));
    }
    return m_types.arrayOf(element, length.bits, spec.expr->span, length.assumptions);
}

const CType* Lowering::defineRecord(const Record& record)
{
    const CType* base = record.base ? resolve(*record.base) : nullptr;
    CType& type = m_types.newRecord(record.name, record.isUnion);
    type.members = &newScope(m_scope);
    type.members->record = &type;
    if (!record.name.empty())
        m_scope->types[record.name] = &type;
    if (base && !base->isRecord())
        refuse(record.base->span, fmt::format("declare the struct {} first", record.base->name));
    if (base && !base->fields.empty())
        Types::addField(type, {.type = base}, base->alignment, record.base->span);
    if (base && base->members)
        type.members->use(*base->members, record.base->span);

    const Override scope(m_scope, type.members);
    for (const Stmt* member : record.members) {
        const Declaration* declaration = member->declaration;
        if (declaration && !declaration->specifiers.isStatic && !declaration->specifiers.isTypedef)
            addMembers(type, record, *declaration);
        else
            declare(*member);
    }
    Types::completeRecord(type, alignmentOf(record.alignments));
    return &type;
}

void Lowering::addMembers(CType& type, const Record& record, const Declaration& declaration)
{
    const Specifiers& specifiers = declaration.specifiers;
    const auto add = [&](Field field, int wanted, Span span) {
        const int natural =
            record.packing > 0 ? std::min(field.type->alignment, record.packing) : field.type->alignment;
        type.hasDefaults = type.hasDefaults || field.initializer || initializesItself(innermost(field.type));
        Types::addField(type, field, std::max(natural, wanted), span);
    };
    if (specifiers.type->record) {
        const CType* inner = resolve(*specifiers.type);
        if (declaration.declarators.empty() && specifiers.type->name.empty() && inner->isRecord()) {
            add({.type = inner}, 1, specifiers.type->span);
            m_scope->use(*inner->members, specifiers.type->span);
        }
    }
    for (const Declarator& declarator : declaration.declarators) {
        if (declarator.type->kind == TypeSpec::Kind::Reference)
            refuseConstruct(declarator.span, "references as members");
        const CType* member = resolve(*declarator.type);
        if (member->isArray() && !member->length)
            refuse(declarator.span, "give this array a length");
        add({.name = declarator.name, .type = member, .initializer = declarator.initializer},
            std::max(alignmentOf(specifiers.alignments), alignmentOf(declarator.alignments)), declarator.span);
        m_scope->symbols[declarator.name] = {};
    }
}

/// An enum is its underlying type.
const CType* Lowering::defineEnum(const Record& record)
{
    const CType* type = record.base ? resolve(*record.base) : m_types.scalar(Type::S32);
    Scope& outer = *m_scope;
    const Override scope(m_scope, &newScope(m_scope));
    if (!record.name.empty()) {
        outer.types[record.name] = type;
        outer.children[record.name] = m_scope;
    }
    Known next;
    for (const auto& [name, expr] : record.enumerators) {
        if (expr)
            next = constant(*expr, "the value in an enum");
        const auto number = static_cast<std::int64_t>(next.bits++);
        const bool fitsInt = record.base || number == static_cast<std::int32_t>(number);
        const CType* own =
            fitsInt ? type : m_types.scalar(number == static_cast<std::uint32_t>(number) ? Type::U32 : Type::S64);
        const std::optional<Value> given = overridingValue(name, own, true);
        m_scope->symbols[name].item =
            given ? *given : valueOfKnown({static_cast<std::uint64_t>(number), next.assumptions}, own);
        if (!record.isScoped)
            outer.symbols[name] = m_scope->symbols[name];
    }
    return type;
}

int Lowering::alignmentOf(const std::vector<const Expr*>& alignments)
{
    constexpr std::uint64_t kMostAlignment = 1 << 16;
    std::uint64_t greatest = 1;
    for (const Expr* expr : alignments) {
        const std::uint64_t bytes = constant(*expr, "an alignment").bits;
        if (!std::has_single_bit(bytes) || bytes > kMostAlignment)
            refuse(expr->span, fmt::format("an alignment is a power of 2, up to {}", grouped(kMostAlignment)));
        greatest = std::max(greatest, bytes);
    }
    return static_cast<int>(greatest);
}

} // namespace warplens::sketch
