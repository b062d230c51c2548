#include "core/sketch/Declaring.h"

#include "core/base/Division.h"
#include "core/source/Lexer.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace warplens {
namespace {

TextEdit addAboveCode(std::string_view text, std::string_view declaration)
{
    const Token first = Lexer(text).next();
    const std::size_t lineStart =
        std::max(text.substr(0, first.span.begin).find_last_of("\r\n") + 1, byteOrderMarkSize(text));
    const bool startsLine = trimmed(text.substr(lineStart, first.span.begin - lineStart)).empty();
    const std::size_t at = startsLine ? lineStart : first.span.begin;
    return {at, at, fmt::format("{}{}{}", startsLine ? "" : lineEndingOf(text), declaration, lineEndingOf(text))};
}

} // namespace

TextEdit declareType(std::string_view text, std::string_view name, std::string_view type)
{
    return addAboveCode(text, fmt::format("typedef {} {};", type, name));
}

std::optional<TextEdit> declareArray(std::string_view text, const Buffer& buffer, Space space, std::string_view type,
                                     std::int64_t reachedBytes)
{
    if (!isIdentifier(buffer.name))
        return {};
    std::string rows;
    std::int64_t outerBytes = buffer.elementBytes;
    for (std::size_t dimension = 1; dimension < buffer.shape.size(); ++dimension) {
        const bool isLast = dimension + 1 == buffer.shape.size();
        rows += fmt::format("[{}_pitch{}]", buffer.name, isLast ? "" : std::to_string(dimension));
        outerBytes *= buffer.shape[dimension];
    }
    if (space == Space::Global)
        return addAboveCode(text, rows.empty() ? fmt::format("{}* {};", type, buffer.name)
                                               : fmt::format("{} (*{}){};", type, buffer.name, rows));

    // The room to spare lets the user enlarge the block next.
    const std::int64_t reached = dividedUp(std::max<std::int64_t>(reachedBytes, 1), outerBytes);
    const std::uint64_t length =
        std::bit_ceil<std::uint64_t>(std::max<std::int64_t>(reached, rows.empty() ? 1024 : 16));
    return addAboveCode(text, fmt::format("__{}__ {} {}[{}]{};", nameOf(space), type, buffer.name, length, rows));
}

} // namespace warplens
