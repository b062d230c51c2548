#include "gpu/compile/PackedText.h"

#include "core/source/Lexer.h"

#include <algorithm>

namespace warplens::compile {
namespace {

/// Columns beyond this are not worth their spaces.
constexpr std::size_t kWidestIndent = 400;

} // namespace

PackedText::PackedText(std::string_view original, std::string_view blanked,
                       const std::multimap<std::size_t, std::string>& insertions)
    : m_original(original)
{
    auto insertion = insertions.begin();
    std::string_view rest = original;
    for (Line line{.number = 1}; !rest.empty(); ++line.number) {
        line.start = original.size() - rest.size();
        const std::size_t length = takeLine(rest).size();
        // The CR of a CRLF stays in the line, since blanking may have put a directive's backslash there.
        line.end = std::max(line.start + length, original.size() - rest.size() - 1);
        std::size_t from = line.start;
        for (; insertion != insertions.end() && insertion->first <= line.end; ++insertion) {
            add(from - line.start, blanked.substr(from, insertion->first - from), line);
            add(0, insertion->second, {line.start, line.end, line.number, true});
            from = insertion->first;
        }
        add(from - line.start, blanked.substr(from, line.end - from), line);
    }
}

void PackedText::add(std::size_t indent, std::string_view code, const Line& line)
{
    code = code.substr(0, code.find_last_not_of(' ') + 1);
    if (code.empty())
        return;
    m_text.append(std::min(indent, kWidestIndent), ' ').append(code) += '\n';
    m_lines.push_back(line);
}

Span PackedText::originalOf(int line, int column) const
{
    if (line < 1 || line > std::ssize(m_lines))
        return {};
    const Line& found = m_lines[line - 1];
    const std::size_t begin =
        std::min(found.start + std::clamp<std::size_t>(std::max(column, 1), 1, kWidestIndent) - 1, found.end);
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(found.end), found.number,
            characterCount(m_original.substr(found.start, begin - found.start)) + 1};
}

} // namespace warplens::compile
