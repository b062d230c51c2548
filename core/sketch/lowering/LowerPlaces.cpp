#include "core/base/Wording.h"
#include "core/sketch/lowering/Lowering.h"

#include <algorithm>
#include <bit>

namespace warplens::sketch {
namespace {

/// "v.position.x"
std::string nameOfLeaf(const Variable& variable, std::int64_t leaf)
{
    std::string name = variable.name;
    for (const CType* type = variable.type; type->isRecord() && !name.empty();) {
        const Field& field = *std::prev(std::ranges::upper_bound(type->fields, leaf, {}, &Field::firstLeaf));
        name += field.name.empty() ? "" : "." + std::string(field.name);
        leaf -= field.firstLeaf;
        type = field.type;
    }
    return name;
}

std::string registerName(const Variable& variable, std::int64_t leaf)
{
    std::string name = nameOfLeaf(variable, leaf);
    std::ranges::replace(name, '.', '_');
    return name;
}

} // namespace

Place Lowering::newVariable(Variable variable)
{
    const CType* type = variable.type;
    if (type->isVoid())
        refuse(m_emit.span(), fmt::format("'{}' cannot be void", variable.name));
    if (type->needsMemory || m_hints.addressed.contains(variable.origin))
        return m_buffers.add({.name = variable.name, .space = Space::Local, .span = variable.span}, type);
    variable.isChanged |= m_hints.changed.contains(variable.origin);
    variable.leaves = Scalars(m_types.leavesOf(type, variable.span).size(), {});
    variable.hasValue.resize(variable.leaves.size());
    spend(std::ssize(variable.leaves));
    for (std::size_t leaf = 0; variable.isChanged && leaf < variable.leaves.size(); ++leaf) {
        variable.leaves[leaf].operand = m_emit.newVariable();
        m_emit.name(variable.leaves[leaf].operand, registerName(variable, static_cast<std::int64_t>(leaf)));
    }
    return {.type = type, .variable = &m_variables.add(std::move(variable))};
}

void Lowering::initialize(const Place& place, const Value& value)
{
    if (place.isInMemory() || place.variable->isChanged) {
        write(place, value);
        return;
    }
    Variable& variable = *place.variable;
    variable.leaves = m_calculator.snapshot(value).leaves;
    variable.hasValue.assign(variable.leaves.size(), true);
    for (std::size_t leaf = 0; leaf < variable.leaves.size() && !m_frame->isLibrary; ++leaf)
        m_emit.name(variable.leaves[leaf].operand, registerName(variable, static_cast<std::int64_t>(leaf)));
}

/// A value gets a temporary variable.
Place Lowering::placeOf(const Item& item, const void* origin)
{
    if (const Place* place = std::get_if<Place>(&item))
        return *place;
    const Place temporary = newVariable({.type = typeOf(item), .origin = origin, .span = m_emit.span()});
    initialize(temporary, std::get<Value>(item));
    return temporary;
}

Value Lowering::read(const Item& item)
{
    const Place* place = std::get_if<Place>(&item);
    if (!place)
        return std::get<Value>(item);
    if (place->type->isArray())
        return {m_types.pointerTo(place->type->element), addressOf(*place).leaves};
    if (!place->isInMemory())
        return readVariable(*place);
    Value loaded = m_accesses.load(*place);
    return place->variable ? readVariable(*place) : loaded;
}

/// Makes the item its value.
const Value& Lowering::readInPlace(Item& item)
{
    if (std::holds_alternative<Place>(item))
        item = read(item);
    return std::get<Value>(item);
}

Value Lowering::readVariable(const Place& place)
{
    Variable& variable = *place.variable;
    const std::int64_t end = place.firstLeaf + place.type->leafCount;
    for (std::int64_t leaf = place.firstLeaf; leaf < end; ++leaf) {
        if (variable.hasValue[leaf])
            continue;
        const CType* type = m_types.leavesOf(variable.type, variable.span)[leaf].type;
        Scalar open = openValue(variable, nameOfLeaf(variable, leaf), type);
        if (variable.isChanged) {
            const auto prologue = m_emit.inPrologue();
            m_emit.move(variable.leaves[leaf].operand, registerType(type->scalar), open.operand);
            open.operand = variable.leaves[leaf].operand;
        }
        variable.leaves[leaf] = open;
        variable.hasValue[leaf] = true;
    }
    spend(place.type->leafCount - 1);
    return {place.type, variable.leaves.slice(place.firstLeaf, place.type->leafCount)};
}

void Lowering::write(const Place& place, const Value& value)
{
    if (place.isInMemory()) {
        m_accesses.store(place, value);
        return;
    }
    Variable& variable = *place.variable;
    if (!variable.isChanged) {
        m_hints.changed.insert(variable.origin);
        return;
    }
    const std::vector<Leaf>& leaves = m_types.leavesOf(place.type, m_emit.span());
    // In v = make_int2(v.y, v.x), the first write must not spoil the second.
    const Value stable = leaves.size() > 1 ? m_calculator.snapshot(value) : value;
    for (std::size_t at = 0; at < leaves.size(); ++at) {
        Scalar& leaf = variable.leaves[place.firstLeaf + at];
        m_emit.move(leaf.operand, registerType(leaves[at].type->scalar), stable.leaves[at].operand);
        if (stable.leaves[at].buffer != kNone)
            leaf.buffer = stable.leaves[at].buffer;
        variable.hasValue[place.firstLeaf + at] = true;
    }
}

Value Lowering::addressOf(const Place& place)
{
    const CType* pointer = m_types.pointerTo(place.type);
    if (!place.isInMemory()) {
        m_hints.addressed.insert(place.variable->origin);
        return m_calculator.unknown(pointer);
    }
    const Operand address = m_emit.compute(Op::Index, Type::S64, place.address.operand, Operand::constant(place.offset),
                                           Operand::constant(1));
    return {pointer, {address, place.address.buffer}};
}

Place Lowering::pointee(const Value& pointer)
{
    if (pointer.type->isPointer())
        return {.type = pointer.type->element,
                .address = {m_emit.snapshot(pointer.operand(), Type::U64), pointer.leaves[0].buffer}};
    if (!pointer.type->isOpen)
        refuse(m_emit.span(),
               fmt::format("this needs an array or a pointer, but is given {}; check the number of subscripts",
                           withArticle(pointer.type)));
    return {.type = m_types.open(Type::F32), .address = {Operand::unknown()}};
}

Item Lowering::member(const Item& object, std::string_view name)
{
    const CType* type = typeOf(object);
    if (type->isOpen)
        return object;
    const std::optional<Field> field = findField(type, name);
    if (!field) {
        if (const Symbol* shared = type->members ? type->members->findHere(&Scope::symbols, name) : nullptr;
            shared && shared->item)
            return *shared->item;
        std::vector<std::string> names;
        names.reserve(type->fields.size());
        for (const Field& each : type->fields)
            names.emplace_back(each.name);
        const std::string closest = closestWord(name, names);
        refuse(m_emit.span(),
               fmt::format("{} has no member '{}'{}", withArticle(type), name,
                           type->isPointer()                     ? "; write -> after a pointer"
                           : closest.empty() || name.size() == 1 ? ""
                                                                 : fmt::format("; did you mean '{}'?", closest)));
    }
    if (const Value* value = std::get_if<Value>(&object); value && !type->needsMemory)
        return Value{field->type, value->leaves.slice(field->firstLeaf, field->type->leafCount)};
    Place place = placeOf(object, type);
    place.type = field->type;
    place.firstLeaf += field->firstLeaf;
    place.offset += field->offset;
    if (field->offset != 0)
        place.alignment =
            std::min(place.alignment, 1 << std::min(std::countr_zero(static_cast<std::uint64_t>(field->offset)), 4));
    place.alignment = std::min(place.alignment, type->alignment);
    return place;
}

/// Outside an excerpt, an element lies at an unknown address, and its subscripts are not lowered.
std::optional<Place> Lowering::elementLeftOut(const Expr& expr)
{
    if (!m_excerpt || m_excerpt->holds(expr.span.line) || expr.hasEffects)
        return {};
    int rank = 0;
    const Expr* root = &expr;
    for (; root->kind == Expr::Kind::Subscript; root = root->left)
        ++rank;
    const Symbol* symbol = root->kind == Expr::Kind::Name ? findSymbol(*root) : nullptr;
    const CType* type = symbol && symbol->item ? typeOf(*symbol->item) : nullptr;
    for (; type && rank > 0; --rank)
        type = type->isArray() || type->isPointer() ? type->element : nullptr;
    if (!type || type->isArray())
        return {};
    return Place{.type = type, .address = {Operand::unknown()}};
}

Item Lowering::subscript(const Expr& expr)
{
    if (const std::optional<Place> element = elementLeftOut(expr))
        return *element;
    expectPointer(*expr.left);
    const Item array = evaluate(*expr.left);
    if (typeOf(array)->isRecord()) {
        if (auto result = callOperator("[]", {{expr.left, array}, {expr.right, evaluate(*expr.right)}}))
            return std::move(*result);
        refuse(expr.span, fmt::format("{} has no elements to index; name a member, or check the number of subscripts",
                                      withArticle(typeOf(array))));
    }
    Value pointer = read(array);
    if (expr.right->hasEffects)
        pointer = m_calculator.snapshot(pointer);
    Value index = valueOf(*expr.right);
    if (index.type->isPointer() && pointer.type->isInteger())
        std::swap(pointer, index);
    if (!pointer.type->isPointer())
        return pointee(pointer);
    const auto at = m_emit.at(expr.right->span);
    Place element = pointee(m_calculator.advance(pointer, index));
    if (const Place* whole = std::get_if<Place>(&array); whole && whole->type->isArray())
        element.alignment = whole->alignment;
    return element;
}

} // namespace warplens::sketch
