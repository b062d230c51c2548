#include "core/sketch/lowering/DataFile.h"

#include "core/base/Limits.h"
#include "core/base/Wording.h"
#include "core/program/Conversion.h"
#include "core/source/Lexer.h"
#include "core/source/Numbers.h"

#include <fmt/format.h>

#include <cstring>
#include <fstream>

namespace warplens::sketch {
namespace {

std::string contentsOf(const std::filesystem::path& path, Span span)
{
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error)
        refuse(span, fmt::format("cannot read {}: {}", path.string(), error.message()));
    if (size > kMaxFileBytes)
        refuse(span, fmt::format("{} is larger than {}, which is the limit", path.string(), byteSize(kMaxFileBytes)));
    std::string text(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(text.data(), static_cast<std::streamsize>(size)))
        refuse(span, fmt::format("cannot read {}", path.string()));
    if (text.contains('\0'))
        refuse(span, fmt::format("{} is not UTF-8 text; save it as CSV in UTF-8", path.string()));
    return text;
}

std::string_view unquoted(std::string_view cell)
{
    cell = trimmed(cell);
    return cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"') ? trimmed(cell.substr(1, cell.size() - 2))
                                                                            : cell;
}

/// Commas separate only where semicolons and tabs do not, since they are then decimal commas or thousands.
std::vector<std::string_view> cellsOf(std::string_view line)
{
    const std::size_t strongest = line.find_first_of(";\t");
    const char separator = strongest != std::string_view::npos ? line[strongest] : line.contains(',') ? ',' : ' ';
    std::vector<std::string_view> cells;
    bool isQuoted = false;
    for (std::size_t begin = 0, at = 0; at <= line.size(); ++at) {
        if (at < line.size() && (line[at] != separator || isQuoted)) {
            isQuoted ^= line[at] == '"';
            continue;
        }
        if (const std::string_view cell = unquoted(line.substr(begin, at - begin)); !cell.empty() || separator != ' ')
            cells.push_back(cell);
        begin = at + 1;
    }
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    return cells;
}

/// Absent unless the cell is a number that the type holds.
std::optional<std::uint64_t> bitsOf(std::string_view cell, Type type)
{
    const auto whole = parseWholeNumber(cell);
    const auto real = whole ? static_cast<double>(*whole) : parseRealNumber(cell);
    if (!real)
        return {};
    return visitType(type, [&]<typename T>(T) -> std::optional<std::uint64_t> {
        const T value = whole ? converted<T>(*whole, {}) : converted<T>(*real, {});
        if (std::is_integral_v<T> && converted<double>(value, {}) != *real)
            return {};
        return toBits(value);
    });
}

std::string complaintAbout(std::string_view cell)
{
    constexpr std::size_t kLongest = 40;
    if (cell.empty())
        return "a value is missing";
    const bool isQuotable = cell.size() <= kLongest &&
                            std::ranges::none_of(cell, [](char byte) { return static_cast<signed char>(byte) < ' '; });
    const std::string value = isQuotable ? fmt::format("'{}'", cell) : "a value";
    return parseRealNumber(cell)
               ? value + " does not fit the array's type"
               : value + " is not a number; write numbers such as 1234.5, and nothing else below the header";
}

/// Tells a column of numbers such as 1,5 or 1,024 from rows of whole numbers, as far as that can be done.
class CommaDoubt {
public:
    explicit CommaDoubt(Type type) : m_isLikely(isFloat(type)) {}

    void addRow(std::string_view line, int number)
    {
        const std::size_t comma = line.find(',');
        m_isLikely = m_isLikely || m_lastRowLacksComma;
        m_lastRowLacksComma = comma == std::string_view::npos;
        m_isPossible = m_isPossible && comma == line.rfind(',') &&
                       line.find_first_not_of("+-0123456789,") == std::string_view::npos;
        if (!m_lastRowLacksComma && m_firstLine == 0)
            m_firstLine = number;
    }

    /// The first line whose comma is in doubt, or 0.
    int line() const { return m_isPossible && m_isLikely ? m_firstLine : 0; }

private:
    bool m_isLikely;
    bool m_isPossible = true;
    bool m_lastRowLacksComma = false;
    int m_firstLine = 0;
};

} // namespace

DescribedData readDataFile(const std::filesystem::path& path, Type type, bool checksCount, Span span)
{
    const std::string text = contentsOf(path, span);
    auto bytes = std::make_shared<std::vector<std::uint8_t>>();
    std::string_view rest = std::string_view(text).substr(byteOrderMarkSize(text));
    CommaDoubt doubt(type);
    for (int number = 1; !rest.empty(); ++number) {
        const std::string_view line = takeLine(rest);
        const std::vector<std::string_view> cells = cellsOf(trimmed(line));
        const auto startsAsNumber = [](std::string_view cell) { return cell.find_first_of("0123456789+-.") == 0; };
        const bool isTitle =
            !cells.empty() && !startsAsNumber(cells[0]) && line.find_first_of(",;\t") == std::string_view::npos;
        const bool isHeader = bytes->empty() && (isTitle || std::ranges::none_of(cells, startsAsNumber));
        if (isHeader || cells.empty() || trimmed(line).starts_with('#'))
            continue;
        doubt.addRow(trimmed(line), number);
        for (const std::string_view cell : cells) {
            const auto bits = bitsOf(cell, type);
            if (!bits)
                refuse(span, fmt::format("{}, line {}: {}", path.filename().string(), number, complaintAbout(cell)));
            bytes->resize(bytes->size() + sizeOf(type));
            std::memcpy(bytes->data() + bytes->size() - sizeOf(type), &*bits, sizeOf(type));
        }
    }
    if (!checksCount && doubt.line() != 0)
        refuse(span, fmt::format("{}, line {}: this comma may stand in one number or between two; write numbers such "
                                 "as 1234.5, or give the data's length",
                                 path.filename().string(), doubt.line()));
    const std::int64_t count = std::ssize(*bytes) / sizeOf(type);
    if (count == 0)
        refuse(span, fmt::format("{} holds no numbers", path.filename().string()));
    return {{type, std::move(bytes)}, count};
}

} // namespace warplens::sketch
