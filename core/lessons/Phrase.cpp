#include "core/lessons/Phrase.h"

#include "core/base/Wording.h"
#include "core/source/Lexer.h"

#include <fmt/format.h>

namespace warplens::lessons {
namespace {

constexpr std::string_view kSpaces = " \t";

bool isSpace(char letter)
{
    return kSpaces.find(letter) != std::string_view::npos;
}

} // namespace

Phrase::Phrase(std::string_view text, const Span& line) : m_text(trimmed(text)), m_line(line) {}

std::string Phrase::words() const
{
    std::string words;
    for (const char letter : lowerCase(m_text)) {
        if (!isSpace(letter) || !words.ends_with(' '))
            words += isSpace(letter) ? ' ' : letter;
    }
    return words;
}

std::optional<std::pair<Phrase, Phrase>> Phrase::splitAt(std::string_view separator) const
{
    const std::size_t at = m_text.find(separator);
    return at == std::string_view::npos ? std::nullopt : std::optional(around(at, separator.size()));
}

std::optional<std::pair<Phrase, Phrase>> Phrase::splitAtWord(std::string_view word) const
{
    const std::string text = lowerCase(m_text) + ' ';
    for (std::size_t at = text.find(word, 1); at != std::string::npos; at = text.find(word, at + 1)) {
        if (isSpace(text[at - 1]) && isSpace(text[at + word.size()]))
            return around(at, word.size());
    }
    return std::nullopt;
}

std::pair<Phrase, Phrase> Phrase::splitFirstWord() const
{
    return around(std::min(m_text.find_first_of(kSpaces), m_text.size()), 0);
}

std::vector<Phrase> Phrase::items() const
{
    std::vector<Phrase> items;
    Phrase rest = *this;
    while (const auto parts = rest.splitAt(",")) {
        items.push_back(parts->first);
        rest = parts->second;
    }
    items.push_back(rest);
    return items;
}

void Phrase::refuse(std::string message) const
{
    warplens::refuse(m_line, std::move(message));
}

void Phrase::refuseUnknown(std::string_view kind, const std::vector<std::string>& known) const
{
    const std::string closest = closestWord(words(), known);
    refuse(fmt::format("`{}` is no {}; {}", m_text, kind,
                       closest.empty() ? "choose from " + listed(known) : fmt::format("did you mean `{}`?", closest)));
}

std::pair<Phrase, Phrase> Phrase::around(std::size_t at, std::size_t length) const
{
    return {{m_text.substr(0, at), m_line}, {m_text.substr(at + length), m_line}};
}

} // namespace warplens::lessons
