#pragma once

#include "core/source/Brackets.h"

namespace warplens {

/// A declaration outside any function.
struct OutlineItem {
    enum class Kind { Function, Type, MacroUse, Other };

    Kind kind = Kind::Other;
    Tokens tokens;
    Tokens templateParameters;
    Tokens head;                 ///< What comes before its body, without the template's parameters.
    Tokens parameters;           ///< Of a function.
    Tokens body;                 ///< With its braces; empty if it has none.
    const Token* name = nullptr; ///< Of a function.
    bool isTemplate = false;
    std::string scope; ///< "outer::inner::"
};

/// The coarse structure of a C++ file, found without expanding macros or knowing any type. It points into the text,
/// and refuses one that passes the limits.
class Outline {
public:
    explicit Outline(std::string_view text);
    Outline(const Outline&) = delete;
    Outline& operator=(const Outline&) = delete;

    std::string_view text() const { return m_text; }
    /// All but the preprocessor's.
    Tokens tokens() const { return m_tokens; }
    /// Each starts with its #.
    const std::vector<std::vector<Token>>& directives() const { return m_directives; }
    const std::vector<OutlineItem>& items() const { return m_items; }
    const std::vector<std::string_view>& namespaces() const { return m_namespaces; }

    /// The members of a struct or a class.
    static std::vector<OutlineItem> membersOf(const OutlineItem& type);

private:
    std::string_view m_text;
    std::vector<Token> m_tokens;
    std::vector<std::vector<Token>> m_directives;
    std::vector<OutlineItem> m_items;
    std::vector<std::string_view> m_namespaces;
};

} // namespace warplens
