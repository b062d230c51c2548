#include "core/base/Lanes.h"
#include "core/base/Wording.h"
#include "core/ptx/Merging.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::ptx {
namespace {

struct Member {
    int step = 0;
    int offset = 0; ///< In the window.
    int width = 0;
};

class StoreMerger {
public:
    StoreMerger(Builder& builder, const std::vector<AccessForm>& forms, int block)
        : m_builder(builder), m_graph(builder.graph()), m_forms(forms), m_block(block)
    {
    }

    void run()
    {
        m_steps = std::exchange(m_graph.blocks[m_block].steps, {});
        for (int index = 0; index < std::ssize(m_steps); ++index)
            visit(index);
        finishRun();
        if (m_copies.empty()) {
            m_graph.blocks[m_block].steps = std::move(m_steps);
            return;
        }

        m_builder.continueIn(m_block);
        for (int index = 0; index < std::ssize(m_steps); ++index) {
            const auto copies = m_copies.find(index);
            if (copies == m_copies.end()) {
                m_graph.blocks[m_block].steps.push_back(std::move(m_steps[index]));
                continue;
            }
            m_builder.setSource(m_steps[index].statement, m_steps[index].instruction.span);
            for (const auto& [copy, value] : copies->second)
                m_builder.move(copy, value);
        }
    }

private:
    void visit(int index)
    {
        const Step& step = m_steps[index];
        const bool isShared =
            step.isAccess() && (m_graph.accessOf(step).space == Space::Shared || m_graph.accessOf(step).isGeneric);
        if (!isShared && !step.ordersMemory())
            return;
        if (!isShared || m_graph.accessOf(step).transfer.operation != Operation::Store ||
            m_graph.accessOf(step).elementBytes == 0)
            return finishRun();
        const AccessForm& form = m_forms[step.instruction.target];
        const Window window = windowOf(m_graph.accessOf(step), form);
        if (window != m_window)
            finishRun();
        m_window = window;
        m_run.push_back({index, static_cast<int>(form.offset - window.start), m_graph.accessOf(step).transfer.width});
    }

    void finishRun() { regroup(std::exchange(m_run, {}), 0, m_window.width); }

    void regroup(const std::vector<Member>& members, int start, int width)
    {
        if (members.size() < 2)
            return;
        LaneMask filled = 0;
        for (const Member& member : members)
            filled |= firstLanes(member.width) << (member.offset - start);
        if (filled == firstLanes(width))
            return merge(members, start, width);
        for (const int half : {start, start + width / 2}) {
            std::vector<Member> inHalf;
            std::ranges::copy_if(members, std::back_inserter(inHalf),
                                 [&](const Member& member) { return (member.offset & -(width / 2)) == half; });
            regroup(inHalf, half, width / 2);
        }
    }

    /// The last store makes them all. The others only keep their values, which may change before then.
    void merge(const std::vector<Member>& members, int start, int width)
    {
        Step& last = m_steps[members.back().step];
        Access store = m_graph.accessOf(last);
        store.transfer.width = width;
        store.transfer.offset += start - members.back().offset;
        store.transfer.parts.clear();
        for (const Member& member : members) {
            const Step& step = m_steps[member.step];
            for (Part part : m_graph.accessOf(step).transfer.parts) {
                part.offset += member.offset - start;
                if (&step != &last) {
                    const Register copy = m_builder.newRegister(part.type);
                    m_copies[member.step].emplace_back(copy, std::exchange(part.value, Operand::of(copy)));
                }
                store.transfer.parts.push_back(part);
            }
            recordMerge(m_graph, store, step);
        }
        store.note = fmt::format("{} became one of {}", counted(std::ssize(members), "store"), counted(width, "byte"));
        m_graph.accessOf(last) = std::move(store);
        last.instruction.span = m_steps[members.front().step].instruction.span;
    }

    Builder& m_builder;
    Graph& m_graph;
    const std::vector<AccessForm>& m_forms;
    int m_block;
    std::vector<Step> m_steps;
    Window m_window;
    std::vector<Member> m_run;
    std::map<int, std::vector<std::pair<Register, Operand>>> m_copies; ///< What stands in for a store that went.
};

} // namespace

void mergeStores(Builder& builder, const std::vector<AccessForm>& forms)
{
    for (int block = 0; block < std::ssize(builder.graph().blocks); ++block)
        StoreMerger(builder, forms, block).run();
}

} // namespace warplens::ptx
