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
    case codeOf("||"): return {Op::Or, 1};
    case codeOf("&&"): return {Op::And, 2};
    case codeOf("|"): return {Op::Or, 3};
    case codeOf("^"): return {Op::Xor, 4};
    case codeOf("&"): return {Op::And, 5};
    case codeOf("=="): return {Op::Equal, 6};
    case codeOf("!="): return {Op::NotEqual, 6};
    case codeOf("<"): return {Op::Less, 7};
    case codeOf(">"): return {Op::Less, 7, true};
    case codeOf("<="): return {Op::LessOrEqual, 7};
    case codeOf(">="): return {Op::LessOrEqual, 7, true};
    case codeOf("<<"): return {Op::ShiftLeft, 8};
    case codeOf(">>"): return {Op::ShiftRight, 8};
    case codeOf("+"): return {Op::Add, 9};
    case codeOf("-"): return {Op::Subtract, 9};
    case codeOf("*"): return {Op::Multiply, 10};
    case codeOf("/"): return {Op::Divide, 10};
    case codeOf("%"): return {Op::Remainder, 10};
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
