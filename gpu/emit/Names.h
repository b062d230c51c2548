#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace warplens::matching {

/// Hands out identifiers that are as close to the user's names as C++ and the generated code allow.
class Names {
public:
    Names();

    /// `wish`, with a number added if it is taken. An empty wish gives "v1", "v2" and so on.
    std::string claim(std::string_view wish);
    /// For a name that has gone out of scope.
    void release(const std::string& name) { m_taken.erase(name); }

private:
    std::set<std::string, std::less<>> m_taken;
    std::map<std::string, int> m_lastNumber;
};

/// The user's text as the rest of a `//` comment: one line of limited length, which cannot run on into the next.
std::string commentText(std::string_view text);

} // namespace warplens::matching
