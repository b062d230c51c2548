#include "core/sketch/syntax/Nesting.h"
#include "core/sketch/syntax/Parser.h"
#include "core/sketch/syntax/Refusals.h"
#include "core/sketch/syntax/Words.h"
#include "core/source/PastLimits.h"

#include <set>

namespace warplens::sketch {
namespace {

bool looksLikeMacro(std::string_view word)
{
    return word.starts_with("__") ||
           std::ranges::none_of(word, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

} // namespace

bool Parser::parseQualifier(Specifiers& specifiers)
{
    if (m_in.at("[") && m_in.at("[", 1)) {
        m_in.skipBrackets();
        return true;
    }
    if (!m_in.peek().isName() || !isQualifier(m_in.peek().text))
        return false;
    const std::string_view word = m_in.take().text;
    specifiers.isConst |= word == "const" || word == "constexpr";
    specifiers.isConstexpr |= word == "constexpr";
    specifiers.isStatic |= word == "static";
    specifiers.isExtern |= word == "extern";
    specifiers.isTypedef |= word == "typedef";
    specifiers.isKernel |= word == "__global__";
    if (word == "__shared__" || word == "__constant__")
        specifiers.space = word == "__shared__" ? Space::Shared : Space::Constant;
    else if ((word == "__device__" || word == "__managed__") && !specifiers.space)
        specifiers.space = Space::Global;
    else if (word == "extern" && m_in.peek().kind == Token::Kind::String)
        m_in.take();
    else if (isOneOf(word, {"alignas", "__align__", "__builtin_align__"}))
        specifiers.alignments.push_back(parseAlignment());
    else if (word == "__attribute__" || word == "__declspec")
        parseAttribute(specifiers);
    else if (isOneOf(word, {"__launch_bounds__", "__maxnreg__", "__cluster_dims__"}) && m_in.at("("))
        m_in.skipBrackets();
    return true;
}

void Parser::parseAttribute(Specifiers& specifiers)
{
    if (!m_in.at("("))
        m_in.fail("'(' after the attribute");
    const std::size_t end = m_in.position() + m_in.closerOf(0);
    while (m_in.position() <= end && !m_in.atEnd()) {
        const Token& token = m_in.take();
        if (isOneOf(token.text, {"aligned", "__aligned__", "align"}))
            specifiers.alignments.push_back(parseAlignment());
        if (isOneOf(token.text, {"vector_size", "__vector_size__", "ext_vector_type"}))
            refuseConstruct(token.span, "the compiler's own vector types");
        specifiers.isPacked |= token.is("packed") || token.is("__packed__");
    }
}

const Expr* Parser::parseAlignment()
{
    const Token& open = m_in.peek();
    m_in.expect("(", "before the alignment");
    const Nesting nesting(m_depth, open.span, "brackets");
    const std::size_t first = m_in.position();
    const Expr* alignment =
        startsType() ? finish({.kind = Expr::Kind::SizeOf, .text = "alignof", .type = parseTypeName()}, first)
                     : parseAssignment();
    m_in.close(open);
    return alignment;
}

/// The type is absent before a constructor, a conversion operator or a kernel that lost its `void`.
Specifiers Parser::parseSpecifiers()
{
    Specifiers specifiers;
    for (;;) {
        if (parseQualifier(specifiers))
            continue;
        if (specifiers.type)
            return specifiers;
        const Token& word = m_in.peek();
        const Token& next = m_in.peek(1);
        const bool isUnknownQualifier =
            isPlainName(word) && looksLikeMacro(word.text) && meaningOf(word.text) == Meaning::Undeclared &&
            (isTypeKeyword(next.text) ||
             isOneOf(next.text, {"__global__", "__device__", "__host__", "static", "inline"}));
        if (isUnknownQualifier)
            m_in.take();
        else if (word.is("operator") || word.is("~") ||
                 (next.is("(") && (word.is(m_recordName) || (specifiers.isKernel && isPlainName(word)))) ||
                 (next.is("::") && m_in.at(word.text, 2) && m_in.at("(", 3)))
            return specifiers;
        else
            specifiers.type = parseBaseType(specifiers);
    }
}

const TypeSpec* Parser::parseKeywordType(Specifiers& specifiers)
{
    const std::size_t first = m_in.position();
    std::multiset<std::string_view> words;
    while (isTypeKeyword(m_in.peek().text)) {
        words.insert(m_in.take().text);
        while (parseQualifier(specifiers)) {
        }
    }
    const bool isUnsigned = words.contains("unsigned");
    std::string_view name = isUnsigned ? "unsigned" : "int";
    if (words.contains("char"))
        name = isUnsigned ? "unsigned char" : words.contains("signed") ? "signed char" : "char";
    else if (words.contains("short"))
        name = isUnsigned ? "unsigned short" : "short";
    else if (words.count("long") > 1)
        name = isUnsigned ? "unsigned long long" : "long long";
    else if (words.contains("long"))
        name = isUnsigned ? "unsigned long" : "long";
    for (const std::string_view alone : {"void", "bool", "float", "double"}) {
        if (!words.contains(alone))
            continue;
        if (words.size() > 1 + (alone == "double" ? words.count("long") : 0))
            refuse(m_in.spanSince(first), "these words do not make one type");
        name = alone;
    }
    return &make<TypeSpec>({.name = name, .span = m_in.spanSince(first)});
}

const TypeSpec* Parser::parseBaseType(Specifiers& specifiers)
{
    const Token& word = m_in.peek();
    if (isTypeKeyword(word.text))
        return parseKeywordType(specifiers);
    if (isOneOf(word.text, {"struct", "class", "union"}))
        return parseRecord();
    if (word.is("enum"))
        return parseEnum();
    TypeSpec& type = make<TypeSpec>({.span = word.span});
    if (m_in.accept("auto")) {
        type.kind = TypeSpec::Kind::Auto;
    } else if (m_in.accept("decltype")) {
        const Token& open = m_in.peek();
        m_in.expect("(", "after decltype");
        const Nesting nesting(m_depth, open.span, "brackets");
        type.kind = m_in.accept("auto") ? TypeSpec::Kind::Auto : TypeSpec::Kind::TypeOf;
        type.expr = type.kind == TypeSpec::Kind::Auto ? nullptr : parseExpression();
        m_in.close(open);
    } else {
        if (nameLength(0) == 0)
            m_in.fail("a type");
        type.name = parsePath(type.path, true);
    }
    return &type;
}

/// `isConst` ends up describing the outermost pointer.
const TypeSpec* Parser::parsePointers(const TypeSpec* type, bool& isConst)
{
    for (int depth = 0; m_in.at("*") || m_in.at("&") || m_in.at("&&"); ++depth) {
        const Token& symbol = m_in.take();
        if (depth == kMaxNesting)
            refuseDepth(symbol.span, "pointers");
        type = &make<TypeSpec>({.kind = symbol.is("*") ? TypeSpec::Kind::Pointer : TypeSpec::Kind::Reference,
                                .span = symbol.span,
                                .inner = type});
        Specifiers own;
        while (parseQualifier(own)) {
        }
        isConst = symbol.is("*") ? own.isConst : isConst;
    }
    return type;
}

const TypeSpec* Parser::parseDimensions(const TypeSpec* element)
{
    if (!m_in.at("[") || m_in.at("[", 1))
        return element;
    const Token& open = m_in.take();
    const Nesting nesting(m_depth, open.span, "brackets");
    const Override inArguments(m_isInTemplateArguments, false);
    const std::size_t first = m_in.position();
    TypeSpec& array =
        make<TypeSpec>({.kind = TypeSpec::Kind::Array, .expr = m_in.at("]") ? nullptr : parseAssignment()});
    if (!open.isExpanded)
        array.span = array.expr ? m_in.spanSince(first) : spanAfter(open);
    m_in.close(open);
    array.inner = parseDimensions(element);
    return &array;
}

/// The name may be absent, as in a cast.
Declarator Parser::parseDeclarator(const Specifiers& specifiers)
{
    Declarator declarator{.isConst = specifiers.isConst};
    const TypeSpec* type = parsePointers(specifiers.type, declarator.isConst);
    if (m_in.at("(") && (m_in.at("*", 1) || m_in.at("&", 1))) {
        // In `T (*name)[N]`, what follows the brackets applies first.
        const std::size_t inside = m_in.position();
        m_in.skipBrackets();
        if (m_in.at("("))
            refuseConstruct(m_in.peek().span, "pointers to functions");
        const Specifiers outer{
            .type = parseDimensions(type), .isConst = declarator.isConst, .isConstexpr = specifiers.isConstexpr};
        const std::size_t end = m_in.position();
        m_in.moveTo(inside);
        const Token& open = m_in.take();
        const Nesting nesting(m_depth, open.span, "brackets");
        declarator = parseDeclarator(outer);
        m_in.close(open);
        m_in.moveTo(end);
        return declarator;
    }
    declarator.isConst |= specifiers.isConstexpr;
    declarator.span = m_in.peek().span;
    if (isPlainName(m_in.peek()))
        declarator.name = m_in.take().text;
    Specifiers trailing;
    const auto parseTrailing = [&] {
        while (isOneOf(m_in.peek().text, {"__attribute__", "__align__", "alignas"}))
            parseQualifier(trailing);
    };
    parseTrailing();
    declarator.type = parseDimensions(type);
    parseTrailing();
    declarator.alignments = std::move(trailing.alignments);
    return declarator;
}

const TypeSpec* Parser::parseTypeName()
{
    const Specifiers specifiers = parseSpecifiers();
    if (!specifiers.type)
        m_in.fail("a type");
    if (!m_in.at("*") && !m_in.at("&") && !m_in.at("&&") && !m_in.at("[") && !(m_in.at("(") && !m_in.at(")", 1)))
        return specifiers.type;
    const Declarator declarator = parseDeclarator(specifiers);
    if (!declarator.name.empty())
        refuse(declarator.span, fmt::format("expected only a type here, without the name '{}'", declarator.name));
    return declarator.type;
}

/// Returns the last word. In an expression, a < starts arguments only after a template or before a call.
std::string_view Parser::parsePath(const Path*& path, bool isType)
{
    Path parts;
    if (m_in.accept("::"))
        parts.qualifiers.emplace_back();
    for (;;) {
        m_in.accept("template");
        const Token& word = m_in.expectName("a name");
        const Meaning meaning = meaningOf(word.text);
        const std::size_t length = m_in.at("<") && meaning != Meaning::Value ? templateArgumentsLength(0) : 0;
        const bool isCalled =
            length > 0 && (isOneOf(m_in.peek(length).text, {"(", "::", "{"}) || word.text.ends_with("_v"));
        if (m_in.at("<") && (isType || meaning == Meaning::Template || isCalled)) {
            const Token& open = m_in.take();
            const Nesting nesting(m_depth, open.span, "brackets");
            const Override inArguments(m_isInTemplateArguments, true);
            for (bool hasMore = !m_in.at(">"); hasMore; hasMore = m_in.accept(","))
                parts.arguments.push_back(parseTemplateArgument());
            m_in.close(open);
        }
        if (!m_in.accept("::")) {
            path = parts.qualifiers.empty() && parts.arguments.empty() ? nullptr : &make(std::move(parts));
            return word.text;
        }
        if (!parts.arguments.empty())
            refuseConstruct(word.span, fmt::format("class templates such as {}", word.text));
        parts.qualifiers.push_back(word.text);
    }
}

TemplateArgument Parser::parseTemplateArgument()
{
    if (startsType() && (!m_in.at("(", 1) || m_in.at("decltype")))
        return {.type = parseTypeName()};
    return {.value = parseAssignment()};
}

} // namespace warplens::sketch
