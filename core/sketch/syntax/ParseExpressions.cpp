#include "core/sketch/syntax/Nesting.h"
#include "core/sketch/syntax/Operator.h"
#include "core/sketch/syntax/Parser.h"
#include "core/sketch/syntax/Refusals.h"
#include "core/sketch/syntax/Words.h"
#include "core/source/PastLimits.h"

namespace warplens::sketch {

using Kind = Expr::Kind;

namespace {

/// The subscripts, members and calls that end an expression. Brackets do not part such a chain: (a[i])[j].
int postfixLength(const Expr* expr)
{
    int length = 0;
    for (; expr->kind == Kind::Subscript || expr->kind == Kind::Member || expr->kind == Kind::Call ||
           expr->kind == Kind::Postfix;
         expr = expr->left)
        ++length;
    return length;
}

} // namespace

/// Gives the node the text from the token `first` up to here.
[[gnu::flatten]] const Expr* Parser::finish(const Expr& parts, std::size_t first)
{
    const auto hasEffects = [](const Expr* part) { return part && part->hasEffects; };
    Expr& expr = std::get<Pool<Expr>>(m_nodes).add(parts);
    expr.span = m_in.spanSince(first);
    expr.hasEffects = parts.kind == Kind::Assign || parts.kind == Kind::Call || parts.kind == Kind::Postfix ||
                      parts.is(Kind::Prefix, "++") || parts.is(Kind::Prefix, "--") || hasEffects(parts.left) ||
                      hasEffects(parts.right) || std::ranges::any_of(parts.arguments, hasEffects);
    return &expr;
}

const Expr* Parser::parseExpression()
{
    const std::size_t first = m_in.position();
    const Expr* expr = parseAssignment();
    while (m_in.accept(","))
        expr = finish({.kind = Kind::Binary, .text = ",", .left = expr, .right = parseAssignment()}, first);
    return expr;
}

const Expr* Parser::parseAssignment()
{
    const std::size_t first = m_in.position();
    const Expr* left = parseBinary(1);
    const Token& symbol = m_in.peek();
    if (symbol.kind != Token::Kind::Symbol || !(symbol.is("?") || isAssignment(symbol.text)))
        return left;
    const Nesting nesting(m_depth, symbol.span, "operators");
    m_in.take();
    if (!symbol.is("?")) {
        noteChange(left);
        return finish({.kind = Kind::Assign, .text = symbol.text, .left = left, .right = parseAssignment()}, first);
    }
    const Expr* chosen = parseExpression();
    m_in.expect(":", "between the two values after '?'");
    return finish(
        {.kind = Kind::Conditional, .left = chosen, .right = parseAssignment(), .arguments = make(std::vector{left})},
        first);
}

const Expr* Parser::parseBinary(int least)
{
    const std::size_t first = m_in.position();
    const Expr* left = parseUnary();
    for (;;) {
        const std::string_view symbol = m_in.peek().text;
        const int precedence = operatorFor(symbol).precedence;
        if (precedence < least || (m_isInTemplateArguments && (symbol == ">" || symbol == ">>")))
            return left;
        // A line that starts with * after a placeholder is a new statement.
        if (left->kind == Kind::Placeholder && m_in.peek().startsLine)
            return left;
        m_in.take();
        const Expr* right = parseBinary(precedence + 1);
        if (right->kind == Kind::Name && isOneOf(symbol, {"<", "<=", ">="}))
            m_uses.bounds.insert(right->text);
        left = finish({.kind = Kind::Binary, .text = symbol, .left = left, .right = right}, first);
    }
}

const Expr* Parser::parseUnary()
{
    const std::size_t first = m_in.position();
    const Token& token = m_in.peek();
    if (token.kind == Token::Kind::Symbol && isOneOf(token.text, {"-", "+", "!", "~", "*", "&", "++", "--"})) {
        const Nesting nesting(m_depth, m_in.take().span, "operators");
        const Expr* operand = parseUnary();
        if (token.is("++") || token.is("--"))
            noteChange(operand);
        return finish({.kind = Kind::Prefix, .text = token.text, .left = operand}, first);
    }
    if (token.is("(") && startsCast()) {
        const Nesting nesting(m_depth, m_in.take().span, "operators");
        const TypeSpec* type = parseTypeName();
        m_in.close(token);
        return m_in.at("{") ? parseList(type) : finish({.kind = Kind::Cast, .left = parseUnary(), .type = type}, first);
    }
    if (token.isName() && isOneOf(token.text, {"sizeof", "alignof", "__alignof__"}))
        return parseSizeOf();
    return parsePostfix();
}

const Expr* Parser::parseSizeOf()
{
    const std::size_t first = m_in.position();
    const Token& keyword = m_in.take();
    const Nesting nesting(m_depth, keyword.span, "operators");
    Expr expr{.kind = Kind::SizeOf, .text = keyword.is("sizeof") ? "sizeof" : "alignof"};
    if (m_in.at("(") && startsType(1) && startsCast()) {
        const Token& open = m_in.take();
        expr.type = parseTypeName();
        m_in.close(open);
    } else {
        expr.left = parseUnary();
    }
    return finish(expr, first);
}

const Expr* Parser::parsePostfix()
{
    const std::size_t first = m_in.position();
    const Expr* expr = parsePrimary();
    for (int length = postfixLength(expr); expr->kind != Kind::Placeholder; ++length) {
        const Token& symbol = m_in.peek();
        if (length > kMaxNesting)
            refuseDepth(symbol.span, "operators");
        if (symbol.is("[")) {
            expr = parseSubscript(expr, first);
        } else if (symbol.is("(")) {
            expr = finish({.kind = Kind::Call, .left = expr, .arguments = parseArguments()}, first);
        } else if (symbol.is(".") || symbol.is("->")) {
            if (symbol.is("->"))
                expr = finish({.kind = Kind::Prefix, .text = "*", .left = expr}, first);
            m_in.take();
            Expr member{.kind = Kind::Member, .left = expr};
            member.text = parsePath(member.path, false);
            expr = finish(member, first);
        } else if (symbol.is("++") || symbol.is("--")) {
            noteChange(expr);
            expr = finish({.kind = Kind::Postfix, .text = m_in.take().text, .left = expr}, first);
        } else {
            break;
        }
    }
    return expr;
}

const Expr* Parser::parseSubscript(const Expr* array, std::size_t first)
{
    const Token& open = m_in.take();
    const Nesting nesting(m_depth, open.span, "brackets");
    const Override inArguments(m_isInTemplateArguments, false);
    const Expr* index = parseExpression();
    m_in.close(open);

    int rank = 1;
    const Expr* root = array;
    for (; root->kind == Kind::Subscript; root = root->left)
        ++rank;
    if (root->kind == Kind::Name || root->kind == Kind::Member) {
        int& most = m_uses.subscripts[root->text];
        most = std::max(most, rank);
    }

    const bool isWritten = !open.isExpanded && !m_in.previous().isExpanded;
    const Span brackets = isWritten ? joined(open.span, m_in.previous().span) : Span();
    return finish({.kind = Kind::Subscript, .brackets = brackets, .left = array, .right = index}, first);
}

const Expr* Parser::parsePrimary()
{
    const std::size_t first = m_in.position();
    const Token& token = m_in.peek();
    switch (token.kind) {
    case Token::Kind::Name: return parseWord();
    case Token::Kind::Number: return finish({.kind = Kind::Number, .text = m_in.take().text}, first);
    case Token::Kind::Character: return finish({.kind = Kind::Character, .text = m_in.take().text}, first);
    case Token::Kind::String:
        while (m_in.peek().kind == Token::Kind::String)
            m_in.take();
        return finish({.kind = Kind::String, .text = token.text}, first);
    default: break;
    }
    if (token.is("::"))
        return parseWord();
    if (token.is("{"))
        return parseList(nullptr);
    if (token.is("[") && isOneOf(m_in.peek(m_in.closerOf(0) + 1).text, {"(", "{", "<", "__device__"}))
        refuseConstruct(token.span, "lambdas");
    if (m_in.accept("..."))
        return finish({.kind = Kind::Placeholder}, first);
    if (!m_in.accept("("))
        m_in.fail("a value");
    const Nesting nesting(m_depth, token.span, "brackets");
    const Override inArguments(m_isInTemplateArguments, false);
    const Expr* inner = parseExpression();
    m_in.close(token);
    return inner;
}

const Expr* Parser::parseWord()
{
    const std::size_t first = m_in.position();
    const Token& word = m_in.peek();
    if (isOneOf(word.text, {"static_cast", "reinterpret_cast", "const_cast"}))
        return parseNamedCast();
    if ((word.is("new") || word.is("delete")) && (m_in.peek(1).isName() || m_in.at("]", 2)))
        refuseConstruct(word.span, "new and delete");
    if (!isAnyOf(m_in.peek(1), {"(", "{", "<", "::"}) && isPlainName(word))
        return finish({.kind = Kind::Name, .text = m_in.take().text}, first);
    const std::size_t length = std::max<std::size_t>(nameLength(0), 1);
    if (startsType() && (m_in.at("(", length) || m_in.at("{", length))) {
        Specifiers ignored;
        const TypeSpec* type = parseBaseType(ignored);
        if (m_in.at("{"))
            return parseList(type);
        if (!m_in.at("("))
            m_in.fail("a value in brackets after the type");
        return finish({.kind = Kind::Construct, .type = type, .arguments = parseArguments()}, first);
    }
    if (isKeyword(word.text))
        m_in.fail("a value");
    Expr name{.kind = Kind::Name};
    name.text = parsePath(name.path, false);
    return finish(name, first);
}

const Expr* Parser::parseNamedCast()
{
    const std::size_t first = m_in.position();
    const Token& keyword = m_in.take();
    const Nesting nesting(m_depth, keyword.span, "brackets");
    const Token& angle = m_in.peek();
    m_in.expect("<", "and a type after the cast");
    const TypeSpec* type = parseTypeName();
    m_in.close(angle);
    const Token& open = m_in.peek();
    m_in.expect("(", "before the value to cast");
    const Override inArguments(m_isInTemplateArguments, false);
    const Expr* operand = parseExpression();
    m_in.close(open);
    return finish({.kind = Kind::Cast, .left = operand, .type = type}, first);
}

const Expr* Parser::parseList(const TypeSpec* type)
{
    const std::size_t first = m_in.position();
    return finish({.kind = Kind::List, .type = type, .arguments = parseArguments()}, first);
}

/// At the ( or { that opens them.
Exprs Parser::parseArguments()
{
    const Token& open = m_in.take();
    const Nesting nesting(m_depth, open.span, "brackets");
    const Override inArguments(m_isInTemplateArguments, false);
    std::vector<const Expr*> arguments;
    while (!m_in.at(open.is("(") ? ")" : "}")) {
        const std::size_t first = m_in.position();
        if (open.is("{") && m_in.accept(".")) {
            const std::string_view name = m_in.expectName("the name of a member").text;
            m_in.accept("=");
            arguments.push_back(finish({.kind = Kind::Designated, .text = name, .left = parseAssignment()}, first));
        } else {
            arguments.push_back(parseAssignment());
        }
        if (!m_in.accept(",") && !m_in.at("..."))
            break;
    }
    m_in.close(open);
    return make(std::move(arguments));
}

void Parser::noteChange(const Expr* target)
{
    while (target->kind == Kind::Member)
        target = target->left;
    if (target->kind == Kind::Name)
        m_body->changedNames.insert(target->text);
}

} // namespace warplens::sketch
