#include "core/base/Wording.h"
#include "core/hardware/Gpu.h"

#include <algorithm>
#include <array>
#include <map>

namespace warplens {
namespace {

/// Runs of letters and digits, in lower case. A dot between digits joins them.
std::vector<std::string> wordsOf(std::string_view text)
{
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    const std::string lowered = lowerCase(text);
    std::vector<std::string> words(1);
    for (std::size_t at = 0; at < lowered.size(); ++at) {
        const char letter = lowered[at];
        const bool isDecimalPoint = letter == '.' && at > 0 && isDigit(lowered[at - 1]) && isDigit(lowered[at + 1]);
        if (isDigit(letter) || (letter >= 'a' && letter <= 'z') || isDecimalPoint)
            words.back() += letter;
        else if (!words.back().empty())
            words.emplace_back();
    }
    if (words.back().empty())
        words.pop_back();
    return words;
}

std::string joined(std::span<const std::string> words)
{
    std::string key;
    for (const std::string& word : words)
        key += word;
    return key;
}

using Names = std::map<std::string, const Gpu*, std::less<>>;

/// The names that mean a GPU even in the middle of prose.
const Names& distinctNames()
{
    static const Names names = [] {
        Names result;
        for (const Gpu& gpu : allGpus()) {
            const std::string id = joined(wordsOf(gpu.id));
            result.emplace(id, &gpu);
            for (const std::string_view product : gpu.products)
                for (const char* variant : {"", "ti", "super", "xt", "xtx"})
                    result.emplace(joined(wordsOf(product)) + variant, &gpu);
            if (gpu.isAmd())
                continue;
            const std::string version = std::to_string(gpu.capability / 10) + "." + std::to_string(gpu.capability % 10);
            for (const std::string& name : {id + "a", id + "f", "compute" + std::to_string(gpu.capability),
                                            "capability" + version, "cc" + version, "sm" + version})
                result.emplace(name, &gpu);
        }
        return result;
    }();
    return names;
}

const Gpu* lookUp(std::string_view key)
{
    const auto found = distinctNames().find(key);
    return found == distinctNames().end() ? nullptr : found->second;
}

} // namespace

const Gpu* findGpu(std::string_view name)
{
    if (const auto exact = std::ranges::find(allGpus(), name, &Gpu::id); exact != allGpus().end())
        return &*exact;
    const std::string key = joined(wordsOf(name));
    // People leave out the letters of "sm_90" and "RTX 4090".
    for (const char* prefix : {"", "sm", "rtx", "gtx"})
        if (const Gpu* gpu = lookUp(prefix + key))
            return gpu;
    if (const Gpu* gpu = gpuMentionedIn(name))
        return gpu;
    const auto family = std::ranges::find(allGpus(), key, [](const Gpu& gpu) { return lowerCase(gpu.family); });
    return family == allGpus().end() ? nullptr : &*family;
}

const Gpu* gpuMentionedIn(std::string_view prose)
{
    constexpr std::size_t kLongestName = 3;
    const std::vector<std::string> words = wordsOf(prose);
    for (std::size_t first = 0; first < words.size(); ++first) {
        for (std::size_t count = std::min(kLongestName, words.size() - first); count > 0; --count) {
            // "a 100" is no A100.
            if (count > 1 && words[first].size() == 1)
                continue;
            if (const Gpu* gpu = lookUp(joined(std::span(words).subspan(first, count))))
                return gpu;
        }
    }
    return nullptr;
}

} // namespace warplens
