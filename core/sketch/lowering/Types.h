#pragma once

#include "core/program/Instruction.h"

#include <deque>
#include <map>
#include <optional>
#include <string>

namespace warplens::sketch {

struct CType;
struct Expr;
struct Scope;

struct Field {
    std::string_view name; ///< Empty for a base, or for a struct or union that has no name.
    const CType* type = nullptr;
    std::int64_t offset = 0;
    std::int64_t firstLeaf = 0;
    const Expr* initializer = nullptr;
};

/// One of the scalars that a value consists of.
struct Leaf {
    int offset = 0;
    const CType* type = nullptr;
};

/// A type of the sketch language, laid out as CUDA does. Nothing here is const or volatile, as neither moves an
/// address.
struct CType {
    enum class Kind : std::uint8_t { Void, Scalar, Pointer, Array, Record };

    Kind kind = Kind::Void;
    Type scalar = Type::U64;
    std::string name;
    std::int64_t size = 1;
    int alignment = 1;
    const CType* element = nullptr;     ///< Of a pointer, an array or a vector.
    std::optional<std::int64_t> length; ///< Of an array.
    std::vector<Field> fields;
    std::multimap<std::string_view, std::size_t> fieldsByName;
    Scope* members = nullptr;
    bool isBool = false;
    bool isUnion = false;
    bool isOpen = false;      ///< It stands in for a type that the text does not give, so any use of it is accepted.
    bool needsMemory = false; ///< It has an array or a union in it, which registers cannot hold.
    bool hasDefaults = false; ///< Some member has a value even where the struct is given none.
    std::int64_t leafCount = 0;
    int depth = 0;
    std::vector<int> assumptions; ///< Those that its size rests on.

    bool isVoid() const { return kind == Kind::Void; }
    bool isNumber() const { return kind == Kind::Scalar; }
    bool isInteger() const { return isNumber() && !isFloat(scalar); }
    bool isPointer() const { return kind == Kind::Pointer; }
    bool isArray() const { return kind == Kind::Array; }
    bool isRecord() const { return kind == Kind::Record; }
    bool isVector() const { return isRecord() && element; }
};

bool isSameType(const CType* a, const CType* b);
/// What an array of any rank holds; any other type is its own element.
const CType* innermost(const CType* type);
std::string nameOf(const CType* type);
/// "a float", "an int"
std::string withArticle(const CType* type);
/// The type of the register that holds a scalar.
Type registerType(Type type);
/// Looks into bases and unnamed members too. The offsets are from the start of `record`.
std::optional<Field> findField(const CType* record, std::string_view name);

/// Makes and owns the types of one sketch.
class Types {
public:
    Types();

    const CType* voidType() const { return m_void; }
    const CType* boolean() const { return m_bool; }
    const CType* scalar(Type type) const { return m_scalars[static_cast<std::size_t>(type)]; }
    /// The int or float that stands in for the type of something undeclared.
    const CType* open(Type type) const { return isFloat(type) ? m_openFloat : m_openInt; }
    const CType* assumed(std::string_view name, int assumption);
    /// Null if there is none of that name.
    const CType* builtin(std::string_view name);
    const CType* pointerTo(const CType* element);
    const CType* arrayOf(const CType* element, std::optional<std::int64_t> length, Span span,
                         std::vector<int> assumptions = {});

    /// What a typedef declares. It gives its name to a struct that has none.
    const CType* named(const CType* type, std::string_view name, int alignment);

    /// A record grows by `addField`, and `completeRecord` gives it its size.
    CType& newRecord(std::string_view name, bool isUnion);
    static void addField(CType& record, Field field, int alignment, Span span);
    static void completeRecord(CType& record, int alignment);

    /// A union counts as plain words. Refuses a type that is too large to be a value.
    const std::vector<Leaf>& leavesOf(const CType* type, Span span);

private:
    const CType* add(CType type) { return &m_types.emplace_back(std::move(type)); }
    void addLeaves(const CType* type, int offset, std::vector<Leaf>& leaves) const;

    std::deque<CType> m_types;
    std::vector<const CType*> m_scalars;
    const CType* m_void = nullptr;
    const CType* m_bool = nullptr;
    const CType* m_openInt = nullptr;
    const CType* m_openFloat = nullptr;
    std::map<const CType*, const CType*> m_pointers;
    std::map<std::tuple<Type, int, int>, const CType*> m_vectors;
    std::map<const CType*, std::vector<Leaf>> m_leaves;
};

} // namespace warplens::sketch
