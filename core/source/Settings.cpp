#include "core/source/Settings.h"

#include "core/base/Wording.h"
#include "core/source/Lexer.h"
#include "core/source/Numbers.h"
#include "core/source/SettingLine.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace warplens {
namespace {

/// The pieces of `text` between any of the separators.
std::vector<std::string> piecesOf(std::string_view text, std::initializer_list<std::string_view> separators)
{
    std::vector<std::string> pieces(1);
    while (!text.empty()) {
        const auto* separator = std::ranges::find_if(separators, [&](auto each) { return text.starts_with(each); });
        if (separator == separators.end())
            pieces.back() += text[0];
        else if (!pieces.back().empty())
            pieces.emplace_back();
        text.remove_prefix(separator == separators.end() ? 1 : separator->size());
    }
    if (pieces.back().empty())
        pieces.pop_back();
    return pieces;
}

std::string_view unquoted(std::string_view text)
{
    for (const std::string_view quote : {"\"", "'", "“", "”"}) {
        if (text.starts_with(quote))
            text.remove_prefix(quote.size());
        if (text.ends_with(quote))
            text.remove_suffix(quote.size());
    }
    return trimmed(text);
}

Given<std::string> readText(const SettingLine& line)
{
    return {std::string(unquoted(line.value)), line.spanOf(line.value)};
}

Given<Dim3> readShape(const SettingLine& line)
{
    const auto shape = parseShape(line.value);
    if (!shape)
        refuse(line.spanOf(line.value), shape.error().message);
    return {*shape, line.spanOf(line.value)};
}

Given<std::int64_t> readByteCount(const SettingLine& line)
{
    std::string text = lowerCase(line.value);
    std::int64_t unit = 1;
    for (const std::string_view ending : {"kib", "kb", "k", "bytes", "b"}) {
        if (text.ends_with(ending) && !text.starts_with("0x")) {
            unit = ending[0] == 'k' ? 1024 : 1;
            text.resize(text.size() - ending.size());
            break;
        }
    }
    const auto count = parseWholeNumber(trimmed(text));
    if (!count || *count < 0 || *count > INT32_MAX)
        refuse(line.spanOf(line.value), "write the dynamic shared memory as a number of bytes, such as 4096 or 48 KiB");
    return {*count * unit, line.spanOf(line.value)};
}

Given<std::int64_t> readRegisters(const SettingLine& line)
{
    const auto count = parseWholeNumber(line.value);
    if (!count || *count < 1 || *count > 255)
        refuse(line.spanOf(line.value), "write the registers of one thread as a number from 1 to 255");
    return {*count, line.spanOf(line.value)};
}

Given<Mode> readMode(const SettingLine& line)
{
    const std::string word = lowerCase(unquoted(line.value));
    if (word != "written" && word != "compiled")
        refuse(line.spanOf(line.value), fmt::format("the mode is 'written' or 'compiled', not '{}'", line.value));
    return {word == "written" ? Mode::Written : Mode::Compiled, line.spanOf(line.value)};
}

Parameter::Range readRange(std::string_view text, Span span)
{
    const auto ends = piecesOf(lowerCase(text), {"...", "..", "…", "–", "to", ",", ":", "[", "]", " ", "\t", "\u00A0"});
    const auto low = ends.size() == 2 ? parseWholeNumber(ends[0]) : std::nullopt;
    const auto high = ends.size() == 2 ? parseWholeNumber(ends[1]) : std::nullopt;
    if (!low || !high || *low > *high)
        refuse(span, "write the range as two whole numbers with the lower first, such as 'in 0..16'");
    return {*low, *high};
}

Parameter parameterOf(std::string_view name, const Definition& definition, Span rangeSpan)
{
    Parameter parameter{.name = std::string(name),
                        .value = std::string(definition.value),
                        .integer = parseWholeNumber(definition.value)};
    if (!definition.range.empty())
        parameter.range = readRange(definition.range, rangeSpan);
    return parameter;
}

class SettingsReader {
public:
    void read(const SettingLine& line);
    Settings finish(const Overrides& overrides);

private:
    template <typename T>
    void keep(std::optional<Given<T>>& setting, Given<T> given, const SettingLine& line);
    void claimName(std::string_view name, const SettingLine& line);
    void readParameter(const SettingLine& line);
    void readData(const SettingLine& line);
    void overrideValue(const std::string& name, const std::string& value);

    Settings m_settings;
    std::map<std::string_view, int> m_lineOfName;
};

void SettingsReader::read(const SettingLine& line)
{
    const std::vector<std::string>& keywords = settingKeywords();
    const std::string& keyword = line.keyword;
    if (!std::ranges::contains(keywords, keyword)) {
        const std::string closest = closestWord(keyword, keywords);
        refuse(line.spanOf(line.keywordText),
               fmt::format("there is no setting '{}'; {}", line.keywordText,
                           closest.empty() ? "the settings are " + listed(keywords)
                                           : fmt::format("did you mean '{}'?", closest)));
    }
    if (line.value.empty())
        refuse(line.spanOf(line.keywordText), fmt::format("'{}' needs a value after it", keyword));

    if (keyword == "gpu")
        keep(m_settings.gpu, readText(line), line);
    else if (keyword == "block")
        keep(m_settings.block, readShape(line), line);
    else if (keyword == "grid")
        keep(m_settings.grid, readShape(line), line);
    else if (keyword == "shared")
        keep(m_settings.sharedBytes, readByteCount(line), line);
    else if (keyword == "registers")
        keep(m_settings.registers, readRegisters(line), line);
    else if (keyword == "kernel")
        keep(m_settings.kernel, readText(line), line);
    else if (keyword == "mode")
        keep(m_settings.mode, readMode(line), line);
    else if (keyword == "include")
        m_settings.includeFolders.push_back(readText(line));
    else if (keyword == "define")
        m_settings.defines.push_back({std::string(line.value), line.spanOf(line.value)});
    else if (keyword == "set")
        readParameter(line);
    else
        readData(line);
}

template <typename T>
void SettingsReader::keep(std::optional<Given<T>>& setting, Given<T> given, const SettingLine& line)
{
    if (!setting)
        setting = std::move(given);
    else if (setting->value != given.value)
        refuse(given.span, fmt::format("'{}' is already set on line {}; keep one", line.keyword, setting->span.line));
}

void SettingsReader::claimName(std::string_view name, const SettingLine& line)
{
    if (const auto [first, isNew] = m_lineOfName.emplace(name, line.span.line); !isNew)
        refuse(line.spanOf(name), fmt::format("'{}' is already given on line {}; keep one", name, first->second));
}

void SettingsReader::readParameter(const SettingLine& line)
{
    const Definition definition = splitDefinition(line.value);
    if (definition.name.empty() || definition.value.empty())
        refuse(line.spanOf(line.value), "write a name and its value, such as 'set PAD = 1' or 'set PAD = 1 in 0..16'");
    if (!definition.count.empty())
        refuse(line.spanOf(line.keywordText), "'set' gives one value; write 'data' to fill an array");
    Parameter parameter = parameterOf(definition.name, definition, line.spanOf(definition.range));
    parameter.span = line.spanOf(definition.name);
    parameter.valueSpan = line.spanOf(definition.value);
    claimName(definition.name, line);
    m_settings.parameters.push_back(std::move(parameter));
}

void SettingsReader::readData(const SettingLine& line)
{
    const Definition definition = splitDefinition(line.value);
    if (definition.name.empty() || definition.value.empty() || !definition.range.empty())
        refuse(line.spanOf(line.value),
               "write an array, its length and what it holds, such as 'data bins[256] = i % 16'");
    claimName(definition.name, line);
    m_settings.data.push_back({.name = std::string(definition.name),
                               .count = std::string(definition.count),
                               .definition = std::string(definition.value),
                               .span = line.spanOf(definition.name),
                               .countSpan = line.spanOf(definition.count),
                               .definitionSpan = line.spanOf(definition.value)});
}

void SettingsReader::overrideValue(const std::string& name, const std::string& value)
{
    const std::string text = fmt::format("{} = {}", name, value);
    const Definition definition = splitDefinition(text);
    if (definition.name != trimmed(name) || definition.name.empty() || definition.value.empty())
        refuse({}, fmt::format("cannot set '{}' to '{}'; write a name and a value, such as PAD=1", name, value));
    Parameter given = parameterOf(definition.name, definition, {});
    const auto existing = std::ranges::find(m_settings.parameters, given.name, &Parameter::name);
    if (existing == m_settings.parameters.end()) {
        m_settings.parameters.push_back(std::move(given));
        return;
    }
    given.span = existing->span;
    given.range = given.range ? given.range : existing->range;
    *existing = std::move(given);
}

Settings SettingsReader::finish(const Overrides& overrides)
{
    const auto apply = [](auto& setting, const auto& value) {
        if (value)
            setting = {*value, {}};
    };
    apply(m_settings.gpu, overrides.gpu);
    apply(m_settings.block, overrides.block);
    apply(m_settings.grid, overrides.grid);
    apply(m_settings.kernel, overrides.kernel);
    apply(m_settings.mode, overrides.mode);
    for (const auto& [name, value] : overrides.values)
        overrideValue(name, value);
    return std::move(m_settings);
}

} // namespace

const Parameter* Settings::parameterNamed(std::string_view name) const
{
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    return found == parameters.end() ? nullptr : &*found;
}

Expected<Settings> readSettings(const Source& source)
{
    return catchRefusal([&] {
        SettingsReader reader;
        for (const SettingLine& line : findSettingLines(source.text))
            reader.read(line);
        return reader.finish(source.overrides);
    });
}

Expected<Dim3> parseShape(std::string_view text)
{
    const auto sizes = piecesOf(
        lowerCase(text), {"dim3", "by", " ", "\t", "\u00A0", ",", ";", "x", "×", "*", "(", ")", "{", "}", "[", "]"});
    const auto isSize = [](const std::string& size) {
        // A leading 0 is a size of 0, or a piece of 1,024.
        return !size.starts_with('0') && parseWholeNumber(size).value_or(0) > 0;
    };
    if (sizes.empty() || sizes.size() > 3 || !std::ranges::all_of(sizes, isSize))
        return failure(
            {},
            fmt::format("'{}' is not a shape; write one to three whole numbers above 0, such as 256 or 32 8", text));
    Dim3 shape;
    double count = 1;
    for (int axis = 0; axis < std::ssize(sizes); ++axis) {
        shape[axis] = *parseWholeNumber(sizes[axis]);
        count *= static_cast<double>(shape[axis]);
    }
    if (count >= static_cast<double>(INT64_MAX))
        return failure({}, fmt::format("'{}' is larger than any GPU allows", text));
    return shape;
}

} // namespace warplens
