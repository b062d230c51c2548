#include "core/ptx/Module.h"

#include "core/source/Numbers.h"

namespace warplens::ptx {

int Module::find(std::string_view name, int scope) const
{
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    for (; scope != kNone; scope = scopes[scope].parent) {
        const auto& names = scopes[scope].names;
        if (const auto family = names.find(name.substr(0, digits)); digits < name.size() && family != names.end()) {
            const auto member = parseWholeNumber(name.substr(digits));
            if (member && *member < declarations[family->second].familySize)
                return family->second;
        }
        if (const auto found = names.find(name); found != names.end())
            return found->second;
    }
    return kNone;
}

} // namespace warplens::ptx
