#include "core/ptx/Emission.h"

#include "core/ptx/Builder.h"
#include "core/ptx/Sites.h"

#include <algorithm>

namespace warplens::ptx {
namespace {

class Emitter {
public:
    Emitter(const Module& module, const Graph& graph, const Structure& structure, const Symbols& symbols,
            Program& program)
        : m_graph(graph),
          m_structure(structure),
          m_symbols(symbols),
          m_program(program),
          m_sites(module, symbols, program),
          m_blockCount(static_cast<int>(graph.blocks.size())),
          m_placeOf(m_blockCount + structure.loops.size() + 1),
          m_mentions(graph.registerCount())
    {
        program.registerCount = graph.registerCount();
        program.racesUnchecked = graph.racesUnchecked;
        std::size_t stepCount = 0;
        graph.forEachStep([&](const Step& step) {
            ++stepCount;
            m_graph.forEachInput(step, [this](Register input) { ++m_mentions[input]; });
            m_graph.forEachResult(step, [this](Register result) { ++m_mentions[result]; });
        });
        for (const Block& block : graph.blocks)
            if (block.condition.isRegister())
                ++m_mentions[block.condition.asRegister()];
        program.code.reserve(stepCount + graph.blocks.size());
    }

    void run()
    {
        findBlocksPastBarriers();
        int loop = 0;
        for (int block = 0; block < m_blockCount; ++block) {
            m_placeOf[block] = here();
            for (const Step& step : m_graph.blocks[block].steps)
                emitStep(step, m_placeOf[block]);
            const bool endsLoop = loop < std::ssize(m_structure.loops) && m_structure.loops[loop].last == block;
            emitEnding(block, endsLoop ? latchLabel(loop) : block + 1 < m_blockCount ? block + 1 : endLabel());
            for (; loop < std::ssize(m_structure.loops) && m_structure.loops[loop].last == block; ++loop) {
                m_placeOf[latchLabel(loop)] = here();
                add({.op = Op::Jump, .target = m_structure.loops[loop].first, .span = m_graph.blocks[block].span});
            }
        }
        m_placeOf[endLabel()] = here();
        add({.op = Op::End, .span = m_graph.blocks.back().span});
        for (const int jump : m_jumps)
            m_program.code[jump].target = m_placeOf[m_program.code[jump].target];
    }

private:
    // A label is a block's number, or one of these.
    static constexpr int kExitLabel = -1;
    int latchLabel(int loop) const { return m_blockCount + loop; }
    int endLabel() const { return static_cast<int>(m_placeOf.size()) - 1; }

    int here() const { return static_cast<int>(m_program.code.size()); }

    void add(const Instruction& instruction)
    {
        if (instruction.op == Op::Jump || instruction.op == Op::Branch)
            m_jumps.push_back(here());
        m_program.code.push_back(instruction);
    }

    /// PTX does not tell a `return` from the end of the kernel. Only what follows the last barrier is taken for the
    /// end.
    void findBlocksPastBarriers()
    {
        const auto hasBarrier = [](const Block& block) {
            return std::ranges::any_of(block.steps,
                                       [](const Step& step) { return step.instruction.op == Op::Barrier; });
        };
        const auto last = std::find_if(m_graph.blocks.rbegin(), m_graph.blocks.rend(), hasBarrier);
        m_isPastBarriers.assign(m_blockCount, last == m_graph.blocks.rend());
        if (last == m_graph.blocks.rend())
            return;
        const int first = static_cast<int>(m_graph.blocks.rend() - last) - 1;
        m_isPastBarriers[first] = true;
        for (int block = first + 1; block < m_blockCount; ++block)
            m_isPastBarriers[block] = std::ranges::any_of(m_structure.predecessors[block],
                                                          [this](int other) { return m_isPastBarriers[other]; });
    }

    int labelOf(int block, int successor, bool isTakenBranch) const
    {
        if (successor == Block::kReturn)
            return isTakenBranch || !m_isPastBarriers[block] ? kExitLabel : endLabel();
        return successor <= block ? latchLabel(m_structure.loopOf[successor]) : successor;
    }

    void emitEnding(int number, int following)
    {
        const Block& block = m_graph.blocks[number];
        const auto goTo = [&](int label) {
            if (label == kExitLabel)
                add({.op = Op::Exit, .span = block.span});
            else if (label != following)
                add({.op = Op::Jump, .target = label, .span = block.span});
        };
        if (block.condition.isAbsent())
            return goTo(labelOf(number, block.next, false));

        int yes = labelOf(number, block.next, true);
        int no = labelOf(number, block.otherwise, false);
        Operand condition = block.condition;
        if (yes == kExitLabel && no == kExitLabel)
            return goTo(kExitLabel);
        if (no == kExitLabel || (no == following && yes != kExitLabel)) {
            std::swap(yes, no);
            condition = Operand::of(m_program.newRegister());
            add({.op = Op::Equal,
                 .result = condition.asRegister(),
                 .in = {block.condition, ptx::number(0)},
                 .span = block.span});
        }
        add({.op = Op::Branch, .in = {condition}, .target = no, .span = block.span});
        goTo(yes);
    }

    void emitStep(const Step& step, int blockStart)
    {
        Instruction instruction = step.instruction;
        switch (step.role) {
        case Step::Role::Fence: return;
        case Step::Role::NotModelled: return m_sites.listNotModelled(step, m_graph.accessOf(step));
        case Step::Role::Field:
        case Step::Role::Variable: instruction = m_symbols.resolve(step); break;
        default: break;
        }
        if (step.isAccess()) {
            const Access& access = m_graph.accessOf(step);
            instruction.target = static_cast<int>(m_program.transfers.size());
            m_program.transfers.push_back(access.transfer);
            m_program.transfers.back().site = access.isSilent ? kNone : m_sites.siteOf(step, access);
        }
        if (instruction.op == Op::Shuffle)
            require("shuffles", 30, instruction.span);
        else if (instruction.type == Type::F64)
            require("double", 13, instruction.span);

        // A result that is only copied somewhere can go there at once.
        const Operand source = instruction.in[0];
        if (instruction.op == Op::Move && source.isRegister() && m_mentions[source.asRegister()] == 2 &&
            here() > blockStart && m_program.code.back().result == source.asRegister())
            m_program.code.back().result = instruction.result;
        else
            add(instruction);
    }

    void require(const std::string& feature, int capability, Span span)
    {
        auto& requirements = m_program.requirements;
        if (!std::ranges::contains(requirements, feature, &Requirement::feature))
            requirements.push_back({feature, capability, span});
    }

    const Graph& m_graph;
    const Structure& m_structure;
    const Symbols& m_symbols;
    Program& m_program;
    Sites m_sites;
    int m_blockCount;
    std::vector<int> m_placeOf; ///< By label.
    std::vector<int> m_mentions;
    std::vector<int> m_jumps;
    std::vector<bool> m_isPastBarriers;
};

} // namespace

void emit(const Module& module, const Graph& graph, const Structure& structure, const Symbols& symbols,
          Program& program)
{
    Emitter(module, graph, structure, symbols, program).run();
}

} // namespace warplens::ptx
