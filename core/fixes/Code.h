#pragma once

#include "core/source/Token.h"

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace warplens::fixes {

/// The tokens from `begin` up to `end`.
struct TokenRange {
    int begin = 0;
    int end = 0;

    int size() const { return end - begin; }
    bool contains(int token) const { return token >= begin && token < end; }
    bool operator==(const TokenRange&) const = default;
};

/// A function or a macro.
struct Definition {
    int name = 0;
    std::vector<int> parameters; ///< Their names; -1 for one that has none.
    TokenRange body;
    bool isMacro = false;
    bool takesArguments = true;
};

/// The tokens of a text as it was written, with just enough structure to edit it: brackets, statements, declarations
/// and definitions. Macros are not expanded; their bodies follow the other tokens, each between two semicolons.
/// It points into the text.
class Code {
public:
    explicit Code(std::string_view text);
    Code(const Code&) = delete;
    Code& operator=(const Code&) = delete;

    std::string_view text() const { return m_text; }
    std::string_view text(TokenRange range) const;
    /// An `End` token outside the text.
    const Token& operator[](int token) const;
    bool isOneOf(int token, std::initializer_list<std::string_view> spellings) const;
    /// A name that is no keyword of a statement.
    bool isWord(int token) const;
    /// The tokens that spell a name, in order.
    std::span<const int> mentionsOf(std::string_view name) const { return entryFor(name).mentions; }
    bool hasName(std::string_view name) const { return !mentionsOf(name).empty(); }
    /// `wanted`, with a number after it if the text uses that name already.
    std::string freeName(const std::string& wanted) const;

    /// Everything but the macros.
    TokenRange main() const { return {0, m_mainEnd}; }
    TokenRange all() const { return {0, static_cast<int>(m_tokens.size())}; }
    std::span<const Definition* const> definitionsOf(std::string_view name) const { return entryFor(name).definitions; }
    const Definition* definitionAround(int token) const;

    /// The matching bracket; the token itself if it has none.
    int partner(int token) const;
    /// The bracket that opens around a token, or -1.
    int parent(int token) const;
    int statementStart(int token) const;
    /// The name before the arguments that open at `bracket`, past any template arguments; -1 if it is no call.
    int callee(int bracket) const;
    /// The pieces between the commas within a pair of brackets.
    std::vector<TokenRange> arguments(int bracket) const;
    /// What each pair of square brackets from `token` on holds.
    std::vector<TokenRange> subscripts(int token) const;

    /// Whether a statement declares the name at this token. Parameters do not count.
    bool isDeclarator(int token) const;
    /// The declarators and parameters of this name, in order.
    std::span<const int> declarationsOf(std::string_view name) const { return entryFor(name).declarations; }
    /// The declarator or parameter that a name refers to, or -1.
    int declarationOf(int token) const;
    /// Where the name that is declared at this token is known.
    TokenRange scopeOf(int declaration) const;
    /// The number that a `#define` or a constant gives a name, as its token.
    std::optional<int> literalOf(std::string_view name) const;

private:
    /// What surrounds one token.
    struct Place {
        int partner = 0;
        int parent = -1;
        int statementStart = 0;
        const Definition* around = nullptr;
        const Definition* parameterOf = nullptr;
    };

    struct NameEntry {
        std::vector<int> mentions;
        std::vector<int> declarations;
        std::vector<const Definition*> definitions;
    };

    void readTokens();
    void addMacro(const std::vector<Token>& directive);
    void matchBrackets();
    void findFunctions();
    std::vector<int> parameterNames(int bracket) const;
    void indexDefinitions();
    void indexNames();
    const NameEntry& entryFor(std::string_view name) const;

    std::string_view m_text;
    std::vector<Token> m_tokens;
    std::vector<Place> m_places; ///< For each token.
    std::vector<Definition> m_definitions;
    std::unordered_map<std::string_view, NameEntry> m_names;
    int m_mainEnd = 0;
};

} // namespace warplens::fixes
