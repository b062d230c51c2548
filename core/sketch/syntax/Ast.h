#pragma once

#include "core/base/Diagnostic.h"
#include "core/base/Memory.h"
#include "core/source/NameTable.h"
#include "core/source/Token.h"

#include <optional>
#include <span>
#include <vector>

// The tree of a sketch. Its parser owns the nodes, and its names point into the tokens' text.
namespace warplens::sketch {

struct Expr;
struct Stmt;
struct TypeSpec;

using Exprs = std::span<const Expr* const>;

struct TemplateArgument {
    const TypeSpec* type = nullptr; ///< One of the two is present.
    const Expr* value = nullptr;
};

/// What stands around the last word of a name: `a::b::` and `<c, d>`.
struct Path {
    std::vector<std::string_view> qualifiers;
    std::vector<TemplateArgument> arguments;
};

struct Expr {
    enum class Kind : std::uint8_t {
        Number,
        Character,
        String,
        Name,
        Placeholder, ///< ...
        Prefix,      ///< `text` left
        Postfix,     ///< left `text`
        Binary,      ///< left `text` right; also the comma
        Assign,
        Conditional, ///< arguments[0] ? left : right
        Subscript,   ///< left[right]
        Member,      ///< left.text; `a->b` is `(*a).b`
        Call,        ///< left(arguments)
        Cast,        ///< (type)left, in any spelling
        Construct,   ///< type(arguments)
        SizeOf,      ///< Of type, or else of left; `text` is sizeof or alignof
        List,        ///< {arguments}, after an optional type
        Designated,  ///< .text = left, in a list
    };

    Kind kind = Kind::Number;
    bool hasEffects = false; ///< It assigns or calls.
    std::string_view text;
    Span span;
    Span brackets; ///< Of a subscript, unless a macro holds them.
    const Expr* left = nullptr;
    const Expr* right = nullptr;
    const TypeSpec* type = nullptr;
    const Path* path = nullptr;
    Exprs arguments;

    bool is(Kind wanted, std::string_view spelling) const { return kind == wanted && isSameWord(text, spelling); }
};

/// The definition of a struct, class, union or enum.
struct Record {
    struct Enumerator {
        std::string_view name;
        const Expr* value = nullptr;
    };

    std::string_view name;
    bool isUnion = false;
    bool isScoped = false;
    int packing = 0; ///< The greatest alignment that a member may have, if not 0.
    std::vector<const Expr*> alignments;
    const TypeSpec* base = nullptr;
    std::vector<const Stmt*> members;
    std::vector<Enumerator> enumerators;
};

struct TypeSpec {
    enum class Kind : std::uint8_t { Named, Auto, TypeOf, Record, Enum, Pointer, Reference, Array };

    Kind kind = Kind::Named;
    std::string_view name;
    Span span; ///< For an array: the text between its brackets, unless a macro holds them.
    const Path* path = nullptr;
    const TypeSpec* inner = nullptr;
    const Expr* expr = nullptr; ///< The length of an array, or the operand of decltype.
    const Record* record = nullptr;
};

/// Whether the type is `auto`, or a pointer or reference to it.
inline bool holdsAuto(const TypeSpec& spec)
{
    return spec.inner ? holdsAuto(*spec.inner) : spec.kind == TypeSpec::Kind::Auto;
}

struct Declarator {
    std::string_view name;
    Span span;
    const TypeSpec* type = nullptr;
    const Expr* initializer = nullptr; ///< For a parameter: its default.
    bool isConst = false;
    std::vector<const Expr*> alignments;
};

struct Specifiers {
    const TypeSpec* type = nullptr;
    std::optional<Space> space;
    bool isConst = false;
    bool isConstexpr = false;
    bool isStatic = false;
    bool isExtern = false;
    bool isTypedef = false;
    bool isKernel = false;
    bool isPacked = false;
    std::vector<const Expr*> alignments;
};

struct Declaration {
    Specifiers specifiers;
    std::vector<Declarator> declarators;
};

struct TemplateParameter {
    std::string_view name;
    Span span;
    const TypeSpec* valueType = nullptr; ///< Absent for a type parameter.
    TemplateArgument fallback;
};

/// A function whose body is still tokens, since most bodies in a file are host code that is never needed.
struct Function {
    std::string_view name; ///< For an operator, its symbol; for a conversion, "operator".
    std::vector<std::string_view> qualifiers;
    Span span;
    const TypeSpec* result = nullptr; ///< Absent for a constructor.
    std::vector<TemplateParameter> templateParameters;
    std::vector<Declarator> parameters;
    bool isKernel = false;
    bool isDevice = false;
    bool isStatic = false;
    std::span<const Token> tokens; ///< From the member initialisers to the closing brace; empty for a prototype.
};

struct Stmt {
    enum class Kind : std::uint8_t {
        Empty,
        Expression,
        Declaration,
        Block,
        If,
        Loop, ///< for and while
        DoLoop,
        ForEach, ///< for (start : expr)
        Switch,
        Case, ///< Without `expr`, the default.
        Break,
        Continue,
        Return,
        Function,
        Namespace,
        UsingNamespace, ///< `expr` names it. With a `name`, it is an alias.
        Using,          ///< `expr` names what is brought in.
        StaticAssert,
        Unreadable, ///< Text outside any function that did not parse. It matters only if it is needed.
    };

    Kind kind = Kind::Empty;
    bool isConstexpr = false;
    Span span; ///< For a statement with a body: up to that body.
    std::string_view name;
    const Expr* expr = nullptr;
    const Expr* step = nullptr;
    const Stmt* start = nullptr;
    const Stmt* body = nullptr;
    const Stmt* otherwise = nullptr;
    const Declaration* declaration = nullptr;
    const Function* function = nullptr;
    const struct Unreadable* unreadable = nullptr;
    std::vector<const Stmt*> children;
};

inline const Stmt kEmptyStatement;

struct Unreadable {
    Diagnostic error;
    std::vector<std::string_view> names; ///< Those that it may declare.
    bool isFunction = false;
    bool isForDevice = false; ///< It holds a kernel or declares shared memory, so no result can do without it.
};

/// The statements of a function, or those outside any.
struct Body {
    struct MemberInitializer {
        std::string_view name;
        const Expr* value = nullptr;
    };

    std::vector<const Stmt*> statements;
    std::vector<MemberInitializer> initializers;
    NameSet changedNames; ///< Those that it assigns to by name.
};

} // namespace warplens::sketch
