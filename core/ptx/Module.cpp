#include "core/ptx/Module.h"

#include "core/source/Letters.h"
#include "core/source/Numbers.h"

namespace warplens::ptx {

FamilyMember asFamilyMember(std::string_view name)
{
    std::size_t digits = name.size();
    while (digits > 0 && isDigit(name[digits - 1]))
        --digits;
    return {name.substr(0, digits), digits < name.size() ? parseWholeNumber(name.substr(digits)) : std::nullopt};
}

int Module::find(std::string_view name, int scope) const
{
    const FamilyMember member = asFamilyMember(name);
    for (; scope != kNone; scope = scopes[scope].parent) {
        const auto& names = scopes[scope].names;
        if (const auto family = member.number ? names.find(member.family) : names.end();
            family != names.end() && *member.number < declarations[family->second].familySize)
            return family->second;
        if (const auto found = names.find(name); found != names.end())
            return found->second;
    }
    return kNone;
}

} // namespace warplens::ptx
