#include "core/analysis/Places.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>

namespace warplens {

Places::Places(const Program& program) : ofSite(program.sites.size())
{
    std::vector<int> byLine(program.sites.size());
    std::ranges::iota(byLine, 0);
    const auto lineOf = [&](int site) { return program.sites[site].span.line; };
    if (!std::ranges::is_sorted(byLine, {}, lineOf))
        std::ranges::stable_sort(byLine, {}, lineOf);

    sites.reserve(byLine.size());
    const auto shareLine = [&](int a, int b) { return lineOf(a) == lineOf(b); };
    for (const auto line : byLine | std::views::chunk_by(shareLine)) {
        std::map<std::tuple<int, Operation, int, int, std::string_view>, int> places;
        for (const int number : line) {
            const Site& site = program.sites[number];
            const auto [entry, isNew] = places.try_emplace(
                {site.span.column, site.operation, site.width, site.buffer, site.notModelled}, sites.size());
            if (isNew)
                sites.emplace_back();
            ofSite[number] = entry->second;
            sites[entry->second].push_back(number);
        }
    }
}

} // namespace warplens
