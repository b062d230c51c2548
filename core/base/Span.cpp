#include "core/base/Span.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr std::string_view kLineEnds = "\r\n";

std::size_t lineStart(std::string_view text, std::size_t offset)
{
    return text.substr(0, offset).find_last_of(kLineEnds) + 1;
}

} // namespace

Span spanAt(std::string_view text, std::size_t begin, std::size_t end)
{
    const std::string_view before = text.substr(0, begin);
    int line = 1;
    for (std::size_t at = 0; at < before.size(); ++at)
        line += text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with(kLineEnds)) ? 1 : 0;
    return {.begin = static_cast<std::uint32_t>(begin),
            .end = static_cast<std::uint32_t>(end),
            .line = line,
            .column = 1 + characterCount(before.substr(lineStart(text, begin)))};
}

std::string_view lineAround(std::string_view text, std::size_t offset)
{
    const std::string_view rest = text.substr(lineStart(text, offset));
    return rest.substr(0, rest.find_first_of(kLineEnds));
}

int characterCount(std::string_view text)
{
    const auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
    return static_cast<int>(std::ranges::count_if(text, startsCharacter));
}

} // namespace warplens
