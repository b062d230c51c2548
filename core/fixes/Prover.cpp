#include "core/fixes/Prover.h"

#include "core/base/Division.h"
#include "core/fixes/Obstacles.h"

namespace warplens::fixes {

Prover::Prover(const Original& original)
    : m_original(original), m_code(original.kernel.source.text), m_examination(original.kernel, original.analysis)
{
    const Program& program = original.kernel.program;
    if (Expected<Trace> trace =
            traceBlocks(original.kernel, program, m_examination.blocks, Workloads::Collect, original.options.stop))
        m_trace = std::move(*trace);
    else
        m_failure = trace.error();
    for (int array = 0; array < std::ssize(program.buffers); ++array) {
        if (program.buffers[array].space == Space::Shared)
            m_uses.emplace(array, findUses(m_code, program.buffers[array]));
    }
    for (const Access& access : original.analysis.accesses) {
        if (m_uses.contains(access.buffer))
            m_trace.workloads[memoryOf(program, access.buffer)].allowFor(access.site(program).width);
    }
}

std::vector<int> Prover::sameMemory(int array) const
{
    const Program& program = m_original.kernel.program;
    std::vector<int> arrays;
    for (const auto& [other, uses] : m_uses) {
        if (memoryOf(program, other) == memoryOf(program, array))
            arrays.push_back(other);
    }
    return arrays;
}

std::vector<int> Prover::sameText(int array) const
{
    std::vector<int> arrays = sameMemory(array);
    for (std::size_t index = 0; index < arrays.size(); ++index) {
        for (const auto& [other, uses] : m_uses) {
            if (!std::ranges::contains(arrays, other) && shareText(uses, m_uses.at(arrays[index])))
                arrays.push_back(other);
        }
    }
    std::ranges::sort(arrays);
    return arrays;
}

Buffer Prover::described(const std::vector<int>& arrays) const
{
    const Program& program = m_original.kernel.program;
    Buffer first = program.buffers[arrays.front()];
    for (const int array : arrays) {
        const std::int64_t reached = m_original.analysis.extents[array].end;
        first.bytes = std::max(first.bytes.value_or(0), program.buffers[array].bytes.value_or(reached));
    }
    if (!first.shape.empty() && first.shape.front() == 0) {
        const std::int64_t rowBytes = stridesOf(first.shape).front() * first.elementBytes;
        first.shape.front() = std::max<std::int64_t>(dividedUp(*first.bytes, rowBytes), 1);
    }
    return first;
}

std::vector<Workload> Prover::workloadsOf(const std::vector<int>& arrays) const
{
    Workload workload;
    for (const auto& [array, each] : m_trace.workloads) {
        if (std::ranges::contains(arrays, array))
            workload.add(each);
    }
    const int elementBytes = described(arrays).elementBytes;
    const bool isElementwise = std::ranges::all_of(arrays, [&](int array) { return m_uses.at(array).isElementwise; });
    if (isElementwise && workload.widest() > elementBytes && workload.widest() % elementBytes == 0)
        return {workload, workload.split(elementBytes)};
    return {workload};
}

bool Prover::isFollowed(const std::vector<int>& arrays) const
{
    return std::ranges::all_of(arrays, [&](int array) { return m_uses.at(array).isFollowed; });
}

/// A run cannot vouch for accesses that it does not show exactly, so those need an edit that is complete by its form.
bool Prover::isTrustworthy(const Rewrite& rewrite, const Change& change) const
{
    const std::vector<int>& arrays = change.arrays;
    const bool seesAll =
        std::ranges::none_of(m_examination.unseen, [&](const Access* access) { return mayReach(*access, arrays); });
    if (seesAll && m_original.kernel.mode == Mode::Written)
        return true;
    // What looks like padding may be where an unseen access goes.
    if (!seesAll && change.layout.unpadding)
        return false;
    const bool isClosed = std::ranges::all_of(arrays, [&](int array) { return m_uses.at(array).isClosed; });
    return rewrite.reach == Rewrite::Reach::Subscripts ? isClosed
                                                       : rewrite.reach == Rewrite::Reach::All && isFollowed(arrays);
}

std::optional<Proved> Prover::write(const Change& change) const
{
    std::vector<ArrayInText> arrays;
    for (const int array : change.arrays) {
        Buffer buffer = m_original.kernel.program.buffers[array];
        buffer.bytes = described(sameMemory(array)).bytes;
        if (!m_uses.at(array).uses.empty())
            arrays.push_back({std::move(buffer), m_uses.at(array)});
    }
    if (arrays.empty() || !workloadsOf(change.arrays).back().survives(change.layout))
        return std::nullopt;
    for (Rewrite& rewrite : rewritesFor(change.layout, arrays, m_code, m_original.kernel.settings)) {
        if (!isTrustworthy(rewrite, change))
            continue;
        if (std::optional<Revision> revision = prove(rewrite.patch, {&change, 1}))
            return Proved{std::move(rewrite.patch), std::move(*revision)};
    }
    return std::nullopt;
}

std::optional<Revision> Prover::prove(const Patch& patch, std::span<const Change> changes) const
{
    const std::stop_token& stop = m_original.options.stop;
    std::optional<std::vector<TextEdit>> edits = patch.edits();
    if (!edits || stop.stop_requested())
        return std::nullopt;
    Expected<Kernel> kernel = m_original.load(editedSource(m_original.kernel.source, *edits));
    if (!kernel)
        return std::nullopt;
    const Expected<Trace> trace =
        traceBlocks(*kernel, m_original.kernel.program, m_examination.blocks, Workloads::Skip, stop);
    if (!trace || !isSameButFor(m_trace, *trace, changes))
        return std::nullopt;
    std::optional<Revision> revision = analyzeRevision(m_original, std::move(*edits), std::move(*kernel));
    if (!revision)
        return std::nullopt;
    const Analysis& before = m_original.analysis;
    const Analysis& after = *revision->analysis;
    const bool keepsRequests = m_original.kernel.mode == Mode::Compiled ||
                               before.total(Space::Shared).requests == after.total(Space::Shared).requests;
    const bool keepsTraffic = before.total(Space::Global).transactions == after.total(Space::Global).transactions;
    return keepsRequests && keepsTraffic ? revision : std::nullopt;
}

} // namespace warplens::fixes
