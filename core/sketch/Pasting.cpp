#include "core/sketch/Pasting.h"

#include "core/base/Diagnostic.h"
#include "core/sketch/syntax/BuiltinTypes.h"
#include "core/sketch/syntax/Repair.h"
#include "core/sketch/syntax/Words.h"
#include "core/source/Brackets.h"
#include "core/source/Lexer.h"

#include <span>

namespace warplens {
namespace {

using namespace sketch;

bool isTypeWord(const Token& token)
{
    return token.text.starts_with("__") || isTypeKeyword(token.text) || isQualifier(token.text) ||
           findBuiltinType(token.text) ||
           isOneOf(token.text, {"struct", "class", "union", "enum", "namespace", "auto"});
}

/// The most words in a row, other than those of types. Code has two, as in `Particle p`, or three after `else`.
int longestPhrase(Tokens tokens)
{
    int longest = 0;
    int length = 0;
    for (const Token& token : tokens) {
        const bool isWord = token.isName() || token.kind == Token::Kind::Number;
        length = !isWord ? 0 : length + (isTypeWord(token) || isOneOf(token.text, {"else", "return"}) ? 0 : 1);
        longest = std::max(longest, length);
    }
    return longest;
}

bool endsStatement(const Token& token)
{
    return isOneOf(token.text, {";", "{", "}"});
}

bool isDirective(Tokens tokens)
{
    return tokens.size() > 1 && tokens[0].is("#") &&
           isOneOf(tokens[1].text, {"define", "undef", "include", "pragma", "if", "ifdef", "ifndef", "elif", "else",
                                    "endif", "error", "warning"});
}

/// For a line that does not end its statement, and does not read like a sentence either.
bool startsLikeCode(Tokens tokens)
{
    const auto isCodeSymbol = [](const Token& token) {
        return isAssignment(token.text) || token.is("<<") || (isOneOf(token.text, {"[", "("}) && !token.followsSpace);
    };
    const Token& first = tokens[0];
    if (isOneOf(first.text, {"if", "for", "while", "switch"}))
        return tokens.size() == 1 || tokens[1].is("(") || tokens[1].is("constexpr");
    return isKeyword(first.text) || isTypeWord(first) ||
           isOneOf(first.text, {"...", "{", "}", "public", "private", "protected"}) ||
           (!isOneOf(tokens.back().text, {"?", "!", ".", ":"}) && std::ranges::any_of(tokens.subspan(1), isCodeSymbol));
}

class PostReader {
public:
    explicit PostReader(std::string_view ending) : m_ending(ending) {}

    void addLine(std::string_view line);
    std::string finish(std::string_view original);

private:
    void addPiece(std::string_view piece);
    bool isCode(Tokens tokens) const;
    void addCode(std::string_view code, Tokens tokens);
    void addProse(std::string_view prose);

    std::string_view m_ending;
    std::string m_sketch;
    int m_openBraces = 0;
    bool m_isChanged = false;
    bool m_isInComment = false;
    bool m_isContinued = false; ///< By a backslash.
    bool m_isMidStatement = false;
};

/// Tags and fences part a line as line ends do.
void PostReader::addLine(std::string_view line)
{
    std::size_t start = 0;
    for (const Span markup : m_isInComment ? std::vector<Span>() : codeMarkupIn(line)) {
        if (const std::string_view before = line.substr(start, markup.begin - start); !trimmed(before).empty())
            addPiece(before);
        start = markup.end;
        m_isChanged = true;
        m_isMidStatement = false;
    }
    if (start == 0 || !trimmed(line.substr(start)).empty())
        addPiece(line.substr(start));
}

void PostReader::addPiece(std::string_view piece)
{
    std::size_t start = 0;
    if (m_isInComment) {
        start = piece.find("*/");
        m_isInComment = start == std::string_view::npos;
        start = m_isInComment ? piece.size() : start + 2;
    }
    std::vector<Token> tokens = repairedTokens(piece.substr(start));
    const bool opensComment = !tokens.empty() && tokens.back().text.starts_with("/*");
    if (opensComment)
        tokens.pop_back();
    if (tokens.empty() || start > 0 || m_isContinued || isCode(tokens)) {
        m_isInComment = m_isInComment || opensComment;
        addCode(piece, tokens);
        return;
    }
    // "I load it like this: s[tx] = g[tx];"
    const auto colon = std::ranges::find(tokens, ":", &Token::text);
    const bool leadsToCode = colon != tokens.end() && tokens.back().is(";") && isCode({colon + 1, tokens.end()});
    addProse(leadsToCode ? piece.substr(0, colon->span.end) : piece);
    if (leadsToCode)
        addCode(trimmed(piece.substr(colon->span.end)), {colon + 1, tokens.end()});
}

bool PostReader::isCode(Tokens tokens) const
{
    if (isDirective(tokens) || tokens.back().is("\\"))
        return true;
    const auto colon = std::ranges::find_if(
        tokens, [](const Token& token) { return isOneOf(token.text, {":", "?", "(", "case", "default"}); });
    const bool hasLeadIn = colon != tokens.end() && colon->is(":") && longestPhrase({tokens.begin(), colon}) > 1;
    if (std::ranges::contains(tokens, Token::Kind::Stray, &Token::kind) || hasLeadIn)
        return false;
    if (endsStatement(tokens.back()))
        return longestPhrase(tokens) <= 3;
    return longestPhrase(tokens) <= 2 && (m_isMidStatement || startsLikeCode(tokens));
}

void PostReader::addCode(std::string_view code, Tokens tokens)
{
    m_sketch.append(code).append(m_ending);
    const bool isInDirective = m_isContinued || isDirective(tokens);
    m_isContinued = trimmed(code).ends_with('\\');
    if (tokens.empty() || isInDirective)
        return;
    for (const Token& token : tokens)
        m_openBraces = std::max(0, m_openBraces + (token.is("{") ? 1 : token.is("}") ? -1 : 0));
    const bool opensList = tokens.back().is("{") && std::ranges::any_of(tokens, [](const Token& token) {
                               return token.is("enum") || token.is("[");
                           });
    m_isMidStatement = opensList || (!endsStatement(tokens.back()) && !tokens.back().is("..."));
}

void PostReader::addProse(std::string_view prose)
{
    m_sketch.append("// ").append(trimmed(prose)).append(m_ending);
    m_isChanged = true;
    m_isMidStatement = false;
}

std::string PostReader::finish(std::string_view original)
{
    if (!m_isChanged)
        return std::string(original);
    for (; m_openBraces > 0; --m_openBraces)
        m_sketch.append("}").append(m_ending);
    return std::move(m_sketch);
}

} // namespace

std::string postAsSketch(std::string_view post)
{
    const auto sketch = catchRefusal([post] {
        PostReader reader(lineEndingOf(post));
        for (std::string_view rest = post.substr(byteOrderMarkSize(post)); !rest.empty();)
            reader.addLine(takeLine(rest));
        return reader.finish(post);
    });
    return sketch.value_or(std::string(post));
}

} // namespace warplens
