#include "core/sketch/syntax/Operator.h"

#include <algorithm>
#include <unordered_map>

namespace warplens::sketch {

Operator operatorFor(std::string_view symbol)
{
    static const std::unordered_map<std::string_view, Operator> operators{
        {"+", {Op::Add}},        {"-", {Op::Subtract}},     {"*", {Op::Multiply}},   {"/", {Op::Divide}},
        {"%", {Op::Remainder}},  {"&", {Op::And}},          {"|", {Op::Or}},         {"^", {Op::Xor}},
        {"<<", {Op::ShiftLeft}}, {">>", {Op::ShiftRight}},  {"==", {Op::Equal}},     {"!=", {Op::NotEqual}},
        {"<", {Op::Less}},       {"<=", {Op::LessOrEqual}}, {">", {Op::Less, true}}, {">=", {Op::LessOrEqual, true}}};
    return operators.at(symbol);
}

std::vector<const Expr*> operatorChain(const Expr& last)
{
    std::vector<const Expr*> chain;
    for (const Expr* link = &last; link->kind == Expr::Kind::Binary; link = link->left)
        chain.push_back(link);
    std::ranges::reverse(chain);
    return chain;
}

} // namespace warplens::sketch
