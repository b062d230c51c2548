#include "core/ptx/Atomics.h"

#include <algorithm>

namespace warplens::ptx {
namespace {

constexpr int kFirstWithReductions = 80;

Operation kindOf(const Transfer& transfer, const AccessForm& form, bool resultIsUsed, int capability)
{
    const bool swaps = transfer.atomic == AtomicOp::Exchange || transfer.atomic == AtomicOp::CompareAndSwap;
    const bool isWord = transfer.width == 4 && !isFloat(transfer.parts.front().type);
    if (!isWord)
        return swaps && transfer.width >= 4 ? Operation::Atomic : Operation::AtomicLoop;
    const bool addsOne =
        (transfer.atomic == AtomicOp::Add && form.operand == 1) ||
        (transfer.atomic == AtomicOp::Increment && form.operand && static_cast<std::uint32_t>(*form.operand) == ~0U);
    return addsOne && !resultIsUsed && capability >= kFirstWithReductions ? Operation::AtomicIncrement
                                                                          : Operation::Atomic;
}

/// How lanes pool their operands.
enum class Pooling {
    None,
    Equal,   ///< They are all the same, so their sum is a product.
    Reduced, ///< Nobody wants the old value.
    Scanned, ///< Each wants the old value, which takes a scan. Only a full warp makes one.
};

/// The sum of the values in the lanes below, in a full warp.
Operand sumBelow(Builder& b, Operand value)
{
    Operand sum = value;
    for (int distance = 1; distance < 32; distance *= 2) {
        const Operand lower = b.shuffle(sum, b.compute(Op::Subtract, Type::U32, b.lane(), number(distance)));
        const Operand hasLower = b.compute(Op::LessOrEqual, Type::U32, number(distance), b.lane());
        sum = b.compute(Op::Select, Type::U32, hasLower, b.compute(Op::Add, Type::U32, sum, lower), sum);
    }
    return b.compute(Op::Subtract, Type::U32, sum, value);
}

void pool(Builder& b, Step step, Pooling pooling)
{
    const auto u32 = [&b](Op op, Operand x, Operand y = {}, Operand z = {}) {
        return b.compute(op, Type::U32, x, y, z);
    };
    Access& access = b.graph().accessOf(step);
    access.note = "the lanes of a warp combine their operands, and one of them makes the access";
    Part& part = access.transfer.parts.front();
    const Operand old = Operand::of(b.newRegister(Type::U32));
    const Register result = std::exchange(part.value, old).asRegister();
    const Operand operand = step.instruction.in[1];

    Operand peers = b.lanesWhere(Op::Match, step.instruction.type, step.instruction.in[0]);
    Operand below = u32(Op::Multiply, u32(Op::PopCount, u32(Op::And, peers, b.lanesBelow())), operand);
    if (pooling == Pooling::Scanned) {
        const Operand isFull = u32(Op::Equal, peers, number(~0U));
        peers = u32(Op::Select, isFull, peers, u32(Op::ShiftLeft, number(1), b.lane()));
        below = u32(Op::Select, isFull, sumBelow(b, operand), number(0));
    }
    const Operand leader = b.lowestOf(peers);
    step.instruction.in[1] = b.reduce(*combinerOf(access.transfer.atomic), part.type, operand, peers);
    b.when(u32(Op::Equal, b.lane(), leader), [&] { b.add(step.instruction); });
    b.move(result, u32(Op::Add, b.shuffle(old, leader), below));
}

} // namespace

void chooseAtomics(Builder& builder, const std::vector<AccessForm>& forms, const std::vector<bool>& isUsed,
                   const std::vector<char>& varies, int capability)
{
    Graph& graph = builder.graph();
    const auto isUniform = [&](Operand operand) { return !operand.isRegister() || varies[operand.asRegister()] == 0; };
    const auto isSharedAtomic = [&](const Step& step) {
        return step.isAccess() && graph.accessOf(step).space == Space::Shared &&
               isAtomic(graph.accessOf(step).transfer.operation);
    };
    const auto choose = [&](const Step& step) {
        if (!isSharedAtomic(step))
            return Pooling::None;
        Transfer& transfer = graph.accessOf(step).transfer;
        const bool resultIsUsed = !transfer.parts.empty() && isUsed[transfer.parts.front().value.asRegister()];
        transfer.operation = kindOf(transfer, forms[step.instruction.target], resultIsUsed, capability);
        if (transfer.operation != Operation::Atomic || transfer.width != 4 || !combinerOf(transfer.atomic) ||
            !isUniform(step.instruction.in[0]))
            return Pooling::None;
        if (transfer.atomic == AtomicOp::Add && (resultIsUsed || isUniform(step.instruction.in[1])))
            return isUniform(step.instruction.in[1]) ? Pooling::Equal : Pooling::Scanned;
        return !resultIsUsed && capability >= kFirstWithReductions ? Pooling::Reduced : Pooling::None;
    };

    for (int number = static_cast<int>(graph.blocks.size()) - 1; number >= 0; --number) {
        if (std::ranges::none_of(graph.blocks[number].steps, isSharedAtomic))
            continue;
        Block block = std::exchange(graph.blocks[number], {});
        graph.blocks[number].forbidsUnrolling = block.forbidsUnrolling;
        builder.continueIn(number);
        for (Step& step : block.steps) {
            builder.setSource(step.statement, step.instruction.span);
            if (const Pooling pooling = choose(step); pooling != Pooling::None)
                pool(builder, step, pooling);
            else
                graph.blocks[builder.currentBlock()].steps.push_back(std::move(step));
        }
        builder.setSource(nullptr, block.span);
        builder.branch(block.condition, block.next, block.otherwise);
    }
}

} // namespace warplens::ptx
