#include "core/base/Span.h"

#include <algorithm>

namespace warplens {

Span spanAt(std::string_view text, std::size_t begin, std::size_t end)
{
    const std::string_view before = text.substr(0, begin);
    return {.begin = static_cast<std::uint32_t>(begin),
            .end = static_cast<std::uint32_t>(end),
            .line = 1 + static_cast<int>(std::ranges::count(before, '\n')),
            .column = 1 + characterCount(before.substr(before.rfind('\n') + 1))};
}

std::string_view lineAround(std::string_view text, std::size_t offset)
{
    const std::string_view rest = text.substr(text.substr(0, offset).rfind('\n') + 1);
    return rest.substr(0, rest.find_first_of("\r\n"));
}

int characterCount(std::string_view text)
{
    const auto startsCharacter = [](char byte) { return (byte & 0xC0) != 0x80; };
    return static_cast<int>(std::ranges::count_if(text, startsCharacter));
}

} // namespace warplens
