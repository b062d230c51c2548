#pragma once

#include "core/sketch/lowering/Value.h"
#include "core/sketch/syntax/Ast.h"

#include <map>

namespace warplens::sketch {

struct Callable {
    const Function* function = nullptr;
    Scope* scope = nullptr;       ///< Where it was declared.
    const CType* owner = nullptr; ///< The struct that it is a member of.
};

/// An object, a set of overloads, or with neither a member of the object whose function is running.
struct Symbol {
    std::optional<Item> item;
    std::vector<Callable> functions;
};

/// A block, a namespace or a struct.
struct Scope {
    template <typename T>
    using Table = std::map<std::string_view, T>;

    Scope* parent = nullptr;
    const CType* record = nullptr;
    Table<Symbol> symbols;
    Table<const CType*> types;
    Table<Scope*> children;
    std::vector<Scope*> used; ///< Bases, and namespaces named by `using namespace`.

    /// In this scope and those that it uses.
    template <typename T>
    T* findHere(Table<T> Scope::* table, std::string_view name)
    {
        for (std::size_t next = 0; next <= used.size(); ++next) {
            Table<T>& entries = (next == 0 ? this : used[next - 1])->*table;
            if (const auto found = entries.find(name); found != entries.end())
                return &found->second;
        }
        return nullptr;
    }

    /// From this scope outwards, or in the scope that the qualifiers name.
    template <typename T>
    T* find(Table<T> Scope::* table, std::string_view name, std::span<const std::string_view> qualifiers = {})
    {
        if (!qualifiers.empty()) {
            Scope* named = scopeNamed(qualifiers);
            return named ? named->findHere(table, name) : nullptr;
        }
        for (Scope* scope = this; scope; scope = scope->parent) {
            if (T* found = scope->findHere(table, name))
                return found;
        }
        return nullptr;
    }

    Scope* scopeNamed(std::span<const std::string_view> qualifiers);
    void use(Scope& other, Span span);
};

std::span<const std::string_view> qualifiersOf(const Path* path);

} // namespace warplens::sketch
