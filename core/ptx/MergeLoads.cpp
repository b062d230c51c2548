#include "core/base/Lanes.h"
#include "core/base/Wording.h"
#include "core/ptx/Dominators.h"
#include "core/ptx/Merging.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::ptx {
namespace {

/// One used element of a load.
struct Element {
    int block = 0;
    const Step* step = nullptr;
    int inWindow = 0; ///< Its offset in the window.
    int inLoad = 0;   ///< Its offset in the load.
};

/// For each space, a number that changes whenever its memory may have.
using Epochs = std::array<int, 4>;

class LoadRegrouper {
public:
    LoadRegrouper(Graph& graph, const Structure& structure, const std::vector<AccessForm>& forms,
                  const std::vector<bool>& isUsed)
        : m_graph(graph), m_structure(structure), m_forms(forms), m_isUsed(isUsed), m_dominators(structure)
    {
    }

    void run()
    {
        std::vector<Epochs> atEnd;
        for (int block = 0; block < std::ssize(m_graph.blocks); ++block) {
            Epochs epochs = epochsEntering(block, atEnd);
            for (const Step& step : m_graph.blocks[block].steps) {
                if (isPlainLoad(step))
                    collect(block, step, epochs);
                else
                    passWrites(step, epochs);
            }
            atEnd.push_back(epochs);
        }
        for (const auto& [key, elements] : m_groups) {
            const Window& window = std::get<Window>(key);
            regroup(elements, 0, window.width, window.elementBytes);
        }
        for (Block& block : m_graph.blocks)
            replaceLoads(block);
    }

private:
    bool isPlainLoad(const Step& step) const { return step.isAccess() && m_graph.accessOf(step).isPlainLoad(); }

    Epochs epochsEntering(int block, const std::vector<Epochs>& atEnd)
    {
        const std::vector<int>& predecessors = m_structure.predecessors[block];
        Epochs epochs{};
        for (std::size_t space = 0; space < epochs.size(); ++space) {
            const bool allAgree = !predecessors.empty() && !m_structure.isHeader(block) &&
                                  std::ranges::all_of(predecessors, [&](int other) {
                                      return atEnd[other][space] == atEnd[predecessors.front()][space];
                                  });
            epochs[space] = allAgree ? atEnd[predecessors.front()][space] : ++m_latestEpoch;
        }
        return epochs;
    }

    /// ptxas does not ask which array a store goes to: any write to a space counts.
    void passWrites(const Step& step, Epochs& epochs)
    {
        const bool writes = step.isAccess() && !isLoad(m_graph.accessOf(step).transfer.operation);
        if (step.ordersMemory() || (writes && m_graph.accessOf(step).isGeneric))
            epochs.fill(++m_latestEpoch);
        else if (writes)
            epochs[static_cast<int>(*m_graph.accessOf(step).space)] = ++m_latestEpoch;
    }

    void collect(int block, const Step& step, const Epochs& epochs)
    {
        const Access& access = m_graph.accessOf(step);
        const AccessForm& form = m_forms[step.instruction.target];
        const Window window = windowOf(access, form);
        const int epoch = access.isGeneric ? ++m_latestEpoch : epochs[static_cast<int>(*access.space)];
        for (int offset = 0; offset < access.transfer.width; offset += access.elementBytes) {
            const bool isUsed = std::ranges::any_of(access.transfer.parts, [&](const Part& part) {
                return (part.offset & -access.elementBytes) == offset && m_isUsed[part.value.asRegister()];
            });
            if (isUsed)
                m_groups[{*access.space, access.isReadOnly, epoch, window}].push_back(
                    {block, &step, static_cast<int>(form.offset - window.start) + offset, offset});
        }
    }

    /// The first load takes along those that can only be reached through it.
    void regroup(const std::vector<Element>& elements, int start, int width, int elementBytes)
    {
        for (auto first = elements.begin(); first != elements.end();) {
            const auto last = std::find_if(first, elements.end(), [&](const Element& other) {
                return !m_dominators.dominates(first->block, other.block);
            });
            const std::vector<Element> together(first, last);
            first = last;

            unsigned slots = 0;
            for (const Element& element : together)
                slots |= 1U << (element.inWindow - start) / elementBytes;
            // Three elements out of four are worth a full vector.
            if (std::popcount(slots) >= std::min(width / elementBytes, 3)) {
                makeLoad(together, start, width, elementBytes);
                continue;
            }
            for (const int half : {start, start + width / 2}) {
                std::vector<Element> inHalf;
                std::ranges::copy_if(together, std::back_inserter(inHalf),
                                     [&](const Element& element) { return (element.inWindow & -(width / 2)) == half; });
                regroup(inHalf, half, width / 2, elementBytes);
            }
        }
    }

    void makeLoad(const std::vector<Element>& elements, int start, int width, int elementBytes)
    {
        const Element& first = elements.front();
        Access load = m_graph.accessOf(*first.step);
        const int ownWidth = std::exchange(load.transfer.width, width);
        load.transfer.offset += first.inLoad - (first.inWindow - start);
        load.transfer.parts.clear();
        LaneMask needed = 0;
        for (const Element& element : elements) {
            const int offset = element.inWindow - start;
            for (const Part& part : m_graph.accessOf(*element.step).transfer.parts)
                if ((part.offset & -elementBytes) == element.inLoad)
                    load.transfer.parts.push_back({offset + part.offset - element.inLoad, part.type, part.value});
            // What a later block needs is loaded whether or not a lane gets there.
            if (element.block == first.block)
                needed |= firstLanes(elementBytes) << offset;
            recordMerge(m_graph, load, *element.step);
        }
        load.transfer.spareBytes = static_cast<std::uint16_t>(firstLanes(width) & ~needed);
        if (load.merged.size() > 1)
            load.note =
                fmt::format("{} became one of {}", counted(std::ssize(load.merged), "load"), counted(width, "byte"));
        else if (width < ownWidth)
            load.note = fmt::format("a load of {} bytes is cut down to the parts that are used", ownWidth);
        m_replacements[first.step].push_back(std::move(load));
    }

    void replaceLoads(Block& block)
    {
        if (std::ranges::none_of(block.steps, [this](const Step& step) { return isPlainLoad(step); }))
            return;
        std::vector<Step> steps;
        steps.reserve(block.steps.size());
        for (Step& step : block.steps) {
            if (!isPlainLoad(step)) {
                steps.push_back(std::move(step));
                continue;
            }
            for (Access& load : m_replacements[&step]) {
                steps.emplace_back(step).instruction.target = static_cast<int>(m_graph.accesses.size());
                m_graph.accesses.push_back(std::move(load));
            }
            m_replacements.erase(&step);
        }
        block.steps = std::move(steps);
    }

    Graph& m_graph;
    const Structure& m_structure;
    const std::vector<AccessForm>& m_forms;
    const std::vector<bool>& m_isUsed;
    Dominators m_dominators;
    int m_latestEpoch = 0;
    std::map<std::tuple<Space, bool, int, Window>, std::vector<Element>> m_groups;
    std::unordered_map<const Step*, std::vector<Access>> m_replacements;
};

} // namespace

void regroupLoads(Graph& graph, const Structure& structure, const std::vector<AccessForm>& forms,
                  const std::vector<bool>& isUsed)
{
    LoadRegrouper(graph, structure, forms, isUsed).run();
}

} // namespace warplens::ptx
