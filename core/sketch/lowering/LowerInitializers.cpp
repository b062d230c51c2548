#include "core/sketch/lowering/Lowering.h"
#include "core/sketch/syntax/Literals.h"

#include <algorithm>

namespace warplens::sketch {

using Kind = Expr::Kind;

/// The items of a list in braces that are still to be placed. Inner braces may be left out, so an item can turn out,
/// once it is evaluated, to belong to a member of a member.
struct Lowering::ListReader {
    Exprs items;
    std::optional<Argument> evaluated; ///< The first item.

    bool isEmpty() const { return items.empty(); }
    void drop()
    {
        items = items.subspan(1);
        evaluated.reset();
    }
};

const Expr& Lowering::emptyList()
{
    static const Expr list{.kind = Kind::List};
    return list;
}

std::span<const Callable> Lowering::functionsOf(const CType* type, std::string_view name)
{
    const Symbol* symbol = type->members ? type->members->findHere(&Scope::symbols, name) : nullptr;
    const bool isInherited = symbol && name == kConstructor && !type->members->symbols.contains(name);
    return symbol && !isInherited ? symbol->functions : std::span<const Callable>();
}

bool Lowering::initializesItself(const CType* type)
{
    const auto needsNothing = [](const Callable& each) {
        return each.function->parameters.empty() || each.function->parameters[0].initializer;
    };
    return type->hasDefaults || std::ranges::any_of(functionsOf(type, kConstructor), needsNothing);
}

/// An implicit conversion, with those that a struct defines.
Value Lowering::coerce(const Argument& argument, const CType* type)
{
    const CType* from = typeOf(argument.item);
    if (from->isVoid() && argument.expr->kind == Kind::List)
        return construct(type, *argument.expr);
    if (const auto conversions = functionsOf(from, "operator"); !conversions.empty() && !type->isRecord())
        return m_calculator.convert(read(callBest(conversions, {}, nullptr, placeOf(argument.item, argument.expr))),
                                    type);
    if (from != type && !from->isOpen && bestMatch(functionsOf(type, kConstructor), {argument}, nullptr))
        return runConstructor(type, {argument}, argument.expr);
    return m_calculator.convert(read(argument.item), type);
}

Value Lowering::valueAs(const Expr& expr, const CType* type, bool isCast)
{
    if (type->isPointer())
        expectPointer(expr);
    const Argument argument = evaluateArguments(std::array{&expr})[0];
    const auto at = m_emit.at(isCast ? Span() : expr.span);
    return coerce(argument, type);
}

/// From the arguments of a call or the items of a list.
Value Lowering::construct(const CType* type, const Expr& expr)
{
    const Nesting nesting = deeper();
    const Exprs items = expr.arguments;
    if (type->isOpen && items.size() != 1) {
        std::ranges::for_each(items, [this](const Expr* item) { discard(*item); });
        return items.empty() ? m_calculator.filled(type, Operand::constant(0)) : m_calculator.unknown(type);
    }
    if (!type->isRecord() && !type->isArray()) {
        if (items.size() > 1)
            refuse(expr.span, fmt::format("{} is made from one value", withArticle(type)));
        return items.empty() ? m_calculator.filled(type, Operand::constant(0)) : valueAs(*items[0], type);
    }
    const auto constructors = functionsOf(type, kConstructor);
    ListReader list{items};
    if (items.size() == 1 && items[0]->kind != Kind::Designated && items[0]->kind != Kind::List) {
        list.evaluated = evaluateArguments(items, constructors)[0];
        if (isSameType(typeOf(list.evaluated->item), type))
            return m_calculator.convert(read(list.evaluated->item), type);
    }
    if (!constructors.empty())
        return runConstructor(
            type, list.evaluated ? Arguments{*list.evaluated} : evaluateArguments(items, constructors), &expr);

    Parts parts;
    collectList(type, list, 0, parts);
    Value value = fromParts(type, parts);
    for (std::size_t axis = items.size(); expr.type && expr.type->name == "dim3" && axis < value.leaves.size(); ++axis)
        value.leaves[axis].operand = Operand::constant(1);
    return value;
}

Value Lowering::runConstructor(const CType* type, Arguments arguments, const void* origin)
{
    const Place object = newVariable({.type = type, .origin = origin, .span = m_emit.span(), .isChanged = true});
    callBest(functionsOf(type, kConstructor), std::move(arguments), nullptr, object);
    return read(object);
}

void Lowering::initializeMembers(const Place& self, const Body& constructor)
{
    for (const Field& field : self.type->fields) {
        const std::string_view name = field.name.empty() ? field.type->name : field.name;
        const auto own = std::ranges::find(constructor.initializers, name, &Body::MemberInitializer::name);
        const Expr* initializer = own != constructor.initializers.end() ? own->value : field.initializer;
        if (!initializer && !initializesItself(field.type))
            continue;
        Place part = self;
        part.type = field.type;
        part.firstLeaf += field.firstLeaf;
        part.offset += field.offset;
        write(part, valueAs(initializer ? *initializer : emptyList(), field.type));
    }
}

Value Lowering::fromParts(const CType* type, const Parts& parts)
{
    const std::vector<Leaf>& leaves = m_types.leavesOf(type, m_emit.span());
    spend(std::ssize(leaves));
    Value value = m_calculator.filled(type, Operand::constant(0));
    for (const InitialPart& part : parts) {
        // Only the words of a union can differ in size from what is put in them.
        auto leaf = std::prev(std::ranges::upper_bound(leaves, part.offset, {}, &Leaf::offset));
        const bool fits = leaf->type->size == part.type->size;
        for (; leaf != leaves.end() && leaf->offset < part.offset + part.type->size; ++leaf)
            value.leaves[leaf - leaves.begin()] = fits ? part.value : Scalar{Operand::unknown()};
    }
    return value;
}

void Lowering::storeParts(const Place& place, const Parts& parts)
{
    if (std::ssize(parts) < place.type->leafCount || place.type->isUnion)
        m_accesses.clear(place);
    for (const InitialPart& part : parts)
        m_accesses.store({.type = part.type, .address = place.address, .offset = part.offset}, {part.type, part.value});
}

/// Adds the scalars that an initialiser gives; the others are 0. For an array, returns how many elements it has.
std::int64_t Lowering::collect(const CType* type, const Expr& initializer, std::int64_t offset, Parts& parts)
{
    const auto at = m_emit.at(initializer.span);
    if (type->isArray() && initializer.kind == Kind::String) {
        const std::string text = unescaped(initializer.text);
        if (std::ssize(text) > type->length.value_or(INT64_MAX))
            refuse(initializer.span, "this text is longer than its array");
        for (std::int64_t letter = 0; letter < std::ssize(text); ++letter)
            addParts(m_calculator.convert(m_calculator.integer(text[letter]), type->element),
                     offset + letter * type->element->size, parts);
        return std::ssize(text) + 1;
    }
    const bool isAggregate = type->isArray() || (type->needsMemory && functionsOf(type, kConstructor).empty());
    if (isAggregate && initializer.kind == Kind::List && !initializer.type) {
        ListReader list{initializer.arguments};
        return collectList(type, list, offset, parts);
    }
    if (type->isArray())
        refuse(initializer.span, "write the values of an array in braces, as in {1, 2, 3}");
    addParts(valueAs(initializer, type), offset, parts);
    return 1;
}

std::int64_t Lowering::collectList(const CType* type, ListReader& list, std::int64_t offset, Parts& parts)
{
    const std::int64_t count = collectMembers(type, list, offset, parts);
    if (!list.isEmpty())
        refuse(list.items[0]->span, fmt::format("{} has no room for this value", withArticle(type)));
    return count;
}

std::int64_t Lowering::collectMembers(const CType* type, ListReader& list, std::int64_t offset, Parts& parts)
{
    const Nesting nesting = deeper();
    if (type->isArray()) {
        const bool fillsAll = type->length && initializesItself(innermost(type));
        std::int64_t count = 0;
        for (; count < type->length.value_or(INT64_MAX) && (fillsAll || !list.isEmpty()); ++count)
            collectNext(type->element, list, offset + count * type->element->size, parts);
        return count;
    }
    for (const Field& field : type->fields) {
        const Expr* next = list.isEmpty() ? nullptr : list.items[0];
        const bool isSkipped = !next || (next->kind == Kind::Designated && next->text != field.name);
        if (isSkipped && field.initializer) {
            const Override scope(m_scope, type->members);
            collect(field.type, *field.initializer, offset + field.offset, parts);
        } else if (ListReader none; isSkipped) {
            collectNext(field.type, none, offset + field.offset, parts);
        } else {
            collectNext(field.type, list, offset + field.offset, parts);
        }
        if (type->isUnion && !isSkipped)
            break;
    }
    return 1;
}

/// Takes as many items as one member or element needs.
void Lowering::collectNext(const CType* type, ListReader& list, std::int64_t offset, Parts& parts)
{
    spend(1);
    if (list.isEmpty()) {
        if (initializesItself(innermost(type)))
            collect(type, emptyList(), offset, parts);
        return;
    }
    const Expr& item = *list.items[0];
    if (item.kind == Kind::Designated || (item.kind == Kind::List && !item.type) ||
        (type->isArray() && item.kind == Kind::String)) {
        collect(type, item.kind == Kind::Designated ? *item.left : item, offset, parts);
        list.drop();
        return;
    }
    if (type->isPointer() && !list.evaluated)
        expectPointer(item);
    if (!list.evaluated)
        list.evaluated = {&item, evaluate(item)};
    const bool spreads = type->isArray() || (!type->fields.empty() && !isSameType(typeOf(list.evaluated->item), type) &&
                                             functionsOf(type, kConstructor).empty());
    if (spreads) {
        collectMembers(type, list, offset, parts);
        return;
    }
    const auto at = m_emit.at(item.span);
    addParts(coerce(*list.evaluated, type), offset, parts);
    list.drop();
}

void Lowering::addParts(const Value& value, std::int64_t offset, Parts& parts)
{
    const std::vector<Leaf>& leaves = m_types.leavesOf(value.type, m_emit.span());
    spend(std::ssize(leaves) - 1);
    for (std::size_t at = 0; at < leaves.size(); ++at) {
        const Scalar& leaf = value.leaves[at];
        parts.push_back({offset + leaves[at].offset,
                         leaves[at].type,
                         {m_emit.snapshot(leaf.operand, registerType(leaves[at].type->scalar)), leaf.buffer}});
    }
}

} // namespace warplens::sketch
