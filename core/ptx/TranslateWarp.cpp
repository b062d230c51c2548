#include "core/ptx/Translation.h"

namespace warplens::ptx {
namespace {

Operand activeLanes(Builder& b)
{
    return b.lanesWhere(Op::Ballot, Type::U32, number(1));
}

/// The lanes that the instruction names; those of the forms without .sync name all.
Operand memberMask(Translation& t)
{
    return t.mnemonic.has("sync") ? t.in(t.operandCount() - 1, Type::U32) : number(~0U);
}

void shuffle(Translation& t)
{
    Builder& b = t.b;
    const Mnemonic& mnemonic = t.mnemonic;
    const auto s32 = [&b](Op op, Operand x, Operand y) { return b.compute(op, Type::S32, x, y); };
    const Operand lane = b.lane();
    const Operand wanted = s32(Op::And, t.in(2, Type::U32), number(31));
    const Operand segmentBits = b.bitField(Type::U32, t.in(3, Type::U32), 8, 5);
    const Operand laneBits = s32(Op::Xor, segmentBits, number(31));
    const Operand first = s32(Op::And, lane, segmentBits);
    const Operand limit = s32(Op::Or, first, s32(Op::And, t.in(3, Type::U32), laneBits));

    const Operand source = mnemonic.has("idx")    ? s32(Op::Or, first, s32(Op::And, wanted, laneBits))
                           : mnemonic.has("bfly") ? s32(Op::Xor, lane, wanted)
                                                  : s32(mnemonic.has("up") ? Op::Subtract : Op::Add, lane, wanted);
    const Operand isInRange =
        mnemonic.has("up") ? s32(Op::LessOrEqual, limit, source) : s32(Op::LessOrEqual, source, limit);
    const Operand value = b.shuffle(t.in(1, Type::U32), b.compute(Op::Select, Type::U32, isInRange, source, lane));
    t.outWithPredicate(value, Type::U32, isInRange);
}

void vote(Translation& t)
{
    Builder& b = t.b;
    const Mnemonic& mnemonic = t.mnemonic;
    const auto voters = [&](Operand holds) {
        return b.compute(Op::And, Type::U32, b.lanesWhere(Op::Ballot, Type::U32, holds), memberMask(t));
    };
    const auto nobody = [&](Operand holds) { return b.compute(Op::Equal, Type::U32, voters(holds), number(0)); };
    const Operand holds = t.predicate(1);
    if (mnemonic.has("ballot"))
        t.out(voters(holds), Type::U32);
    else if (mnemonic.has("any"))
        t.out(b.negate(nobody(holds)), Type::U32);
    else if (mnemonic.has("all"))
        t.out(nobody(b.negate(holds)), Type::U32);
    else
        t.out(b.compute(Op::Or, Type::U32, nobody(holds), nobody(b.negate(holds))), Type::U32);
}

void match(Translation& t, Type type)
{
    Builder& b = t.b;
    const Operand members = b.compute(Op::And, Type::U32, activeLanes(b), memberMask(t));
    const Operand peers = b.compute(Op::And, Type::U32, b.lanesWhere(Op::Match, widened(type), t.in(1, type)), members);
    const Operand allAgree = b.compute(Op::Equal, Type::U32, peers, members);
    t.outWithPredicate(t.mnemonic.has("any") ? peers : b.compute(Op::Select, Type::U32, allAgree, members, number(0)),
                       Type::U32, allAgree);
}

bool reduce(Translation& t, Type type)
{
    constexpr std::array<std::pair<std::string_view, Op>, 6> kCombines{{{"add", Op::Add},
                                                                        {"min", Op::Minimum},
                                                                        {"max", Op::Maximum},
                                                                        {"and", Op::And},
                                                                        {"or", Op::Or},
                                                                        {"xor", Op::Xor}}};
    for (const auto& [suffix, op] : kCombines) {
        if (t.mnemonic.has(suffix) && (type == Type::U32 || type == Type::S32)) {
            t.out(t.b.reduce(op, type, t.in(1, type), memberMask(t)), type);
            return true;
        }
    }
    return false;
}

void elect(Translation& t)
{
    const Operand leader = t.b.lowestOf(memberMask(t));
    t.outWithPredicate(leader, Type::U32, t.b.compute(Op::Equal, Type::U32, t.b.lane(), leader));
}

/// bar.red counts through a hidden word, which every thread reads before and after all have added to it.
void countAtBarrier(Translation& t)
{
    Builder& b = t.b;
    const Instruction barrier{.op = Op::Barrier,
                              .in = {t.in(1, Type::U32), t.operandCount() > 3 ? t.in(2, Type::U32) : Operand()}};
    if (t.operandCount() > 3) {
        b.add(barrier);
        return t.outUnknown();
    }
    const Operand counter = b.produce({.type = Type::U64, .target = b.graph().voteCounter()}, Step::Role::Variable);
    const auto touch = [&](Operation operation, Operand addend) {
        const Operand held = Operand::of(b.newRegister(Type::U32));
        b.access({.transfer = {.operation = operation, .parts = {{.value = held}}},
                  .space = Space::Global,
                  .isSilent = true},
                 counter, addend);
        return held;
    };
    const bool needsAll = t.mnemonic.has("and");
    const Operand before = touch(Operation::Load, {});
    b.add(barrier);
    touch(Operation::Atomic, needsAll ? b.negate(t.predicate(2)) : t.predicate(2));
    b.add(barrier);
    const Operand votes = b.compute(Op::Subtract, Type::U32, touch(Operation::Load, {}), before);
    t.out(t.mnemonic.has("popc") ? votes : b.compute(needsAll ? Op::Equal : Op::NotEqual, Type::U32, votes, number(0)),
          Type::U32);
}

void barrier(Translation& t)
{
    const Mnemonic& mnemonic = t.mnemonic;
    if (mnemonic.has("warp")) {
        t.b.add({.op = Op::WarpBarrier, .in = {t.in(0, Type::U32)}});
    } else if (mnemonic.has("cluster")) {
        if (mnemonic.has("wait"))
            t.b.add({.op = Op::Barrier});
    } else if (mnemonic.has("red")) {
        countAtBarrier(t);
    } else {
        const Operand threads = t.operandCount() > 1 ? t.in(1, Type::U32) : Operand();
        t.b.add({.op = mnemonic.has("arrive") ? Op::Arrive : Op::Barrier, .in = {t.in(0, Type::U32), threads}});
    }
}

} // namespace

bool translateWarp(Translation& t)
{
    const Mnemonic& mnemonic = t.mnemonic;
    const Type type = mnemonic.type().value_or(Type::U32);
    if (mnemonic.is("redux"))
        return reduce(t, type);
    if (mnemonic.is("shfl"))
        shuffle(t);
    else if (mnemonic.is("vote"))
        vote(t);
    else if (mnemonic.is("match"))
        match(t, type);
    else if (mnemonic.is("activemask"))
        t.out(activeLanes(t.b), Type::U32);
    else if (mnemonic.is("elect"))
        elect(t);
    else if (mnemonic.isAnyOf({"bar", "barrier"}))
        barrier(t);
    else if (mnemonic.isAnyOf({"membar", "fence"}))
        t.b.fence();
    else
        return false;
    return true;
}

} // namespace warplens::ptx
