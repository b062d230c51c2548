#include "core/sketch/syntax/Nesting.h"
#include "core/sketch/syntax/Parser.h"
#include "core/sketch/syntax/Refusals.h"
#include "core/sketch/syntax/Words.h"

namespace warplens::sketch {

const Stmt* Parser::parseStatement()
{
    while (m_in.at("[") && m_in.at("[", 1))
        m_in.skipBrackets();
    const Token& token = m_in.peek();
    const std::string_view word = token.text;
    if (word == "{")
        return parseBlock();
    if (m_in.accept(";") || (word == "..." && !isAssignment(m_in.peek(1).text) && m_in.accept("...")))
        return &kEmptyStatement;
    if (word == "if")
        return parseIf();
    if (word == "for")
        return parseFor();
    if (word == "while" || word == "switch")
        return parseWhileOrSwitch();
    if (word == "do")
        return parseDo();
    if (word == "case" || word == "default")
        return parseCase();
    if (word == "break" || word == "continue" || word == "return")
        return parseJump();
    if (word == "using")
        return parseUsing();
    if (word == "namespace")
        return parseNamespace();
    if (word == "static_assert")
        return parseStaticAssert();
    if (word == "else")
        refuse(token.span, "this 'else' has no 'if' before it; put several statements of an 'if' in { }");
    if (isOneOf(word, {"asm", "__asm__", "__asm"}))
        refuseConstruct(token.span, "inline PTX");
    if (word == "goto" || word == "try" || word == "throw")
        refuseConstruct(token.span, word == "goto" ? "goto" : "exceptions");
    return parseSimpleStatement();
}

const Stmt* Parser::parseSimpleStatement()
{
    // A label matters only to a goto, which is refused where it stands.
    if (m_in.at(":", 1) && nameLength(0) == 1) {
        m_in.moveTo(m_in.position() + 2);
        return &kEmptyStatement;
    }
    if (startsDeclaration())
        return parseDeclaration(Context::Block);
    if (skipLaunch())
        return &kEmptyStatement;
    const Expr* expr = parseExpression();
    endStatement();
    return &make<Stmt>({.kind = Stmt::Kind::Expression, .span = expr->span, .expr = expr});
}

const Stmt* Parser::parseSubstatement()
{
    if (m_in.at("{"))
        return parseBlock();
    const Nesting nesting(m_depth, m_in.peek().span, "blocks");
    const NameScope scope(*this);
    return parseStatement();
}

const Stmt* Parser::parseBlock()
{
    const Token& open = m_in.peek();
    m_in.expect("{", "to open the body");
    const Nesting nesting(m_depth, open.span, "blocks");
    const NameScope scope(*this);
    Stmt& block = make<Stmt>({.kind = Stmt::Kind::Block, .span = open.span});
    while (!m_in.atEnd() && !m_in.at("}"))
        block.children.push_back(parseStatement());
    closeBlock(open);
    return &block;
}

/// In the brackets of an if, a switch or a for.
const Stmt* Parser::parseHeaderDeclaration()
{
    const Span start = m_in.peek().span;
    const Stmt* statement = parseDeclaration(Context::Header);
    if (!statement->declaration)
        refuse(start, "only a variable can be declared in these brackets; check for a missing ')'");
    return statement;
}

/// Reads `(condition)`, which may declare a variable first.
void Parser::parseCondition(Stmt& statement)
{
    const Token& open = m_in.peek();
    m_in.expect("(", "before the condition");
    if (statement.kind != Stmt::Kind::Loop && statement.kind != Stmt::Kind::DoLoop && startsDeclaration() &&
        !m_in.at("*", 1) && !m_in.at("&", 1)) {
        statement.start = parseHeaderDeclaration();
        const std::vector<Declarator>& declared = statement.start->declaration->declarators;
        if (!m_in.accept(";") && !declared.empty())
            statement.expr =
                &make<Expr>({.kind = Expr::Kind::Name, .text = declared[0].name, .span = declared[0].span});
    }
    if (!statement.expr)
        statement.expr = parseExpression();
    m_in.close(open);
    statement.span = joined(statement.span, m_in.previous().span);
}

const Stmt* Parser::parseIf()
{
    const NameScope scope(*this);
    Stmt& first = make<Stmt>();
    // A chain of `else if` is read in a loop, so that its length is no nesting.
    for (Stmt* link = &first;;) {
        link->kind = Stmt::Kind::If;
        link->span = m_in.take().span;
        link->isConstexpr = m_in.accept("constexpr");
        parseCondition(*link);
        link->body = parseSubstatement();
        if (!m_in.accept("else"))
            return &first;
        if (!m_in.at("if")) {
            link->otherwise = parseSubstatement();
            return &first;
        }
        Stmt& next = make<Stmt>();
        std::exchange(link, &next)->otherwise = &next;
    }
}

const Stmt* Parser::parseFor()
{
    const NameScope scope(*this);
    Stmt& loop = make<Stmt>({.kind = Stmt::Kind::Loop, .span = m_in.take().span});
    const Token& open = m_in.peek();
    m_in.expect("(", "after 'for'");
    if (startsDeclaration())
        loop.start = parseHeaderDeclaration();
    else if (!m_in.at(";"))
        loop.start = &make<Stmt>({.kind = Stmt::Kind::Expression, .span = open.span, .expr = parseExpression()});

    const auto isCutShort = [&] { return m_in.previous().is("...") && m_in.at(")"); };
    if (loop.start && loop.start->declaration && m_in.accept(":")) {
        if (m_in.at("{"))
            refuseConstruct(m_in.peek().span, "a loop over a list in braces");
        loop.kind = Stmt::Kind::ForEach;
        loop.expr = parseAssignment();
    } else {
        if (!isCutShort()) {
            m_in.expect(";", "after the start of the loop");
            loop.expr = m_in.at(";") ? nullptr : parseExpression();
        }
        if (isCutShort()) {
            loop.expr = &make<Expr>({.kind = Expr::Kind::Placeholder, .span = m_in.previous().span});
        } else {
            m_in.expect(";", "after the condition of the loop");
            loop.step = m_in.at(")") ? nullptr : parseExpression();
        }
    }
    m_in.close(open);
    loop.span = joined(loop.span, m_in.previous().span);
    loop.body = parseSubstatement();
    return &loop;
}

const Stmt* Parser::parseWhileOrSwitch()
{
    const NameScope scope(*this);
    const Token& keyword = m_in.take();
    Stmt& statement =
        make<Stmt>({.kind = keyword.is("while") ? Stmt::Kind::Loop : Stmt::Kind::Switch, .span = keyword.span});
    parseCondition(statement);
    statement.body = parseSubstatement();
    return &statement;
}

const Stmt* Parser::parseDo()
{
    const Span keyword = m_in.take().span;
    Stmt& loop = make<Stmt>({.kind = Stmt::Kind::DoLoop, .body = parseSubstatement()});
    m_in.expect("while", "after the body of 'do'");
    parseCondition(loop);
    loop.span = keyword;
    endStatement();
    return &loop;
}

const Stmt* Parser::parseCase()
{
    const Token& keyword = m_in.take();
    Stmt& label = make<Stmt>({.kind = Stmt::Kind::Case, .span = keyword.span});
    if (keyword.is("case"))
        label.expr = parseAssignment();
    m_in.expect(":", "after the case");
    return &label;
}

const Stmt* Parser::parseJump()
{
    const Token& keyword = m_in.take();
    Stmt& jump = make<Stmt>({.span = keyword.span});
    jump.kind = keyword.is("break")      ? Stmt::Kind::Break
                : keyword.is("continue") ? Stmt::Kind::Continue
                                         : Stmt::Kind::Return;
    if (jump.kind == Stmt::Kind::Return && !m_in.at(";") && !m_in.atEnd())
        jump.expr = parseExpression();
    endStatement();
    return &jump;
}

/// Passes over `kernel<<<grid, block>>>(arguments);`.
bool Parser::skipLaunch()
{
    const std::size_t name = nameLength(0);
    if (name == 0 || !m_in.at("<<", name) || !m_in.at("<", name + 1))
        return false;
    while (!m_in.atEnd() && !m_in.accept(";") && !(m_in.previous().is(")") && m_in.peek().startsLine))
        m_in.take();
    return true;
}

/// The semicolon may be missing at the very end and after a placeholder.
void Parser::endStatement()
{
    if (!m_in.peek().startsLine)
        m_in.accept("...");
    if (!m_in.accept(";") && !m_in.atEnd() && !m_in.previous().is("..."))
        m_in.expect(";", "to end the statement");
}

} // namespace warplens::sketch
