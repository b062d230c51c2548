#include "core/source/Lookalikes.h"

#include "core/source/Letters.h"

#include <algorithm>
#include <array>

namespace warplens {
namespace {

struct Lookalike {
    std::string_view spelling;
    char meaning;
};

constexpr auto kLookalikes = std::to_array<Lookalike>(
    {{"\u00A0", ' '}, {"\u2002", ' '}, {"\u2003", ' '}, {"\u2009", ' '}, {"\u200B", ' '}, {"\u202F", ' '},
     {"\u3000", ' '}, {"\uFEFF", ' '}, {"“", '"'},      {"”", '"'},      {"‘", '\''},     {"’", '\''},
     {"–", '-'},      {"−", '-'},      {"×", '*'},      {"∗", '*'},      {"；", ';'},     {"，", ','},
     {"（", '('},     {"）", ')'},     {"&lt;", '<'},   {"&gt;", '>'},   {"&amp;", '&'},  {"&quot;", '"'},
     {"&nbsp;", ' '}, {"&#39;", '\''}, {"&#91;", '['},  {"&#93;", ']'},  {"&#40;", '('},  {"&#41;", ')'},
     {"&#123;", '{'}, {"&#125;", '}'}, {"&#60;", '<'},  {"&#62;", '>'},  {"&#38;", '&'},  {"&#58;", ':'}});

/// `mask&lt;` is a statement with a variable called lt if nothing follows it.
bool endsStatement(std::string_view rest)
{
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(" \t")));
    return rest.empty() || isLineEnd(rest[0]) || rest[0] == '}' || rest.starts_with("//");
}

} // namespace

Letter firstLetterOf(std::string_view rest)
{
    for (const auto& [spelling, meaning] : kLookalikes) {
        const bool couldBeCode = rest[0] == '&' && spelling.size() == 4;
        if (rest[0] == spelling[0] && rest.starts_with(spelling) &&
            !(couldBeCode && endsStatement(rest.substr(spelling.size()))))
            return {meaning, spelling.size()};
    }
    return {rest[0], 1};
}

} // namespace warplens
