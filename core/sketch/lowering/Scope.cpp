#include "core/sketch/lowering/Scope.h"

#include "core/base/Limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::sketch {

Scope* Scope::scopeNamed(std::span<const std::string_view> qualifiers)
{
    Scope* scope = this;
    bool isFirst = true;
    for (const std::string_view name : qualifiers) {
        const auto lookUp = [&](auto table) {
            return isFirst ? scope->find(table, name) : scope->findHere(table, name);
        };
        if (name.empty()) {
            while (scope->parent)
                scope = scope->parent;
        } else if (Scope** child = lookUp(&Scope::children)) {
            scope = *child;
        } else if (const CType** type = lookUp(&Scope::types); type && (*type)->members) {
            scope = (*type)->members;
        } else {
            return nullptr;
        }
        isFirst = false;
    }
    return scope;
}

void Scope::use(Scope& other, Span span)
{
    std::vector<Scope*> added = other.used;
    added.insert(added.begin(), &other);
    for (Scope* scope : added) {
        if (!std::ranges::contains(used, scope))
            used.push_back(scope);
    }
    if (std::ssize(used) > kMaxNesting)
        refuse(span, fmt::format("names are taken from more than {} namespaces or structs here, which is the limit",
                                 kMaxNesting));
}

std::span<const std::string_view> qualifiersOf(const Path* path)
{
    return path ? path->qualifiers : std::span<const std::string_view>();
}

} // namespace warplens::sketch
