#include "core/sketch/lowering/Intrinsics.h"

namespace warplens::sketch {
namespace {

Type laneMaskType(const IntrinsicCall& call)
{
    return call.target.warpSize > 32 ? Type::U64 : Type::U32;
}

Value laneMask(IntrinsicCall& call, Op op, Type type, Operand input)
{
    const Operand lanes = call.emit.emitValue({.op = op, .type = type, .in = {input}});
    return call.calculator.make(laneMaskType(call), call.emit.convert(lanes, Type::U64, laneMaskType(call)));
}

Value shuffle(IntrinsicCall& call)
{
    call.accesses.require("shuffles", 30);
    Value value = call.arguments[0];
    const Operand lane = call.calculator.convert(call.arguments[1], Type::U32);
    const std::vector<Leaf>& leaves = call.types.leavesOf(value.type, call.emit.span());
    for (std::size_t at = 0; at < leaves.size(); ++at) {
        Operand& operand = value.leaves[at].operand;
        operand = call.emit.emitValue(
            {.op = Op::Shuffle, .type = registerType(leaves[at].type->scalar), .in = {operand, lane}});
    }
    return value;
}

Value vote(IntrinsicCall& call, std::string_view feature, int capability)
{
    call.accesses.require(feature, capability);
    return laneMask(call, Op::Ballot, Type::U32, call.calculator.truth(call.arguments[0]));
}

Value match(IntrinsicCall& call)
{
    call.accesses.require("__match_any_sync and __match_all_sync", 70);
    const Value value = call.calculator.arithmetic(Op::Move, call.arguments);
    return laneMask(call, Op::Match, value.type->size == 8 ? Type::U64 : Type::U32, value.operand());
}

Value reduce(IntrinsicCall& call, Op combine)
{
    call.accesses.require("warp reductions", 80);
    const Value value = call.calculator.wholeNumber(call.arguments[1], "a warp reduction");
    const Operand mask = call.emit.convert(call.calculator.convert(call.arguments[0], laneMaskType(call)),
                                           laneMaskType(call), Type::U64);
    const Type type = value.type->scalar;
    return call.calculator.make(
        type, call.emit.emitValue({.op = Op::Reduce, .type = type, .in = {value.operand(), mask}, .combine = combine}));
}

Value synchronizeBlock(IntrinsicCall& call)
{
    call.emit.emit({.op = Op::Barrier});
    return call.calculator.nothing();
}

Value synchronizeWarp(IntrinsicCall& call)
{
    const Operand mask =
        call.arguments.empty() ? Operand::constant(UINT32_MAX) : call.calculator.convert(call.arguments[0], Type::U32);
    call.emit.emit({.op = Op::WarpBarrier, .in = {mask}});
    return call.calculator.nothing();
}

} // namespace

void addWarpIntrinsics(std::vector<Intrinsic>& table)
{
    table.push_back({"__syncthreads", "", "Waits for all threads of the block.", 0, 0, 0, synchronizeBlock});
    table.push_back({"__syncwarp", "mask = 0xffffffff", "Waits for the lanes of the warp that the mask names.", 0, 1, 0,
                     synchronizeWarp});
    table.push_back({"__ballot", "predicate", "The active lanes whose predicate holds.", 1, 1, 0,
                     [](IntrinsicCall& call) { return vote(call, "__ballot", 20); }});
    // These have no help, since only the library calls them.
    table.push_back(
        {"__lanes_where", "", "", 1, 1, 0, [](IntrinsicCall& call) { return vote(call, "warp votes", 12); }});
    table.push_back({"__value_in_lane", "", "", 2, 2, 0, shuffle});
    table.push_back({"__lanes_with_same", "", "", 1, 1, 0, match});

    const std::initializer_list<std::pair<const char*, Op>> reductions{{"add", Op::Add},     {"min", Op::Minimum},
                                                                       {"max", Op::Maximum}, {"and", Op::And},
                                                                       {"or", Op::Or},       {"xor", Op::Xor}};
    for (const auto& [word, op] : reductions)
        table.push_back({fmt::format("__reduce_{}_sync", word), "mask, value",
                         "Combines the value over the lanes of the mask.", 2, 2, 0,
                         [op = op](IntrinsicCall& call) { return reduce(call, op); }});
}

} // namespace warplens::sketch
