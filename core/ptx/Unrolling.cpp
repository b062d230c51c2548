#include "core/ptx/Loops.h"
#include "core/ptx/Mnemonic.h"

#include <algorithm>

namespace warplens::ptx {
namespace {

// The largest bodies that ptxas 13.0 was seen to unroll, in machine instructions.
constexpr int kLargestWithGlobalLoads = 49;
constexpr int kLargestOfSharedLoads = 104;
constexpr int kLargestOtherwise = 21;

bool isWorthUnrolling(const Graph& graph, const Block& block)
{
    int size = 1;
    int sharedLoads = 0;
    bool loadsGlobal = false;
    const Statement* counted = nullptr;
    for (const Step& step : block.steps) {
        if (step.ordersMemory() || step.instruction.op == Op::Shuffle || step.instruction.op == Op::Ballot)
            return false;
        if (step.isAccess()) {
            const Access& access = graph.accessOf(step);
            if (isAtomic(access.transfer.operation))
                return false;
            size += access.transfer.offset != 0 ? 1 : 0;
            sharedLoads += isLoad(access.transfer.operation) && access.space == Space::Shared ? 1 : 0;
            loadsGlobal |= isLoad(access.transfer.operation) && access.space == Space::Global;
        }
        if (std::exchange(counted, step.statement) == step.statement)
            continue;
        const Mnemonic mnemonic(step.statement->name);
        if (mnemonic.isAnyOf({"div", "rem"}))
            size += 20;
        else if (!mnemonic.isAnyOf({"mov", "cvta", "neg", "abs"}) && !mnemonic.has("param"))
            ++size;
    }
    return size <= (loadsGlobal               ? kLargestWithGlobalLoads
                    : 4 * sharedLoads >= size ? kLargestOfSharedLoads
                                              : kLargestOtherwise);
}

/// What a register held when the iteration began, plus a constant. With no register it is the constant alone.
struct Offset {
    Register start = kNone;
    std::uint64_t constant = 0;
};

/// The comparison that ends a counted loop.
struct ExitTest {
    Instruction comparison;
    std::array<Offset, 2> sides;
    std::array<std::uint64_t, 2> strides{};
};

std::optional<ExitTest> exitTestOf(const Block& block)
{
    std::map<Register, std::optional<Offset>> written;
    std::map<Register, ExitTest> tests;
    const auto read = [&](Operand operand) -> std::optional<Offset> {
        if (!operand.isRegister())
            return operand.isConstant() ? std::optional(Offset{kNone, operand.bits}) : std::nullopt;
        const auto found = written.find(operand.asRegister());
        return found == written.end() ? Offset{operand.asRegister()} : found->second;
    };
    for (const Step& step : block.steps) {
        const Instruction& instruction = step.instruction;
        if (step.isAccess() || instruction.result == kNone)
            continue;
        const auto a =
            step.role == Step::Role::Plain && !isFloat(instruction.type) ? read(instruction.in[0]) : std::nullopt;
        const auto b = read(instruction.in[1]);
        const bool copiesTest = instruction.op == Op::Move && instruction.in[0].isRegister() &&
                                tests.contains(instruction.in[0].asRegister());
        if (copiesTest)
            tests[instruction.result] = tests[instruction.in[0].asRegister()];
        else if (a && b && instruction.op >= Op::Equal && instruction.op <= Op::LessOrEqual)
            tests[instruction.result] = {instruction, {*a, *b}};
        else
            tests.erase(instruction.result);
        const bool adds = instruction.op == Op::Add && a && b && b->start == kNone;
        written[instruction.result] = instruction.op == Op::Move ? a
                                      : adds ? std::optional(Offset{a->start, a->constant + b->constant})
                                             : std::nullopt;
    }
    const auto found = tests.find(block.condition.asRegister());
    if (found == tests.end())
        return std::nullopt;
    ExitTest test = found->second;
    for (int side = 0; side < 2; ++side) {
        const Register start = test.sides[side].start;
        const auto next = start == kNone ? Offset() : read(Operand::of(start));
        if (!next || next->start != start)
            return std::nullopt;
        test.strides[side] = next->constant;
    }
    return (test.strides[0] == 0) != (test.strides[1] == 0) ? std::optional(test) : std::nullopt;
}

/// Whether a lane at the top of the loop has more than `count` iterations to go.
Operand hasMoreThan(Builder& b, const ExitTest& test, int count, bool repeatsIfTrue)
{
    const Type type = test.comparison.type;
    Operand all = number(1);
    for (int iteration = 0; iteration < count; ++iteration) {
        const auto side = [&](int index) {
            const auto [start, constant] = test.sides[index];
            return b.compute(Op::Add, type, start == kNone ? number(0) : Operand::of(start),
                             number(constant + iteration * test.strides[index]));
        };
        const Operand holds = b.compute(test.comparison.op, type, side(0), side(1));
        all = b.compute(Op::And, Type::U32, all, repeatsIfTrue ? holds : b.negate(holds));
    }
    return all;
}

bool isLoadedIn(const Graph& graph, const Block& block, const ExitTest& test)
{
    bool isLoaded = false;
    for (const Step& step : block.steps)
        if (step.isAccess())
            graph.forEachResult(step, [&](Register result) {
                isLoaded |= result == test.sides[0].start || result == test.sides[1].start;
            });
    return isLoaded;
}

void unroll(Builder& b, int number, const ExitTest& test)
{
    Graph& graph = b.graph();
    const Block loop = std::exchange(graph.blocks[number], {});
    const bool repeatsIfTrue = loop.next == number;
    const int exit = repeatsIfTrue ? loop.otherwise : loop.next;
    b.setSource(nullptr, loop.span);
    const auto addIterations = [&](int block, int count, int repeat) {
        b.continueIn(block);
        for (int copy = 0; copy < count; ++copy)
            std::ranges::copy(loop.steps, std::back_inserter(graph.blocks[block].steps));
        b.branch(loop.condition, repeatsIfTrue ? repeat : exit, repeatsIfTrue ? exit : repeat);
    };
    const std::array blocks{b.newBlock(), b.newBlock(), b.newBlock(), b.newBlock()};
    const auto [four, beforeTwo, two, one] = blocks;
    b.continueIn(number);
    b.branch(hasMoreThan(b, test, 3, repeatsIfTrue), four, beforeTwo);
    addIterations(four, 4, number);
    b.continueIn(beforeTwo);
    b.branch(hasMoreThan(b, test, 1, repeatsIfTrue), two, one);
    addIterations(two, 2, one);
    addIterations(one, 1, one);
}

} // namespace

void unrollDivergentLoops(Builder& builder, const std::vector<char>& varies)
{
    Graph& graph = builder.graph();
    for (int number = static_cast<int>(graph.blocks.size()) - 1; number >= 0; --number) {
        const Block& block = graph.blocks[number];
        const bool isLoop = (block.next == number) != (block.otherwise == number) && block.condition.isRegister();
        if (!isLoop || block.forbidsUnrolling || varies[block.condition.asRegister()] == 0 ||
            !isWorthUnrolling(graph, block))
            continue;
        if (const auto test = exitTestOf(block); test && !isLoadedIn(graph, block, *test))
            unroll(builder, number, *test);
    }
}

} // namespace warplens::ptx
