#include "core/analysis/Places.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace warplens {

Places::Places(const Program& program) : ofSite(program.sites.size())
{
    std::vector<int> byLine(program.sites.size());
    std::ranges::iota(byLine, 0);
    std::ranges::stable_sort(byLine, {}, [&](int site) { return program.sites[site].span.line; });

    std::map<std::tuple<int, int, Operation, int, int, std::string_view>, int> places;
    for (const int number : byLine) {
        const Site& site = program.sites[number];
        const auto [entry, isNew] = places.try_emplace(
            {site.span.line, site.span.column, site.operation, site.width, site.buffer, site.notModelled},
            sites.size());
        if (isNew)
            sites.emplace_back();
        ofSite[number] = entry->second;
        sites[entry->second].push_back(number);
    }
}

} // namespace warplens
