#include "core/lessons/Phrase.h"

#include "core/base/Wording.h"
#include "core/source/Lexer.h"

#include <fmt/format.h>

namespace warplens::lessons {
namespace {

/// In lower case, with a plain space for each byte of a tab or a non-breaking space, so that offsets stay the same.
std::string normalised(std::string_view text)
{
    std::string plain = lowerCase(text);
    for (const std::string_view space : {"\t", "\u00A0"}) {
        for (std::size_t at = plain.find(space); at != std::string::npos; at = plain.find(space, at))
            plain.replace(at, space.size(), space.size(), ' ');
    }
    return plain;
}

} // namespace

Phrase::Phrase(std::string_view text, const Span& line) : m_text(trimmed(text)), m_line(line) {}

std::string Phrase::words() const
{
    std::string words;
    for (const char letter : normalised(m_text)) {
        if (letter != ' ' || !words.ends_with(' '))
            words += letter;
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
    const std::size_t at = (normalised(m_text) + ' ').find(fmt::format(" {} ", word));
    return at == std::string::npos ? std::nullopt : std::optional(around(at + 1, word.size()));
}

std::pair<Phrase, Phrase> Phrase::splitFirstWord() const
{
    return around(std::min(normalised(m_text).find(' '), m_text.size()), 0);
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
