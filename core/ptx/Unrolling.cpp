#include "core/ptx/Iteration.h"
#include "core/ptx/Loops.h"
#include "core/ptx/Mnemonic.h"

#include <algorithm>

namespace warplens::ptx {
namespace {

/// The largest body that ptxas 13.0 was seen to unroll, in machine instructions. It grows with the loads to overlap.
int largestUnrolled(bool loadsGlobal, int sharedLoads)
{
    return loadsGlobal ? 49 : std::min(21 + 5 * sharedLoads, 104);
}

int instructionsFor(const Mnemonic& mnemonic)
{
    if (mnemonic.isAnyOf({"mov", "cvta", "neg", "abs"}) || mnemonic.has("param"))
        return 0;
    return mnemonic.isAnyOf({"div", "rem"}) ? 20 : mnemonic.hasAnyOf({"f16x2", "bf16x2"}) ? 2 : 1;
}

bool isWorthUnrolling(const Graph& graph, const Block& block, const Iteration& iteration)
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
        if (std::exchange(counted, step.statement) != step.statement)
            size += instructionsFor(Mnemonic(step.statement->name));
    }
    return size <= largestUnrolled(loadsGlobal, sharedLoads) &&
           (!loadsGlobal || iteration.storesThroughSteppedPointers());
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

/// Whether an iteration loads from shared memory what the next one does too.
bool iterationsShareLoads(const Graph& graph, const Block& block, const std::vector<AccessForm>& forms)
{
    std::map<int, std::pair<std::int64_t, std::int64_t>> reach;
    for (const Step& step : block.steps) {
        if (!step.isAccess() || !graph.accessOf(step).isPlainLoad() || !forms[step.instruction.target].stepping)
            continue;
        const AccessForm& form = forms[step.instruction.target];
        auto& [low, high] = reach.try_emplace(form.base, form.offset, form.offset).first->second;
        low = std::min(low, form.offset);
        high = std::max(high, form.offset);
        if (high - low >= std::abs(form.stepping->step) && !form.stepping->iterations)
            return true;
    }
    return false;
}

class Unroller {
public:
    Unroller(Builder& builder, std::vector<AccessForm>& forms, std::vector<bool>& isUsed)
        : m_builder(builder), m_graph(builder.graph()), m_forms(forms), m_isUsed(isUsed)
    {
    }

    void unroll(int number, const ExitTest& test)
    {
        Builder& b = m_builder;
        const Block loop = std::exchange(m_graph.blocks[number], {});
        const bool repeatsIfTrue = loop.next == number;
        const int exit = repeatsIfTrue ? loop.otherwise : loop.next;
        b.setSource(nullptr, loop.span);
        const auto addIterations = [&](int block, int count, int repeat) {
            b.continueIn(block);
            for (int copy = 0; copy < count; ++copy)
                addCopy(loop, copy, block);
            b.branch(loop.condition, repeatsIfTrue ? repeat : exit, repeatsIfTrue ? exit : repeat);
        };
        const auto [four, beforeTwo, two, one] = std::array{b.newBlock(), b.newBlock(), b.newBlock(), b.newBlock()};
        b.continueIn(number);
        b.branch(hasMoreThan(b, test, 3, repeatsIfTrue), four, beforeTwo);
        addIterations(four, 4, number);
        b.continueIn(beforeTwo);
        b.branch(hasMoreThan(b, test, 1, repeatsIfTrue), two, one);
        addIterations(two, 2, one);
        addIterations(one, 1, one);
    }

private:
    /// Each copy of a load gets registers of its own, so that it can be moved.
    void addCopy(const Block& loop, int copy, int block)
    {
        std::map<Register, Register> renamed;
        const auto rename = [&](Operand& operand) {
            if (operand.isRegister() && renamed.contains(operand.asRegister()))
                operand = Operand::of(renamed[operand.asRegister()]);
        };
        for (Step step : loop.steps) {
            m_builder.countWork();
            std::ranges::for_each(step.instruction.in, rename);
            if (step.isAccess()) {
                Access access = m_graph.accessOf(step);
                for (Part& part : access.transfer.parts) {
                    if (isLoad(access.transfer.operation))
                        renamed[part.value.asRegister()] = newRegisterLike(part);
                    rename(part.value);
                }
                m_forms.push_back(formInCopy(m_forms[step.instruction.target], copy));
                step.instruction.target = m_builder.addAccess(std::move(access));
            }
            m_graph.blocks[block].steps.push_back(std::move(step));
        }
    }

    Register newRegisterLike(const Part& part)
    {
        const Register fresh = m_builder.newRegister(part.type);
        m_isUsed.resize(fresh + 1);
        m_isUsed[fresh] = m_isUsed[part.value.asRegister()];
        return fresh;
    }

    /// An address that does not step evenly has nothing in common with those of the other copies.
    static AccessForm formInCopy(AccessForm form, int copy)
    {
        constexpr std::int64_t kFarApart = std::int64_t{1} << 40;
        form.offset += copy * (form.stepping ? form.stepping->step : kFarApart);
        return form;
    }

    Builder& m_builder;
    Graph& m_graph;
    std::vector<AccessForm>& m_forms;
    std::vector<bool>& m_isUsed;
};

} // namespace

void unrollLoops(Builder& builder, const std::vector<char>& varies, std::vector<AccessForm>& forms,
                 std::vector<bool>& isUsed)
{
    Graph& graph = builder.graph();
    for (int number = static_cast<int>(graph.blocks.size()) - 1; number >= 0; --number) {
        const Block& block = graph.blocks[number];
        const bool isLoop = (block.next == number) != (block.otherwise == number) && block.condition.isRegister();
        if (!isLoop || block.forbidsUnrolling ||
            (varies[block.condition.asRegister()] == 0 && !iterationsShareLoads(graph, block, forms)))
            continue;
        const Iteration iteration(graph, block);
        if (const auto test = iteration.exitTest(); test && isWorthUnrolling(graph, block, iteration))
            Unroller(builder, forms, isUsed).unroll(number, *test);
    }
}

} // namespace warplens::ptx
