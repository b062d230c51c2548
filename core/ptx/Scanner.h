#pragma once

#include "core/source/Token.h"

#include <string_view>

namespace warplens::ptx {

struct Word {
    enum class Kind : std::uint8_t { End, Name, Directive, Number, String, Symbol };

    Kind kind = Kind::End;
    std::string_view text; ///< A name keeps its suffixes: "ld.shared::cta.f32", "%tid.x".
    Span span;
};

/// Hands out the words of PTX one at a time, and refuses what it cannot read.
class Scanner {
public:
    explicit Scanner(std::string_view text);

    const Word& peek() const { return m_word; }
    bool isAt(std::string_view text) const { return isSameWord(m_word.text, text); }
    bool isAt(Word::Kind kind) const { return m_word.kind == kind; }
    Word take();
    bool accept(std::string_view text)
    {
        const bool isHere = isAt(text);
        if (isHere)
            advance();
        return isHere;
    }
    Word expect(std::string_view text);
    Word expect(Word::Kind kind, std::string_view what);
    void skipThrough(std::string_view closer);
    /// Passes over a { and all up to its }, far more quickly than word by word. False if there is no such block.
    bool skipBlock();
    [[noreturn]] void refuseHere(std::string_view expected) const;

private:
    std::size_t commentEnd(std::size_t at) const;
    void skipSpace();
    void moveTo(std::size_t end);
    std::size_t nameEnd(bool withSuffixes) const;
    std::size_t numberEnd() const;
    void advance();

    std::string_view m_text;
    std::size_t m_at = 0;
    int m_line = 1;
    int m_column = 1;
    std::int64_t m_wordCount = 0; ///< Without the commas, of which a table of constants has millions.
    Word m_word;
};

} // namespace warplens::ptx
