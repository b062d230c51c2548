#include "core/source/Lexer.h"
#include "core/source/SettingLine.h"
#include "core/source/Settings.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens {
namespace {

int rankOf(std::string_view keyword)
{
    return static_cast<int>(std::ranges::find(settingKeywords(), keyword) - settingKeywords().begin());
}

/// Adds a line after the last setting that usually comes before it, or else at the top.
TextEdit addLine(std::string_view text, const std::vector<SettingLine>& lines, std::string_view keyword,
                 std::string_view value)
{
    const std::string_view ending = lineEndingOf(text);
    const auto before = std::find_if(lines.rbegin(), lines.rend(),
                                     [&](const SettingLine& line) { return rankOf(line.keyword) <= rankOf(keyword); });
    if (before != lines.rend())
        return {before->span.end, before->span.end, fmt::format("{}//@ {} {}", ending, keyword, value)};
    const bool firstHasOwnLine = !lines.empty() && lines.front().span.column == 1;
    const std::size_t top = firstHasOwnLine ? lines.front().span.begin : byteOrderMarkSize(text);
    return {top, top, fmt::format("//@ {} {}{}", keyword, value, ending)};
}

TextEdit replace(const SettingLine& line, std::string_view part, std::string_view replacement)
{
    const Span span = line.spanOf(part);
    return {span.begin, span.end, fmt::format("{}{}", part.empty() ? " " : "", replacement)};
}

const SettingLine* findDefinition(const std::vector<SettingLine>& lines, std::string_view keyword,
                                  std::string_view name)
{
    const auto found = std::ranges::find_if(lines, [&](const SettingLine& line) {
        return line.keyword == keyword && splitDefinition(line.value).name == name;
    });
    return found == lines.end() ? nullptr : &*found;
}

} // namespace

TextEdit editSetting(std::string_view text, std::string_view keyword, std::string_view value)
{
    const std::vector<SettingLine> lines = findSettingLines(text);
    const auto found = std::ranges::find(lines, keyword, &SettingLine::keyword);
    return found == lines.end() ? addLine(text, lines, keyword, value) : replace(*found, found->value, value);
}

TextEdit editParameter(std::string_view text, std::string_view name, std::string_view value,
                       std::optional<Parameter::Range> range)
{
    const std::vector<SettingLine> lines = findSettingLines(text);
    const std::string rangeText = range ? fmt::format(" in {}..{}", range->low, range->high) : "";
    const std::string whole = fmt::format("{} = {}{}", name, value, rangeText);
    const SettingLine* line = findDefinition(lines, "set", name);
    if (!line)
        return addLine(text, lines, "set", whole);
    const Definition definition = splitDefinition(line->value);
    return range || definition.value.empty() ? replace(*line, line->value, whole)
                                             : replace(*line, definition.value, value);
}

TextEdit editData(std::string_view text, std::string_view name, std::int64_t count, std::string_view definition)
{
    const std::vector<SettingLine> lines = findSettingLines(text);
    const std::string whole = fmt::format("{}[{}] = {}", name, count, definition);
    const SettingLine* line = findDefinition(lines, "data", name);
    return line ? replace(*line, line->value, whole) : addLine(text, lines, "data", whole);
}

} // namespace warplens
