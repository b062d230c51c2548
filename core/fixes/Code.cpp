#include "core/fixes/Code.h"

#include "core/source/Lexer.h"

#include <algorithm>

namespace warplens::fixes {
namespace {

const Token kEnd;
const Token kSeparator{.kind = Token::Kind::Symbol, .text = ";"};

} // namespace

Code::Code(std::string_view text) : m_text(text)
{
    readTokens();
    matchBrackets();
    for (Definition& macro : m_definitions)
        macro.parameters = macro.takesArguments ? parameterNames(macro.name + 1) : std::vector<int>();
    findFunctions();
    indexDefinitions();
    indexNames();
}

void Code::readTokens()
{
    std::vector<std::vector<Token>> directives;
    bool isInDirective = false;
    for (const Token& token : tokenize(m_text)) {
        if (token.startsLine) {
            isInDirective = token.is("#");
            if (isInDirective)
                directives.emplace_back();
        }
        (isInDirective ? directives.back() : m_tokens).push_back(token);
    }
    m_mainEnd = static_cast<int>(m_tokens.size());
    m_tokens.push_back(kSeparator);
    for (const std::vector<Token>& directive : directives) {
        if (directive.size() > 2 && directive[1].is("define"))
            addMacro(directive);
    }
}

void Code::addMacro(const std::vector<Token>& directive)
{
    const auto name = directive.begin() + 2;
    auto body = name + 1;
    const bool takesArguments = body != directive.end() && body->is("(") && !body->followsSpace;
    while (takesArguments && body != directive.end() && !(body - 1)->is(")"))
        ++body;
    Definition macro{.name = all().end, .isMacro = true, .takesArguments = takesArguments};
    m_tokens.insert(m_tokens.end(), name, body);
    m_tokens.push_back(kSeparator);
    macro.body.begin = all().end;
    m_tokens.insert(m_tokens.end(), body, directive.end());
    macro.body.end = all().end;
    m_tokens.push_back(kSeparator);
    m_definitions.push_back(macro);
}

void Code::matchBrackets()
{
    std::vector<int> open;
    for (int token = 0; token < all().end; ++token) {
        const bool startsStatement = token == 0 || isOneOf(token - 1, {";", "{", "}", "(", "["});
        const int start = startsStatement ? token : statementStart(partner(token - 1));
        m_places.push_back({.partner = token, .statementStart = start});
        if (!m_tokens[token].span.isValid())
            open.clear();
        if (!open.empty() && isOneOf(token, {")", "]", "}"})) {
            std::swap(m_places[token].partner, m_places[open.back()].partner);
            open.pop_back();
        }
        m_places[token].parent = open.empty() ? -1 : open.back();
        if (isOneOf(token, {"(", "[", "{"}))
            open.push_back(token);
    }
}

void Code::findFunctions()
{
    for (int brace = 0; brace < m_mainEnd; ++brace) {
        const int closing = brace - (isOneOf(brace - 1, {"const", "noexcept"}) ? 2 : 1);
        if (!m_tokens[brace].is("{") || !(*this)[closing].is(")"))
            continue;
        if (const int name = callee(partner(closing)); name >= 0)
            m_definitions.push_back({name, parameterNames(partner(closing)), {brace + 1, partner(brace)}});
    }
}

void Code::indexDefinitions()
{
    for (const Definition& definition : m_definitions) {
        m_names[m_tokens[definition.name].text].definitions.push_back(&definition);
        for (const int parameter : definition.parameters) {
            if (parameter >= 0)
                m_places[parameter].parameterOf = &definition;
        }
        // Of nested definitions, the outermost counts.
        for (int token = definition.body.begin; token < definition.body.end && !m_places[token].around; ++token)
            m_places[token].around = &definition;
    }
}

void Code::indexNames()
{
    for (int token = 0; token < all().end; ++token) {
        if (!m_tokens[token].isName())
            continue;
        NameEntry& entry = m_names[m_tokens[token].text];
        entry.mentions.push_back(token);
        if (m_places[token].parameterOf != nullptr || isDeclarator(token))
            entry.declarations.push_back(token);
    }
}

const Code::NameEntry& Code::entryFor(std::string_view name) const
{
    static const NameEntry kAbsent;
    const auto found = m_names.find(name);
    return found == m_names.end() ? kAbsent : found->second;
}

std::vector<int> Code::parameterNames(int bracket) const
{
    std::vector<int> names;
    for (const TokenRange parameter : arguments(bracket)) {
        int name = -1;
        for (int token = parameter.begin; token < parameter.end && !isOneOf(token, {"[", "="}); ++token)
            name = m_tokens[token].isName() ? token : name;
        names.push_back(name);
    }
    return names;
}

std::string_view Code::text(TokenRange range) const
{
    if (range.size() <= 0)
        return {};
    const std::uint32_t begin = m_tokens[range.begin].span.begin;
    return m_text.substr(begin, m_tokens[range.end - 1].span.end - begin);
}

const Token& Code::operator[](int token) const
{
    return all().contains(token) ? m_tokens[token] : kEnd;
}

bool Code::isOneOf(int token, std::initializer_list<std::string_view> spellings) const
{
    return std::ranges::contains(spellings, (*this)[token].text);
}

bool Code::isWord(int token) const
{
    return (*this)[token].isName() && !isOneOf(token, {"if", "else", "for", "while", "do", "switch", "case", "return"});
}

std::string Code::freeName(const std::string& wanted) const
{
    std::string name = wanted;
    for (int number = 2; hasName(name); ++number)
        name = wanted + std::to_string(number);
    return name;
}

const Definition* Code::definitionAround(int token) const
{
    return all().contains(token) ? m_places[token].around : nullptr;
}

int Code::partner(int token) const
{
    return all().contains(token) ? m_places[token].partner : token;
}

int Code::parent(int token) const
{
    return all().contains(token) ? m_places[token].parent : -1;
}

int Code::statementStart(int token) const
{
    return all().contains(token) ? m_places[token].statementStart : token;
}

int Code::callee(int bracket) const
{
    int token = bracket - 1;
    for (int depth = 0; depth > 0 || isOneOf(token, {">", ">>"}); token = partner(token) - 1) {
        if (token < 0 || isOneOf(token, {";", "{", "}", "(", "[", "=", "&&", "||"}))
            return -1;
        depth += m_tokens[token].is("<") ? -1 : m_tokens[token].is(">") ? 1 : m_tokens[token].is(">>") ? 2 : 0;
    }
    return isWord(token) && !(*this)[token].is("constexpr") ? token : -1;
}

std::vector<TokenRange> Code::arguments(int bracket) const
{
    std::vector<TokenRange> pieces;
    int begin = bracket + 1;
    for (int token = begin; token <= partner(bracket); token = std::max(token, partner(token)) + 1) {
        if (token == partner(bracket) || m_tokens[token].is(",")) {
            pieces.push_back({begin, token});
            begin = token + 1;
        }
    }
    return pieces;
}

std::vector<TokenRange> Code::subscripts(int token) const
{
    std::vector<TokenRange> ranges;
    for (; (*this)[token].is("[") && partner(token) > token; token = partner(token) + 1)
        ranges.push_back({token + 1, partner(token)});
    return ranges;
}

bool Code::isDeclarator(int token) const
{
    // As in float (*rows)[32].
    const bool isBracketed = (*this)[token - 2].is("(") && isOneOf(token - 1, {"*", "&"}) &&
                             (*this)[token + 1].is(")") && (*this)[token + 2].is("[");
    int first = isBracketed ? token - 2 : token;
    const int start = statementStart(first);
    if (!isWord(start) || (*this)[start - 1].is("[") || ((*this)[start - 1].is("(") && !(*this)[start - 2].is("for")))
        return false;
    while (first > start && isOneOf(first - 1, {"*", "&", "const", "__restrict__", "__restrict"}))
        --first;
    if ((*this)[first - 1].is(","))
        return isWord(start + 1) || isOneOf(start + 1, {"*", "::"}) || (*this)[start].is("alignas");
    for (int each = start; each < first; ++each) {
        if (isOneOf(each, {"__align__", "alignas", "__attribute__"}))
            each = partner(each + 1);
        else if (!isWord(each) && !(*this)[each].is("::"))
            return false;
    }
    return first > start;
}

int Code::declarationOf(int token) const
{
    const Definition* around = definitionAround(token);
    const int first = around != nullptr && around->isMacro ? around->name : 0;
    const std::span<const int> declarations = declarationsOf(m_tokens[token].text);
    auto each = std::make_reverse_iterator(std::ranges::upper_bound(declarations, token));
    for (; each != declarations.rend() && *each >= first; ++each) {
        if (*each == token || scopeOf(*each).contains(token))
            return *each;
    }
    return -1;
}

TokenRange Code::scopeOf(int declaration) const
{
    if (const Definition* definition = m_places[declaration].parameterOf)
        return definition->body;
    int brace = parent(declaration);
    while (brace >= 0 && !m_tokens[brace].is("{"))
        brace = parent(brace);
    if (brace >= 0 && partner(brace) > brace)
        return {declaration + 1, partner(brace)};
    const Definition* macro = declaration < m_mainEnd ? nullptr : definitionAround(declaration);
    return {declaration + 1, macro != nullptr ? macro->body.end : m_mainEnd};
}

std::optional<int> Code::literalOf(std::string_view name) const
{
    const auto isNumber = [&](int token) { return (*this)[token].kind == Token::Kind::Number; };
    for (const Definition* macro : definitionsOf(name)) {
        if (macro->isMacro && macro->body.size() == 1 && isNumber(macro->body.begin))
            return macro->body.begin;
    }
    for (const int token : mentionsOf(name)) {
        if (token < m_mainEnd && m_tokens[token + 1].is("=") && isNumber(token + 2) && isOneOf(token + 3, {";", ","}) &&
            isOneOf(statementStart(token), {"const", "constexpr", "static"}))
            return token + 2;
    }
    return std::nullopt;
}

} // namespace warplens::fixes
