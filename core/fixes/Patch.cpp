#include "core/fixes/Patch.h"

#include "core/source/Lexer.h"

#include <algorithm>

namespace warplens::fixes {
namespace {

std::size_t lineStart(std::string_view text, std::size_t offset)
{
    const std::size_t ending = text.substr(0, offset).find_last_of("\r\n");
    return ending == std::string_view::npos ? byteOrderMarkSize(text) : ending + 1;
}

/// The comment directly above a statement belongs to it; settings do not.
std::size_t commentStart(std::string_view text, std::size_t line)
{
    while (line > byteOrderMarkSize(text)) {
        const std::size_t above = lineStart(text, line - (text.substr(0, line).ends_with("\r\n") ? 2 : 1));
        const std::string_view words = trimmed(text.substr(above, line - above));
        if (!words.starts_with("//") || words.starts_with("//@"))
            break;
        line = above;
    }
    return line;
}

} // namespace

void Patch::wrap(const Code& code, TokenRange range, std::string prefix, std::string suffix, int layer)
{
    Wrap wrap{code[range.begin].span.begin, code[range.end - 1].span.end, layer, std::move(prefix), std::move(suffix)};
    if (m_knownWraps.insert(wrap).second)
        m_wraps.push_back(std::move(wrap));
}

void Patch::replace(const Code& code, TokenRange range, std::string replacement)
{
    add({code[range.begin].span.begin, code[range.end - 1].span.end, std::move(replacement)});
}

void Patch::add(TextEdit edit)
{
    if (m_knownEdits.emplace(edit.begin, edit.end, edit.replacement).second)
        m_edits.push_back(std::move(edit));
}

void Patch::add(const Patch& other)
{
    m_wraps.append_range(other.m_wraps);
    for (const TextEdit& edit : other.m_edits)
        add(edit);
}

void Patch::insertLines(const Code& code, int token, std::string_view lines)
{
    const std::string_view text = code.text();
    const std::size_t at = code[token].span.begin;
    const std::string_view before = text.substr(lineStart(text, at), at - lineStart(text, at));
    const bool startsLine = trimmed(before).empty();
    std::string inserted;
    while (!lines.empty())
        inserted.append(startsLine ? before : "").append(takeLine(lines)).append(lineEndingOf(text));
    const std::size_t place = startsLine ? commentStart(text, lineStart(text, at)) : at;
    add({place, place, inserted});
}

std::optional<std::vector<TextEdit>> Patch::edits() const
{
    std::vector<Wrap> outerFirst = m_wraps;
    std::ranges::stable_sort(outerFirst, std::greater(),
                             [](const Wrap& wrap) { return std::pair(wrap.end - wrap.begin, wrap.layer); });
    // Insertions at one place keep their order: what closes there, then new lines, then what opens there.
    std::vector<TextEdit> edits;
    for (auto wrap = outerFirst.rbegin(); wrap != outerFirst.rend(); ++wrap)
        edits.push_back({wrap->end, wrap->end, wrap->suffix});
    edits.append_range(m_edits);
    for (const Wrap& wrap : outerFirst)
        edits.push_back({wrap.begin, wrap.begin, wrap.prefix});
    std::erase_if(edits, [](const TextEdit& edit) { return edit.begin == edit.end && edit.replacement.empty(); });
    std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) { return std::pair(edit.begin, edit.end); });
    const auto overlap = [](const TextEdit& first, const TextEdit& second) { return first.end > second.begin; };
    return std::ranges::adjacent_find(edits, overlap) == edits.end() ? std::optional(edits) : std::nullopt;
}

} // namespace warplens::fixes
