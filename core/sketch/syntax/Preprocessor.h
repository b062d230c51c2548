#pragma once

#include "core/program/Program.h"
#include "core/sketch/syntax/Macros.h"
#include "core/source/Brackets.h"
#include "core/source/Settings.h"

#include <map>

namespace warplens::sketch {

/// From each byte offset on, the alignment that `#pragma pack` allows; 0 for any.
using Packing = std::map<std::uint32_t, int>;

/// Carries out the directives of one text. The text, the settings and this object must outlive the tokens.
class Preprocessor {
public:
    Preprocessor(std::string_view text, const Settings& settings, const Target& target);

    std::vector<Token> run();
    /// The tokens of a setting's value, with the text's macros expanded. `span` is invalid for an override.
    std::vector<Token> tokensOfSetting(std::string_view value, Span span);

    void takeParameters(const Settings& settings);
    const Parameter* parameterNamed(std::string_view name) const;
    const Packing& packing() const { return m_packing; }
    /// The parameters that took the place of a macro.
    const NameSet& usedParameters() const { return m_usedParameters; }
    /// Whether a directive's condition took its value.
    bool hasRead(const Parameter& parameter) const { return m_readParameters.contains(parameter.name); }

private:
    struct Conditional {
        Span span;
        bool isActive = false;
        bool isDecided = false;
        bool hasElse = false;
    };

    bool isActive() const { return m_conditionals.empty() || m_conditionals.back().isActive; }
    void predefine(std::string definition, Span span = {});
    void obey(const Token& hash, Tokens line);
    void continueConditional(const Token& directive, Tokens rest);
    bool holds(const Token& directive, Tokens rest);
    bool isDefined(const Token& name);
    const Parameter* useParameter(std::string_view name);
    void define(const Token& directive, Tokens definition);
    void pack(Tokens arguments);

    std::string_view m_text;
    NameTable<const Parameter*> m_parameters;
    Macros m_macros;
    std::deque<std::string> m_definitions;
    std::vector<Conditional> m_conditionals;
    NameSet m_usedParameters;
    NameSet m_readParameters;
    Packing m_packing;
    std::vector<int> m_savedPacking;
};

} // namespace warplens::sketch
