#include "core/sketch/lowering/Types.h"

#include "core/base/Diagnostic.h"
#include "core/base/Division.h"
#include "core/base/Limits.h"
#include "core/base/Wording.h"
#include "core/sketch/syntax/BuiltinTypes.h"
#include "core/source/PastLimits.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::sketch {
namespace {

/// Well below the distance between the addresses of two buffers.
constexpr std::int64_t kMaxTypeBytes = std::int64_t{1} << 40;
constexpr std::int64_t kMaxValueBytes = 1 << 16;
constexpr std::string_view kUnnamed = "struct";

CType scalarType(Type type, std::string name)
{
    return {.kind = CType::Kind::Scalar,
            .scalar = type,
            .name = std::move(name),
            .size = sizeOf(type),
            .alignment = sizeOf(type),
            .leafCount = 1};
}

[[noreturn]] void refuseSize(Span span)
{
    refuse(span, fmt::format("this is larger than {}, which is the limit", byteSize(kMaxTypeBytes)));
}

void absorb(CType& whole, const CType& part, Span span)
{
    whole.depth = std::max(whole.depth, part.depth + 1);
    if (whole.depth > kMaxNesting)
        refuseDepth(span, "types");
    whole.needsMemory |= part.needsMemory;
    for (const int assumption : part.assumptions) {
        if (!std::ranges::contains(whole.assumptions, assumption))
            whole.assumptions.push_back(assumption);
    }
}

Type wordOf(const CType& record)
{
    return record.alignment == 1   ? Type::U8
           : record.alignment == 2 ? Type::U16
           : record.alignment == 8 ? Type::U64
                                   : Type::U32;
}

} // namespace

bool isSameType(const CType* a, const CType* b)
{
    for (; a != b && a->kind == b->kind && (a->isPointer() || a->isArray()); a = a->element, b = b->element) {
        if (a->length != b->length)
            return false;
    }
    return a == b || (a->members && a->members == b->members) ||
           (a->isNumber() && b->isNumber() && a->scalar == b->scalar && a->isBool == b->isBool);
}

const CType* innermost(const CType* type)
{
    while (type->isArray())
        type = type->element;
    return type;
}

std::string nameOf(const CType* type)
{
    std::string suffix;
    for (; type->isArray(); type = type->element)
        suffix += type->length ? fmt::format("[{}]", *type->length) : "[]";
    std::string stars;
    for (; type->isPointer(); type = type->element)
        stars += '*';
    return innermost(type)->name + stars + suffix;
}

std::string withArticle(const CType* type)
{
    const std::string name = nameOf(type);
    const bool startsWithVowel = name.find_first_of("aeioAEIO") == 0 || name.starts_with("un");
    return (startsWithVowel ? "an " : "a ") + name;
}

Type registerType(Type type)
{
    return sizeOf(type) >= 4 ? type : isFloat(type) ? Type::U32 : Type::S32;
}

std::optional<Field> findField(const CType* record, std::string_view name)
{
    if (const auto [own, end] = record->fieldsByName.equal_range(name); own != end)
        return record->fields[own->second];
    for (auto [unnamed, end] = record->fieldsByName.equal_range(""); unnamed != end; ++unnamed) {
        const Field& field = record->fields[unnamed->second];
        if (auto inner = findField(field.type, name)) {
            inner->offset += field.offset;
            inner->firstLeaf += field.firstLeaf;
            return inner;
        }
    }
    return {};
}

Types::Types()
{
    constexpr std::array kNames{
        "unsigned char",      "char",      "unsigned short", "short",         "unsigned", "int",
        "unsigned long long", "long long", "half",           "__nv_bfloat16", "float",    "double"};
    for (const char* name : kNames)
        m_scalars.push_back(add(scalarType(static_cast<Type>(m_scalars.size()), name)));
    m_void = add({.name = "void"});
    const auto variant = [this](Type type, const char* name, bool CType::* trait) {
        CType copy = scalarType(type, name);
        copy.*trait = true;
        return add(std::move(copy));
    };
    m_bool = variant(Type::U8, "bool", &CType::isBool);
    m_openInt = variant(Type::S32, "int", &CType::isOpen);
    m_openFloat = variant(Type::F32, "float", &CType::isOpen);
}

const CType* Types::assumed(std::string_view name, int assumption)
{
    CType type = *m_openInt;
    type.name = name;
    type.assumptions = {assumption};
    return add(std::move(type));
}

const CType* Types::builtin(std::string_view name)
{
    if (name == "void" || name == "bool")
        return name == "void" ? m_void : m_bool;
    const BuiltinType* found = findBuiltinType(name);
    if (!found || found->components == 0)
        return found ? scalar(found->scalar) : nullptr;
    const CType*& vector = m_vectors[{found->scalar, found->components, found->alignment}];
    if (!vector) {
        CType& record = newRecord(name, false);
        record.element = scalar(found->scalar);
        for (int component = 0; component < found->components; ++component)
            addField(record, {.name = std::string_view("xyzw").substr(component, 1), .type = record.element},
                     record.element->alignment, {});
        completeRecord(record, found->alignment);
        vector = &record;
    }
    return vector;
}

const CType* Types::pointerTo(const CType* element)
{
    const CType*& pointer = m_pointers[element];
    if (!pointer)
        pointer = add({.kind = CType::Kind::Pointer, .size = 8, .alignment = 8, .element = element, .leafCount = 1});
    return pointer;
}

const CType* Types::arrayOf(const CType* element, std::optional<std::int64_t> length, Span span,
                            std::vector<int> assumptions)
{
    if (element->isVoid() || (element->isArray() && !element->length))
        refuse(span, element->isVoid() ? "an array cannot hold void"
                                       : "only the first dimension of an array may be left out");
    if (length.value_or(0) > kMaxTypeBytes / std::max<std::int64_t>(element->size, 1))
        refuseSize(span);
    CType array{.kind = CType::Kind::Array,
                .size = element->size * length.value_or(0),
                .alignment = element->alignment,
                .element = element,
                .length = length,
                .needsMemory = true,
                .leafCount = element->leafCount * length.value_or(0),
                .assumptions = std::move(assumptions)};
    absorb(array, *element, span);
    return add(std::move(array));
}

const CType* Types::named(const CType* type, std::string_view name, int alignment)
{
    if (!type->isRecord() || (type->name != kUnnamed && alignment <= type->alignment))
        return type;
    CType copy = *type;
    copy.name = name;
    completeRecord(copy, alignment);
    return add(std::move(copy));
}

CType& Types::newRecord(std::string_view name, bool isUnion)
{
    return m_types.emplace_back(CType{.kind = CType::Kind::Record,
                                      .name = std::string(name.empty() ? kUnnamed : name),
                                      .size = 0,
                                      .isUnion = isUnion,
                                      .needsMemory = isUnion});
}

void Types::addField(CType& record, Field field, int alignment, Span span)
{
    if (innermost(field.type) == &record || field.type->isVoid())
        refuse(span, fmt::format("'{}' cannot be a member of {}; use a pointer", field.name, record.name));
    field.offset = record.isUnion ? 0 : roundedUp(record.size, alignment);
    field.firstLeaf = record.leafCount;
    record.leafCount += field.type->leafCount;
    record.size = std::max(record.size, field.offset + field.type->size);
    record.alignment = std::max(record.alignment, alignment);
    if (record.size > kMaxTypeBytes)
        refuseSize(span);
    absorb(record, *field.type, span);
    record.fieldsByName.emplace(field.name, record.fields.size());
    record.fields.push_back(field);
}

void Types::completeRecord(CType& record, int alignment)
{
    record.alignment = std::max(record.alignment, alignment);
    record.size = roundedUp(std::max<std::int64_t>(record.size, 1), record.alignment);
    if (record.isUnion)
        record.leafCount = record.size / sizeOf(wordOf(record));
}

const std::vector<Leaf>& Types::leavesOf(const CType* type, Span span)
{
    if (type->size > kMaxValueBytes)
        refuse(span,
               fmt::format("a value of more than {} cannot be copied; copy its members", byteSize(kMaxValueBytes)));
    std::vector<Leaf>& leaves = m_leaves[type];
    if (std::ssize(leaves) != type->leafCount) {
        leaves.clear();
        addLeaves(type, 0, leaves);
    }
    return leaves;
}

void Types::addLeaves(const CType* type, int offset, std::vector<Leaf>& leaves) const
{
    if (type->isUnion) {
        const CType* word = scalar(wordOf(*type));
        for (int at = 0; at < type->size; at += static_cast<int>(word->size))
            leaves.push_back({offset + at, word});
    } else if (type->isRecord()) {
        for (const Field& field : type->fields)
            addLeaves(field.type, offset + static_cast<int>(field.offset), leaves);
    } else if (type->isArray()) {
        for (int at = 0; at < type->size; at += static_cast<int>(type->element->size))
            addLeaves(type->element, offset + at, leaves);
    } else if (!type->isVoid()) {
        leaves.push_back({offset, type});
    }
}

} // namespace warplens::sketch
