#include "core/sketch/syntax/DirectiveCondition.h"

#include "core/program/Arithmetic.h"
#include "core/sketch/syntax/Literals.h"
#include "core/sketch/syntax/Operator.h"
#include "core/sketch/syntax/Parser.h"

namespace warplens::sketch {
namespace {

/// The preprocessor computes in 64 bits.
struct Number {
    std::uint64_t bits = 0;
    bool isUnsigned = false;
};

Number truth(bool holds)
{
    return {holds ? 1U : 0U};
}

Number valueOf(const Expr& expr);

Number combined(const Expr& expr, Number left)
{
    if (expr.text == "&&" || expr.text == "||")
        return truth(expr.text == "&&" ? left.bits && valueOf(*expr.right).bits
                                       : left.bits || valueOf(*expr.right).bits);
    Number right = valueOf(*expr.right);
    if (expr.text == ",")
        return right;
    const Operator meaning = operatorFor(expr.text);
    const bool isUnsigned = left.isUnsigned || (right.isUnsigned && !meaning.isShift());
    if (meaning.swapsInputs)
        std::swap(left, right);
    const auto bits = evaluate({.op = meaning.op, .type = isUnsigned ? Type::U64 : Type::S64}, left.bits, right.bits);
    if (!bits)
        refuse(expr.span, "this condition divides by zero");
    return {*bits, isUnsigned && !meaning.isComparison()};
}

Number prefixed(std::string_view symbol, Number operand)
{
    if (symbol == "!")
        return truth(operand.bits == 0);
    return {symbol == "-" ? 0 - operand.bits : symbol == "~" ? ~operand.bits : operand.bits, operand.isUnsigned};
}

Number valueOf(const Expr& expr)
{
    switch (expr.kind) {
    case Expr::Kind::Number: {
        const Literal literal = readNumber(expr.text, expr.span);
        if (isFloat(literal.type))
            break;
        return {literal.bits, literal.type == Type::U64 || expr.text.find_first_of("uU") != std::string_view::npos};
    }
    case Expr::Kind::Character: return {static_cast<std::uint64_t>(std::int64_t{readCharacter(expr.text, expr.span)})};
    case Expr::Kind::Prefix: return prefixed(expr.text, valueOf(*expr.left));
    case Expr::Kind::Conditional: return valueOf(valueOf(*expr.arguments[0]).bits ? *expr.left : *expr.right);
    case Expr::Kind::Binary: {
        const std::vector<const Expr*> chain = operatorChain(expr);
        Number result = valueOf(*chain.front()->left);
        for (const Expr* link : chain)
            result = combined(*link, result);
        return result;
    }
    default: break;
    }
    refuse(expr.span, "#if can only compute with whole numbers and macros");
}

/// Tests such as __has_include(<x>) count as 0, together with their arguments.
std::vector<Token> withNamesAsNumbers(std::span<const Token> tokens)
{
    std::vector<Token> result;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        Token& token = result.emplace_back(tokens[at]);
        if (!token.isName())
            continue;
        token.kind = Token::Kind::Number;
        token.text = token.is("true") ? "1" : "0";
        if (at + 1 < tokens.size() && tokens[at + 1].is("(")) {
            while (at + 1 < tokens.size() && !tokens[at].is(")"))
                ++at;
        }
    }
    return result;
}

} // namespace

std::int64_t directiveValue(std::span<const Token> tokens, Span directive)
{
    if (tokens.empty())
        refuse(directive, "write a condition after this directive");
    Parser parser;
    return static_cast<std::int64_t>(valueOf(parser.parseFormula(withNamesAsNumbers(tokens))).bits);
}

} // namespace warplens::sketch
