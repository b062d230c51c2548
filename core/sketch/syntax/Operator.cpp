#include "core/sketch/syntax/Operator.h"

namespace warplens::sketch {
namespace {

/// A symbol of one or two letters as a number to switch on; 0 for anything else.
constexpr int codeOf(std::string_view symbol)
{
    const auto byte = [symbol](std::size_t at) { return static_cast<unsigned char>(symbol[at]); };
    return symbol.size() == 1 ? byte(0) : symbol.size() == 2 ? byte(0) << 8 | byte(1) : 0;
}

} // namespace

Operator operatorFor(std::string_view symbol)
{
    switch (codeOf(symbol)) {
    case codeOf("||"): return {.op = Op::Or, .precedence = 1};
    case codeOf("&&"): return {.op = Op::And, .precedence = 2};
    case codeOf("|"): return {.op = Op::Or, .precedence = 3};
    case codeOf("^"): return {.op = Op::Xor, .precedence = 4};
    case codeOf("&"): return {.op = Op::And, .precedence = 5};
    case codeOf("=="): return {.op = Op::Equal, .precedence = 6};
    case codeOf("!="): return {.op = Op::NotEqual, .precedence = 6};
    case codeOf("<"): return {.op = Op::Less, .precedence = 7};
    case codeOf(">"): return {.op = Op::Less, .swapsInputs = true, .precedence = 7};
    case codeOf("<="): return {.op = Op::LessOrEqual, .precedence = 7};
    case codeOf(">="): return {.op = Op::LessOrEqual, .swapsInputs = true, .precedence = 7};
    case codeOf("<<"): return {.op = Op::ShiftLeft, .precedence = 8};
    case codeOf(">>"): return {.op = Op::ShiftRight, .precedence = 8};
    case codeOf("+"): return {.op = Op::Add, .precedence = 9};
    case codeOf("-"): return {.op = Op::Subtract, .precedence = 9};
    case codeOf("*"): return {.op = Op::Multiply, .precedence = 10};
    case codeOf("/"): return {.op = Op::Divide, .precedence = 10};
    case codeOf("%"): return {.op = Op::Remainder, .precedence = 10};
    default: return {};
    }
}

std::vector<const Expr*> operatorChain(const Expr& last)
{
    std::size_t length = 0;
    for (const Expr* link = &last; link->kind == Expr::Kind::Binary; link = link->left)
        ++length;
    std::vector<const Expr*> chain(length);
    for (const Expr* link = &last; length > 0; link = link->left)
        chain[--length] = link;
    return chain;
}

} // namespace warplens::sketch
