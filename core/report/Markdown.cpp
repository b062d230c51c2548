#include "core/report/Markdown.h"

#include "core/report/Reports.h"
#include "core/source/Lexer.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens {
namespace {

constexpr int kMostQuotedLines = 60;
constexpr std::size_t kMostQuotedBytes = 6000;

bool isControl(char byte)
{
    return static_cast<unsigned char>(byte) < ' ' || byte == '\x7F';
}

/// With single spaces, and a backslash before each of `special`.
std::string escaped(std::string_view text, std::string_view special)
{
    std::string result;
    for (const char byte : trimmed(text)) {
        if (special.contains(byte))
            result += '\\';
        if (byte != ' ' && !isControl(byte))
            result += byte;
        else if (!result.empty() && result.back() != ' ')
            result += ' ';
    }
    return result;
}

std::string prose(std::string_view text)
{
    return escaped(text, "\\`*_[]<>&|~$#@");
}

/// More backticks than any run in the text, which therefore cannot close them.
std::string fenceFor(std::string_view text, std::size_t shortest)
{
    std::size_t run = 0;
    for (const char byte : text) {
        run = byte == '`' ? run + 1 : 0;
        shortest = std::max(shortest, run + 1);
    }
    return std::string(shortest, '`'); // NOLINT(modernize-return-braced-init-list): braces would list characters.
}

std::string cellText(const Page::Cell& cell)
{
    if (cell.isCode) {
        const std::string fence = fenceFor(cell.text, 1);
        return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", escaped(cell.text, "|"));
    }
    const bool isStrong = (cell.ink == Ink::Bold || cell.ink == Ink::Bad) && !cell.text.empty();
    return fmt::format("{0}{1}{0}", isStrong ? "**" : "", prose(cell.text));
}

} // namespace

void Markdown::heading(std::string_view title)
{
    addBlock("#### " + prose(title));
}

void Markdown::table(const std::vector<Row>& rows, std::string_view alignment)
{
    std::string block;
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < alignment.size(); ++column)
            block += "| " + (column < row.size() ? cellText(row[column]) : "") + " ";
        block += "|\n";
        if (&row != &rows.front())
            continue;
        for (const char side : alignment)
            block += side == 'r' ? "|--:" : "|---";
        block += "|\n";
    }
    addBlock(block.substr(0, block.size() - 1));
}

void Markdown::code(std::string_view text)
{
    std::string lines;
    for (text.remove_prefix(byteOrderMarkSize(text)); !text.empty();)
        lines.append(takeLine(text)) += '\n';
    std::erase_if(lines, [](char byte) { return isControl(byte) && byte != '\n' && byte != '\t'; });
    lines.erase(lines.find_last_not_of('\n') + 1);
    addBlock(fmt::format("{0}cpp\n{1}\n{0}", fenceFor(lines, 3), lines));
}

void Markdown::addLine(std::string_view text, Ink ink)
{
    if (!text.empty())
        addBlock(cellText({std::string(text), ink}));
}

void Markdown::addParagraph(std::string_view text, const Cell& label)
{
    addBlock(label.text.empty() ? prose(text) : fmt::format("- {}: {}", cellText(label), prose(text)));
}

void Markdown::addBlock(const std::string& block)
{
    m_text += (m_text.empty() ? "" : "\n") + block + "\n";
}

std::string parametersText(const Kernel& kernel)
{
    std::string text;
    for (const Parameter& parameter : kernel.settings.parameters)
        text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", parameter.name, parameter.value);
    return text;
}

std::string markdownSummary(const Kernel& kernel, const Analysis& analysis)
{
    Markdown page;
    const std::string& text = kernel.source.text;
    if (text.size() <= kMostQuotedBytes && std::ranges::count(text, '\n') <= kMostQuotedLines)
        page.code(text);
    printAnalysis(page, kernel, analysis);
    const std::string parameters = parametersText(kernel);
    page.line("Predicted by WarpLens" + (parameters.empty() ? "." : " with " + parameters + "."));
    return page.text();
}

} // namespace warplens
