#include "core/report/Terminal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace warplens {
namespace {

constexpr int kPageWidth = 100;

/// The byte at which a character starts, or the text's size.
std::size_t offsetOfCharacter(std::string_view text, int character)
{
    std::size_t offset = 0;
    while (offset < text.size() && (characterCount(text.substr(offset, 1)) == 0 || character-- > 0))
        ++offset;
    return offset;
}

} // namespace

Ink inkFor(float severity)
{
    return severity <= 1 ? Ink::Good : severity < 4 ? Ink::Warning : Ink::Bad;
}

std::string shortened(std::string_view text, int characters)
{
    if (offsetOfCharacter(text, characters) == text.size())
        return std::string(text);
    return std::string(text.substr(0, offsetOfCharacter(text, characters - 1))) + "…";
}

void Terminal::write(std::string_view text, Ink ink)
{
    constexpr std::array kCodes{"", "\033[2m", "\033[1m", "\033[36m", "\033[33m", "\033[1;31m"};
    const bool isInked = m_usesColour && ink != Ink::Plain;
    m_text += isInked ? kCodes[static_cast<std::size_t>(ink)] : "";
    for (const char byte : text)
        m_text += static_cast<unsigned char>(byte) < ' ' || byte == '\x7F' ? ' ' : byte;
    m_text += isInked ? "\033[0m" : "";
}

void Terminal::addLine(std::string_view text, Ink ink)
{
    write(text, ink);
    m_text.erase(m_text.find_last_not_of(' ') + 1);
    m_text += '\n';
}

void Terminal::heading(std::string_view title)
{
    line();
    line(title, Ink::Bold);
}

void Terminal::addParagraph(std::string_view text, const Cell& label)
{
    const int indent = 2 + (label.text.empty() ? 0 : characterCount(label.text) + 2);
    write("  ");
    write(label.text, label.ink);
    write(label.text.empty() ? "" : "  ");
    while (true) {
        const std::size_t room = offsetOfCharacter(text, kPageWidth - indent);
        const std::size_t space = room == text.size() ? std::string_view::npos : text.rfind(' ', room);
        line(text.substr(0, space));
        if (space == std::string_view::npos)
            return;
        text.remove_prefix(space + 1);
        write(std::string(indent, ' '));
    }
}

void Terminal::table(const std::vector<Row>& rows, std::string_view alignment)
{
    std::vector<int> widths(alignment.size());
    for (const Row& row : rows)
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], characterCount(row[column].text));
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - characterCount(row[column].text), ' ');
            write(alignment[column] == 'r' ? "  " + padding : "  ");
            write(row[column].text, &row == &rows.front() ? Ink::Faint : row[column].ink);
            write(alignment[column] == 'r' ? "" : padding);
        }
        line();
    }
}

void Terminal::diagnostic(std::string_view file, std::string_view text, const Diagnostic& diagnostic)
{
    const Span span = diagnostic.span;
    write(span.isValid() ? fmt::format("{}:{}:{}: ", file, span.line, span.column) : fmt::format("{}: ", file),
          Ink::Bold);
    for (std::string_view rest = diagnostic.message; !rest.empty();) {
        const std::size_t end = std::min(rest.find('\n'), rest.size());
        line(rest.substr(0, end));
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    if (!span.isValid() || span.begin > text.size())
        return;

    // Of a very long line, only the part around the caret is shown.
    const std::string_view whole = lineAround(text, span.begin);
    const int hidden = std::max(span.column - kPageWidth, 0);
    line("  " + shortened(whole.substr(offsetOfCharacter(whole, hidden)), kPageWidth + 20));
    line(std::string(1 + span.column - hidden, ' ') + "^", Ink::Bad);
}

} // namespace warplens
