#pragma once

#include <algorithm>
#include <vector>

namespace warplens {

/// Sorts the items and drops the repeats.
template <typename T>
void sortUniquely(std::vector<T>& items)
{
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

} // namespace warplens
