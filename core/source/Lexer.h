#pragma once

#include "core/source/Lookalikes.h"
#include "core/source/Token.h"

#include <vector>

namespace warplens {

/// Splits C++ text into tokens, which point into the text. It never fails: what it cannot read is a `Stray` token.
///
/// It reads the typography of web pages as it was meant: non-breaking spaces, curly quotes, dashes, … and HTML
/// entities.
class Lexer {
public:
    explicit Lexer(std::string_view text);
    /// Reads only a piece of the text, such as the value of a setting.
    Lexer(std::string_view text, Span piece);

    /// The next token other than a comment. After the last, it gives `End` tokens.
    Token next();
    Token nextOrComment();
    /// The tokens that are left, but no more than `most`, without the `End`.
    std::vector<Token> remaining(std::size_t most = SIZE_MAX);

private:
    /// Of the token that starts here.
    struct Extent {
        Token::Kind kind = Token::Kind::End;
        std::size_t end = 0;
        std::string_view symbol; ///< As it was meant.
    };

    void readInto(Token& token);
    Letter letterAt(std::size_t at) const;
    std::size_t spliceEnd(std::size_t at) const;
    bool skipSpace();
    void moveTo(std::size_t end);
    Extent scan() const;
    Extent scanLineComment() const;
    Extent scanNumber() const;
    Extent scanName() const;
    Extent scanQuoted(Letter quote) const;
    Extent scanSymbol(Letter first, Letter second) const;

    std::string_view m_text;
    std::size_t m_at = 0;
    int m_line = 1;
    int m_column = 1;
    bool m_startsLine = true;
    bool m_followsComment = false;
};

/// Every token but the comments, without the `End`.
std::vector<Token> tokenize(std::string_view text);

bool isIdentifier(std::string_view text);

/// Without the spaces at its ends, non-breaking ones included.
std::string_view trimmed(std::string_view text);

/// Removes the first line from `text`, and gives it without its ending.
std::string_view takeLine(std::string_view& text);

/// What a line that is added to the text should end with.
std::string_view lineEndingOf(std::string_view text);

/// The length of the byte order mark that starts the text: 3 or 0.
std::size_t byteOrderMarkSize(std::string_view text);

} // namespace warplens
