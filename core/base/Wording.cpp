#include "core/base/Wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace warplens {
namespace {

std::size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::ranges::iota(row, 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string grouped(std::int64_t number)
{
    std::string digits = std::to_string(number);
    for (auto at = std::ssize(digits) - 3; at > (number < 0 ? 1 : 0); at -= 3)
        digits.insert(at, 1, ',');
    return digits;
}

std::string counted(std::int64_t number, std::string_view noun, std::string_view plural)
{
    if (number != 1 && !plural.empty())
        return fmt::format("{} {}", grouped(number), plural);
    return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string byteSize(std::int64_t bytes)
{
    constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB"};
    auto size = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; size >= 1024 && unit + 1 < kUnits.size(); ++unit)
        size /= 1024;
    const bool isWhole = bytes % (std::int64_t{1} << (10 * unit)) == 0;
    return fmt::format("{:.{}f} {}", size, isWhole ? 0 : 1, kUnits[unit]);
}

std::string laneList(LaneMask lanes)
{
    std::vector<int> numbers;
    forEachLane(lanes, [&](int lane) { numbers.push_back(lane); });
    if (numbers.size() <= 1)
        return numbers.empty() ? "no lanes" : fmt::format("lane {}", numbers[0]);
    const int step = numbers[1] - numbers[0];
    const bool isRegular =
        std::ranges::adjacent_find(numbers, [step](int a, int b) { return b - a != step; }) == numbers.end();
    if (isRegular && step == 1 && numbers.size() > 2)
        return fmt::format("lanes {}–{}", numbers.front(), numbers.back());
    if (isRegular && numbers.size() > 4)
        return fmt::format("lanes {}, {}, {} … {}", numbers[0], numbers[1], numbers[2], numbers.back());

    constexpr int kMostRuns = 3;
    const LaneMask runStarts = lanes & ~(lanes << 1);
    if (laneCount(runStarts) <= kMostRuns && numbers.size() > 4) {
        std::vector<std::string> runs;
        forEachLane(runStarts, [&](int first) {
            const int last = first + std::countr_one(lanes >> first) - 1;
            runs.push_back(first == last ? std::to_string(first) : fmt::format("{}–{}", first, last));
        });
        return "lanes " + listed(runs);
    }

    constexpr std::size_t kMostNamed = 6;
    const std::size_t named = numbers.size() > kMostNamed ? kMostNamed - 2 : numbers.size();
    std::vector<std::string> items;
    items.reserve(kMostNamed);
    for (std::size_t i = 0; i < named; ++i)
        items.push_back(std::to_string(numbers[i]));
    if (named < numbers.size())
        items.push_back(fmt::format("{} more", numbers.size() - named));
    return "lanes " + listed(items);
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction)
{
    if (items.size() <= 1)
        return items.empty() ? "" : items.front();
    return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), conjunction, items.back());
}

std::string shapeText(Dim3 shape)
{
    const std::array sizes{shape.x, shape.y, shape.z};
    return fmt::format("{}", fmt::join(sizes.begin(), sizes.begin() + shape.rank(), " × "));
}

std::string shapeSetting(Dim3 shape)
{
    const std::array sizes{shape.x, shape.y, shape.z};
    return fmt::format("{}", fmt::join(sizes.begin(), sizes.begin() + shape.rank(), " "));
}

std::string indexText(Dim3 index, Dim3 shape)
{
    if (shape.rank() == 1)
        return std::to_string(index.x);
    const std::array coordinates{index.x, index.y, index.z};
    return fmt::format("({})", fmt::join(coordinates.begin(), coordinates.begin() + shape.rank(), ", "));
}

std::string closestWord(std::string_view word, const std::vector<std::string>& candidates)
{
    const std::string lowered = lowerCase(word);
    std::string best;
    std::size_t bestDistance = word.size() <= 3 ? 2 : 3;
    for (const std::string& candidate : candidates) {
        if (word.size() > candidate.size() + 2)
            continue;
        const std::string other = lowerCase(candidate);
        // Swapped letters count as one slip.
        const std::size_t distance = editDistance(lowered, other);
        if (const std::size_t slips = distance == 2 && std::ranges::is_permutation(lowered, other) ? 1 : distance;
            slips < bestDistance) {
            best = candidate;
            bestDistance = slips;
        }
    }
    return best;
}

std::string lowerCase(std::string_view text)
{
    std::string result(text);
    for (char& letter : result)
        if (letter >= 'A' && letter <= 'Z')
            letter += 'a' - 'A';
    return result;
}

} // namespace warplens
