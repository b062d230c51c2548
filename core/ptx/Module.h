#pragma once

#include "core/base/Diagnostic.h"
#include "core/base/Dim3.h"
#include "core/program/Instruction.h"
#include "core/source/NameTable.h"

#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace warplens::ptx {

/// An operand as it is written.
struct Term {
    enum class Kind : std::uint8_t {
        Name, ///< A register, variable, label or function, plus `bits`.
        Integer,
        Single, ///< `bits` are a float's.
        Double,
        List,    ///< {a, b}, (a, b) or a|b.
        Address, ///< In square brackets: `name`, if any, plus `bits`.
    };

    Kind kind = Kind::Name;
    bool isNegated = false; ///< !p
    std::string_view name;
    std::uint64_t bits = 0;
    std::vector<Term> items;

    bool isList() const { return kind == Kind::List; }
    bool isAddress() const { return kind == Kind::Address; }
};

struct Statement {
    enum class Kind : std::uint8_t { Instruction, Label, NoUnroll };

    Kind kind = Kind::Instruction;
    std::string_view name; ///< The label, or the opcode with all its suffixes: "ld.shared.v4.f32".
    Term guard;            ///< Its name is empty if there is none.
    std::vector<Term> operands;
    int scope = 0;
    int location = kNone; ///< In `Module::locations`.
    Span span;
};

struct Declaration {
    enum class Kind : std::uint8_t { Register, Parameter, Shared, Global, Constant, Local, Label, Targets, Other };

    Kind kind = Kind::Other;
    std::string_view name;
    std::string_view typeName; ///< "f32", "pred"
    int elementBytes = 1;
    int alignment = 1;
    std::optional<std::int64_t> bytes; ///< Absent for an array of no stated size.
    std::int64_t familySize = 0;       ///< %r<8> declares %r0 to %r7.
    bool isArray = false;
    bool isPointer = false;    ///< Marked .ptr.
    std::vector<Term> initial; ///< Its initialiser, flattened, or the labels of .branchtargets.
    Span span;
};

struct Function {
    std::string_view name;
    bool isEntry = false;
    std::vector<int> results; ///< In `Module::declarations`, as are the parameters.
    std::vector<int> parameters;
    std::vector<Statement> body;
    std::optional<Dim3> requiredBlock;
    std::optional<Dim3> largestBlock;
    Span span;
};

/// A place in the source that the PTX was compiled from.
struct Location {
    int file = 0;
    int line = 0;
    int column = 0;
    int inlinedAt = kNone; ///< An earlier location.
};

/// %r12 is the member 12 of the family %r.
struct FamilyMember {
    std::string_view family;
    std::optional<std::int64_t> number; ///< Absent if the name ends in none.
};

FamilyMember asFamilyMember(std::string_view name);

/// Parsed PTX. It points into its text.
struct Module {
    struct Scope {
        int parent = kNone;
        NameTable<int> names;
    };

    std::string_view text;
    std::vector<Function> functions;
    std::map<std::string_view, int> functionNumbers;
    std::vector<Declaration> declarations;
    std::vector<Scope> scopes{1}; ///< The first is the module's own.
    std::vector<Location> locations;
    std::map<int, std::string_view> files;

    /// The declaration that a name refers to from within a scope, or kNone.
    int find(std::string_view name, int scope) const;
};

/// With `onlyEntry`, the bodies of the entries of other names are passed over and left empty. A file may hold hundreds.
/// If it is empty, so are those of all functions.
Expected<Module> parse(std::string_view text, std::optional<std::string_view> onlyEntry = {});

} // namespace warplens::ptx
