#include "core/lessons/Prose.h"

#include "core/source/Lexer.h"
#include "core/source/Numbers.h"

#include <fmt/format.h>

namespace warplens::lessons {
namespace {

void append(Paragraph& paragraph, std::string_view text, Run::Style style)
{
    if (paragraph.empty() || paragraph.back().style != style)
        paragraph.push_back({{}, style});
    paragraph.back().text += text;
}

/// Removes the text up to a closing mark from `rest`, and returns it.
std::string_view takeUpTo(std::string_view& rest, char closer, const Phrase& line)
{
    const std::size_t end = rest.find(closer, 1);
    if (end == std::string_view::npos)
        line.refuse(fmt::format("a {} on this line has no closing {}", rest.front(), closer));
    return std::exchange(rest, rest.substr(end + 1)).substr(1, end - 1);
}

Claim readClaim(const Phrase& number, const Phrase& meaning)
{
    std::string digits(number.text());
    std::erase(digits, ',');
    const std::optional<double> value = parseRealNumber(digits);
    if (!value)
        number.refuse(fmt::format("`{}` is not a number; write a figure as {{8 | ways}}", number.text()));
    const std::size_t point = digits.find('.');
    const auto parts = meaning.splitAtWord("at");
    return {.number = *value,
            .decimals = point == std::string::npos ? 0 : static_cast<int>(digits.size() - point - 1),
            .figure = readFigure(parts ? parts->first : meaning),
            .sliders = parts ? readSliderValues(parts->second) : std::vector<SliderValue>()};
}

} // namespace

std::string plainText(const Paragraph& paragraph)
{
    std::string text;
    for (const Run& run : paragraph)
        text += run.text;
    return text;
}

std::vector<SliderValue> readSliderValues(const Phrase& phrase)
{
    std::vector<SliderValue> values;
    for (const Phrase& item : phrase.items()) {
        const auto parts = item.splitAt("=");
        const auto value = parts ? parseWholeNumber(parts->second.text()) : std::nullopt;
        if (!value || !isIdentifier(parts->first.text()))
            item.refuse("give sliders whole numbers, as in `PAD = 1, STRIDE = 2`");
        values.push_back({std::string(parts->first.text()), *value});
    }
    return values;
}

void readProse(const Phrase& line, Paragraph& paragraph, std::vector<Claim>& claims)
{
    using enum Run::Style;
    if (!paragraph.empty())
        append(paragraph, " ", Plain);
    Run::Style style = Plain;
    for (std::string_view rest = line.text(); !rest.empty();) {
        if (rest.starts_with('`')) {
            append(paragraph, takeUpTo(rest, '`', line), Code);
        } else if (rest.starts_with('{')) {
            const auto parts = Phrase(takeUpTo(rest, '}', line), line.span()).splitAt("|");
            if (!parts)
                line.refuse("braces hold a figure, as in {8 | ways}; put other braces between backquotes");
            claims.push_back(readClaim(parts->first, parts->second));
            append(paragraph, parts->first.text(), style);
        } else if (rest.starts_with("**")) {
            style = style == Plain ? Strong : Plain;
            rest.remove_prefix(2);
        } else {
            append(paragraph, rest.substr(0, 1), style);
            rest.remove_prefix(1);
        }
    }
    if (style == Strong)
        line.refuse("a ** on this line has no closing **");
}

} // namespace warplens::lessons
