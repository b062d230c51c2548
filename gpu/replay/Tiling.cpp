#include "gpu/replay/Tiling.h"

#include "core/base/Division.h"

#include <algorithm>
#include <set>

namespace warplens::measuring {
namespace {

bool differModulo(const std::set<int>& lines, int period)
{
    std::set<int> remainders;
    return std::ranges::all_of(lines, [&](int line) { return remainders.insert(line % period).second; });
}

} // namespace

Tiling tilingOf(const Pattern& pattern)
{
    std::set<int> lines;
    std::int64_t start = pattern.end();
    for (const std::int32_t offset : pattern.offsets) {
        if (offset == Pattern::kIdle)
            continue;
        lines.insert(offset / kLineBytes);
        start = std::min<std::int64_t>(start, offset);
    }
    const int count = static_cast<int>(lines.size());
    if (*lines.rbegin() - *lines.begin() + 1 == count) {
        const int length = static_cast<int>(dividedUp(pattern.end() - start, kLineBytes));
        return {length * kLineBytes, length};
    }
    int period = count;
    while (!differModulo(lines, period))
        ++period;
    return {period * kLineBytes, count};
}

} // namespace warplens::measuring
