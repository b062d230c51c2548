#include "core/sketch/syntax/Parser.h"

#include "core/sketch/syntax/BuiltinTypes.h"
#include "core/sketch/syntax/Nesting.h"
#include "core/sketch/syntax/Words.h"
#include "core/source/PastLimits.h"

namespace warplens::sketch {
namespace {

/// Each unreadable item costs an exception, and a text with this many is no program.
constexpr std::size_t kMostUnreadableItems = 2000;

bool isClearlyFragment(std::span<const Token> tokens)
{
    return hasToken(tokens, "...") || !hasToken(tokens, "__global__");
}

} // namespace

const Body& Parser::parseFile(std::vector<Token> tokens, Packing packing)
{
    m_mayEndEarly = isClearlyFragment(tokens);
    m_packing = std::move(packing);
    return parseMore(std::move(tokens));
}

const Body& Parser::parseMore(std::vector<Token> tokens)
{
    Body& body = make<Body>();
    const Override cursor(m_in, cursorOver(std::move(tokens)));
    const Override current(m_body, &body);
    parseItems(body.statements, false);
    return body;
}

const Expr& Parser::parseFormula(std::vector<Token> tokens)
{
    const Override cursor(m_in, cursorOver(std::move(tokens)));
    const Override current(m_body, &make<Body>());
    const Expr* formula = parseAssignment();
    if (!m_in.atEnd())
        m_in.fail("an operator or the end of the formula");
    return *formula;
}

const Expr& Parser::parseKernelName(std::vector<Token> tokens)
{
    const Override cursor(m_in, cursorOver(std::move(tokens)));
    const Override current(m_body, &make<Body>());
    Expr name{.kind = Expr::Kind::Name};
    name.text = parsePath(name.path, true);
    if (!m_in.atEnd())
        m_in.fail("only a kernel's name, such as transpose or transpose<float, 32>");
    return *finish(name, 0);
}

const Body& Parser::bodyOf(const Function& function)
{
    if (const auto parsed = m_bodies.find(&function); parsed != m_bodies.end())
        return *parsed->second;
    Body& body = make<Body>();
    const Override cursor(m_in, TokenCursor(function.tokens));
    const Override current(m_body, &body);
    const NameScope scope(*this);
    for (const TemplateParameter& parameter : function.templateParameters)
        declare(parameter.name, parameter.valueType ? Meaning::Value : Meaning::Type);
    for (const Declarator& parameter : function.parameters)
        declare(parameter.name, Meaning::Value);
    parseMemberInitializers(body);
    body.statements = parseBlock()->children;
    m_bodies[&function] = &body;
    return body;
}

Parser Parser::continuation() const
{
    Parser next;
    next.m_bodies = m_bodies;
    next.m_names = m_names;
    next.m_uses = m_uses;
    next.m_packing = m_packing;
    next.m_mayEndEarly = m_mayEndEarly;
    return next;
}

TokenCursor Parser::cursorOver(std::vector<Token> tokens)
{
    return TokenCursor(m_tokens.emplace_back(std::move(tokens)));
}

void Parser::declare(std::string_view name, Meaning meaning)
{
    Meaning& known = m_names.back()[name];
    if (known != Meaning::Template)
        known = meaning;
}

Parser::Meaning Parser::meaningOf(std::string_view name) const
{
    for (auto scope = m_names.rbegin(); scope != m_names.rend(); ++scope) {
        if (const auto found = scope->find(name); found != scope->end())
            return found->second;
    }
    return findBuiltinType(name) ? Meaning::Type : Meaning::Undeclared;
}

void Parser::parseItems(std::vector<const Stmt*>& items, bool isEnclosed)
{
    while (!m_in.atEnd() && !(isEnclosed && m_in.at("}"))) {
        const std::size_t first = m_in.position();
        auto item = catchRefusal([this] { return parseItem(); });
        if (!item) {
            const auto& unreadable = std::get<Pool<Unreadable>>(m_nodes);
            if (unreadable.size() >= kMostUnreadableItems)
                refuse(unreadable.front().error.span, unreadable.front().error.message);
            m_in.moveTo(first);
        }
        items.push_back(item ? *item : skipUnreadable(std::move(item.error())));
    }
}

const Stmt* Parser::parseItem()
{
    if (m_in.at("namespace") || (m_in.at("inline") && m_in.at("namespace", 1)) ||
        (m_in.at("extern") && m_in.peek(1).kind == Token::Kind::String && m_in.at("{", 2)))
        return parseNamespace();
    if (m_in.at("template"))
        return parseTemplate(Context::File);
    if (startsDeclaration())
        return parseDeclaration(Context::File);
    // A fragment may run on past the end of the block that it was cut from.
    if (m_mayEndEarly && m_in.accept("}"))
        return &kEmptyStatement;
    return parseStatement();
}

/// Skips to the next semicolon or past the next block, whichever ends the item.
const Stmt* Parser::skipUnreadable(Diagnostic error)
{
    Unreadable& item = make<Unreadable>({.error = std::move(error)});
    const std::size_t first = m_in.position();
    bool isStatement = isOneOf(m_in.peek().text, {"if", "else", "for", "while", "do", "switch"});
    bool hasParameters = false;
    do {
        const Token& token = m_in.peek();
        if (token.isName() && !hasParameters && isOneOf(m_in.peek(1).text, {"(", "[", "{", "<", "=", ";", ",", ":"}))
            item.names.push_back(token.text);
        isStatement = isStatement || (token.is("=") && m_in.at("[", 1));
        hasParameters = hasParameters || (token.is("(") && !isQualifier(m_in.previous().text));
        m_in.moveTo(m_in.position() + m_in.closerOf(0) + 1);
        item.isFunction = token.is("{") && hasParameters && !isStatement;
    } while (!m_in.atEnd() && !m_in.at("}") && !m_in.previous().is(";") && !item.isFunction &&
             !(m_in.previous().is("}") && m_in.peek().startsLine));

    const std::span<const Token> tokens = m_in.since(first);
    item.isFunction = item.isFunction && !hasToken(tokens, "threadIdx");
    item.isForDevice = std::ranges::any_of(tokens, [&](const Token& token) {
        return token.is("__global__") || (token.is("__shared__") && !tokens[0].is("template") && !item.isFunction);
    });
    return &make<Stmt>({.kind = Stmt::Kind::Unreadable, .span = m_in.spanSince(first), .unreadable = &item});
}

/// `extern "C" { … }` is a namespace without a name.
const Stmt* Parser::parseNamespace()
{
    const Nesting nesting(m_depth, m_in.peek().span, "blocks");
    const bool isInline = m_in.accept("inline");
    Stmt& outer = make<Stmt>({.kind = Stmt::Kind::Namespace, .span = m_in.take().span});
    Stmt* inner = &outer;
    if (!m_in.at("{")) {
        const Token& name = m_in.take();
        outer.name = name.isName() && !isInline ? name.text : "";
    }
    if (m_in.accept("=")) {
        outer.kind = Stmt::Kind::UsingNamespace;
        outer.expr = parseWord();
        endStatement();
        return &outer;
    }
    for (int depth = m_depth; m_in.accept("::"); ++depth) {
        if (depth == kMaxNesting)
            refuseDepth(m_in.peek().span, "blocks");
        Stmt& next = make<Stmt>({.kind = Stmt::Kind::Namespace, .name = m_in.expectName("a namespace's name").text});
        std::exchange(inner, &next)->children.push_back(&next);
    }
    const Token& open = m_in.peek();
    m_in.expect("{", "to open the namespace");
    parseItems(inner->children, true);
    closeBlock(open);
    return &outer;
}

void Parser::closeBlock(const Token& open)
{
    if (!m_in.atEnd())
        m_in.close(open);
    else if (!m_mayEndEarly)
        refuse(open.span, "this '{' is never closed; add the missing '}'");
}

} // namespace warplens::sketch
