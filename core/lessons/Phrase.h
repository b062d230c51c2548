#pragma once

#include "core/base/Diagnostic.h"

#include <optional>
#include <vector>

namespace warplens::lessons {

/// A piece of one line of a lesson file, without the spaces at its ends.
class Phrase {
public:
    Phrase(std::string_view text, const Span& line);

    std::string_view text() const { return m_text; }
    bool isEmpty() const { return m_text.empty(); }
    /// Of the whole line.
    const Span& span() const { return m_line; }
    /// In lower case, with single spaces: for comparing with the format's own words.
    std::string words() const;

    /// What stands before and after the first `separator`.
    std::optional<std::pair<Phrase, Phrase>> splitAt(std::string_view separator) const;
    /// The same for a whole word after the first, in any letter case.
    std::optional<std::pair<Phrase, Phrase>> splitAtWord(std::string_view word) const;
    /// The first word and the rest.
    std::pair<Phrase, Phrase> splitFirstWord() const;
    /// The items between commas.
    std::vector<Phrase> items() const;

    [[noreturn]] void refuse(std::string message) const;
    /// Refuses a word that is none of `known`, and suggests the closest.
    [[noreturn]] void refuseUnknown(std::string_view kind, const std::vector<std::string>& known) const;

private:
    std::pair<Phrase, Phrase> around(std::size_t at, std::size_t length) const;

    std::string_view m_text;
    Span m_line;
};

} // namespace warplens::lessons
