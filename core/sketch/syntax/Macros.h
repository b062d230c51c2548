#pragma once

#include "core/source/NameTable.h"
#include "core/source/Token.h"

#include <deque>
#include <span>
#include <string>
#include <vector>

namespace warplens::sketch {

/// Of a name or a number. C++ asks compilers for no more.
constexpr std::size_t kLongestWord = 1024;

/// The macros that are defined so far, and their expansion. Tokens made by # and ## point into it.
class Macros {
public:
    /// `definition` is what follows #define, and is not empty.
    void define(std::span<const Token> definition);
    void undefine(std::string_view name) { m_macros.erase(name); }
    bool isDefined(std::string_view name) const { return m_macros.contains(name); }

    void expand(std::span<const Token> input, std::vector<Token>& output);

private:
    struct Macro {
        bool takesArguments = false;
        bool isVariadic = false;
        bool isExpanding = false;
        std::vector<std::string_view> parameters;
        std::vector<Token> body;

        int parameterNamed(const Token& token) const;
    };
    using Arguments = std::vector<std::vector<Token>>;
    class Input;

    bool replace(Token& name, Input& input);
    static std::size_t readParameters(std::span<const Token> definition, Macro& macro);
    Arguments readArguments(const Macro& macro, Input& input, Token& use);
    std::vector<Token> substitute(const Macro& macro, const Arguments& arguments, const Token& use);
    Token stringized(std::span<const Token> tokens, const Token& use);
    void paste(std::vector<Token>& tokens, std::size_t second, const Token& use);
    std::string_view keep(std::string text, const Token& use);
    void spend(std::size_t tokens, const Token& use);

    NameTable<Macro> m_macros;
    NameFilter m_names;
    std::deque<std::string> m_madeText;
    std::size_t m_work = 0;
    int m_depth = 0;
};

} // namespace warplens::sketch
