#include "core/analysis/Findings.h"

#include "core/analysis/Inspection.h"
#include "core/analysis/RaceDetector.h"
#include "core/analysis/Support.h"
#include "core/base/Wording.h"
#include "core/program/Arithmetic.h"
#include "core/program/Rules.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens {
namespace {

using Kind = Finding::Kind;

class Describer {
public:
    Describer(const Kernel& kernel, const Analysis& analysis)
        : m_program(kernel.program),
          m_launch(kernel.launch),
          m_analysis(analysis),
          m_accessesOfSite(accessesOfSites(kernel.program, analysis.accesses))
    {
        m_areBarriersProvisional = std::ranges::any_of(m_program.code, [](const Instruction& instruction) {
            return instruction.op == Op::Barrier && instruction.isProvisional;
        });
    }

    Finding describe(const Incident& incident) const
    {
        Finding finding{.kind = incident.kind,
                        .isError = incident.kind != Kind::UninitializedRead && !isProvisional(incident),
                        .message = message(incident),
                        .span = incident.instruction != nullptr ? incident.instruction->span : spanOf(incident.site),
                        .otherSpan = spanOf(incident.otherSite),
                        .access = accessOf(incident.site, incident.buffer),
                        .otherAccess = accessOf(incident.otherSite, incident.otherBuffer),
                        .at = incident.at,
                        .threads = {incident.thread}};
        if (incident.otherThread != kNone)
            finding.threads.push_back(incident.otherThread);
        forEachLane(incident.lanes & (incident.lanes - 1),
                    [&](int lane) { finding.threads.push_back(incident.at.warp * m_launch.gpu->lanes + lane); });
        return finding;
    }

private:
    Span spanOf(int site) const { return site == kNone ? Span{} : m_program.sites[site].span; }

    int accessOf(int site, int buffer) const
    {
        if (site == kNone)
            return kNone;
        const std::vector<int>& candidates = m_accessesOfSite[site];
        const auto found =
            std::ranges::find(candidates, buffer, [&](int access) { return m_analysis.accesses[access].buffer; });
        return found != candidates.end() ? *found : candidates.front();
    }

    bool isProvisional(const Incident& incident) const
    {
        if (incident.instruction != nullptr)
            return incident.instruction->isProvisional;
        const auto restsOnText = [&](int access) {
            return access != kNone && std::ranges::any_of(m_analysis.accesses[access].assumptions, [&](int number) {
                       // An unmeasured cost rule changes no address.
                       return m_program.assumptions[number].kind != Assumption::Kind::Rule;
                   });
        };
        return restsOnText(accessOf(incident.site, incident.buffer)) ||
               restsOnText(accessOf(incident.otherSite, incident.otherBuffer)) ||
               (incident.kind == Kind::Race && m_areBarriersProvisional);
    }

    std::string thread(int number) const { return indexText(m_launch.block.indexAt(number), m_launch.block); }

    /// "Thread 5", "Thread (5, 1) of block 2"
    std::string subject(const Incident& incident) const
    {
        const std::string block =
            m_launch.grid.count() > 1 ? " of block " + indexText(incident.at.block, m_launch.grid) : "";
        return "Thread " + thread(incident.thread) + block;
    }

    std::string_view verb(int site) const
    {
        const Operation operation = m_program.sites[site].operation;
        return isLoad(operation) ? "reads" : isStore(operation) ? "writes" : "atomically updates";
    }

    /// "Thread 5 reads tile[0][5]"
    std::string deed(const Incident& incident) const
    {
        return fmt::format("{} {} {}", subject(incident), verb(incident.site),
                           elementText(m_program.buffers[incident.buffer], incident.offset));
    }

    std::string race(const Incident& incident) const
    {
        const Site& site = m_program.sites[incident.site];
        const Site& other = m_program.sites[incident.otherSite];
        const bool isOneWarp = incident.thread / m_launch.gpu->lanes == incident.otherThread / m_launch.gpu->lanes;
        if (site.span.line == other.span.line && !isLoad(site.operation) && !isLoad(other.operation))
            return fmt::format(
                "{} and so does thread {}, so either value may stay. Give each thread its own element, use an "
                "atomic, or put a barrier between them.",
                deed(incident), thread(incident.otherThread));
        return fmt::format("{} on line {}, and thread {} {} it on line {}, with no barrier between them. {}",
                           deed(incident), site.span.line, thread(incident.otherThread), verb(incident.otherSite),
                           other.span.line,
                           isOneWarp ? "From compute capability 7.0 on, even the lanes of one warp need __syncwarp()."
                                     : "They are in different warps, which only __syncthreads() puts in order.");
    }

    std::string overrun(const Incident& incident) const
    {
        const Buffer& buffer = m_program.buffers[incident.buffer];
        if (incident.offset < 0)
            return fmt::format("{}, {} before the start of {}.", deed(incident), counted(-incident.offset, "byte"),
                               buffer.name);
        if (!buffer.bytes)
            return fmt::format("{}, which lies beyond any GPU's memory.", deed(incident));
        return fmt::format("{}, past the end of {}: it has {}, and the launch reaches {}.", deed(incident), buffer.name,
                           counted(*buffer.bytes, "byte"), grouped(m_analysis.extents[incident.buffer].end));
    }

    std::string arithmetic(const Incident& incident) const
    {
        const Instruction& instruction = *incident.instruction;
        const auto input = [&](int index) { return valueText(incident.inputs[index], inputType(instruction, index)); };
        const int bits = 8 * sizeOf(instruction.type);
        if (isShift(instruction.op))
            return fmt::format(
                "{} shifts a {}-bit value by {}, but the count must be from 0 to {}. Check the brackets: + "
                "and - bind tighter than a shift.",
                subject(incident), bits, valueText(incident.inputs[1], Type::S32), bits - 1);
        if (isDivision(instruction.op) && incident.inputs[1] == 0)
            return fmt::format("{} divides {} by zero.", subject(incident), input(0));
        const char sign = instruction.op == Op::Add        ? '+'
                          : instruction.op == Op::Subtract ? '-'
                          : instruction.op == Op::Multiply ? '*'
                                                           : '/';
        return fmt::format(
            "{} computes {} {} {}, which overflows a signed {}-bit integer. Use an unsigned or wider type.",
            subject(incident), input(0), sign, input(1), bits);
    }

    std::string message(const Incident& incident) const
    {
        switch (incident.kind) {
        case Kind::Race: return race(incident);
        case Kind::OutOfBounds: return overrun(incident);
        case Kind::UndefinedArithmetic: return arithmetic(incident);
        case Kind::Misaligned:
            return fmt::format("{} {} {} bytes at byte {} of {}, which is no multiple of {}. The GPU faults on that.",
                               subject(incident), verb(incident.site), m_program.sites[incident.site].width,
                               grouped(incident.offset), m_program.buffers[incident.buffer].name,
                               m_program.sites[incident.site].width);
        case Kind::DivergentBarrier:
            return fmt::format(
                "{} waits at this barrier, but thread {} passes it by. Every thread that has not returned "
                "must reach it: move it out of the condition.",
                subject(incident), thread(incident.otherThread));
        default: return deed(incident) + " before anything is stored there.";
        }
    }

    const Program& m_program;
    const Launch& m_launch;
    const Analysis& m_analysis;
    std::vector<std::vector<int>> m_accessesOfSite;
    bool m_areBarriersProvisional = false;
};

} // namespace

std::vector<Finding> describeFindings(const Kernel& kernel, const Totals& totals, const Analysis& analysis)
{
    std::vector<Finding> findings = findUnsupported(kernel, analysis.accesses);
    const Describer describer(kernel, analysis);
    // A read that merely came before the write that it races with is covered by that race. The keys put races first.
    std::vector<bool> isInRace(analysis.accesses.size());
    findings.reserve(findings.size() + totals.incidents.size());
    for (const auto& [key, incident] : totals.incidents) {
        Finding finding = describer.describe(incident);
        if (finding.kind == Kind::Race && finding.span.line != finding.otherSpan.line)
            isInRace[finding.access] = isInRace[finding.otherAccess] = true;
        if (finding.kind != Kind::UninitializedRead || !isInRace[finding.access])
            findings.push_back(std::move(finding));
    }
    std::ranges::stable_sort(findings, {},
                             [](const Finding& finding) { return std::pair(!finding.isError, finding.span.line); });
    return findings;
}

std::vector<std::string> describeUnchecked(const Kernel& kernel, const Analysis& analysis, bool checksMemory)
{
    const Program& program = kernel.program;
    std::vector<std::string> unbounded;
    std::vector<std::string> hidden;
    const std::vector<bool> isChecked = RaceDetector::checkedBuffers(program);
    for (int number = 0; number < std::ssize(program.buffers); ++number) {
        const Buffer& buffer = program.buffers[number];
        if (!buffer.bytes && analysis.extents[number].begin < analysis.extents[number].end)
            unbounded.push_back(buffer.name);
        if (buffer.space == Space::Shared && !isChecked[number])
            hidden.push_back(buffer.name);
    }
    const auto hasAccess = [&](const auto& test) { return std::ranges::any_of(analysis.accesses, test); };

    std::vector<std::string> sentences;
    if (analysis.isCutShort())
        sentences.emplace_back("Only a part of a long block was checked.");
    if (analysis.coveredBlocks != analysis.totalBlocks)
        sentences.push_back(fmt::format("Only {} of {} were checked.", grouped(analysis.coveredBlocks),
                                        counted(analysis.totalBlocks, "block")));
    if (hasAccess([&](const Access& access) {
            return access.space == Space::Global && !isLoad(access.site(program).operation);
        }))
        sentences.emplace_back("Races in global memory are not checked.");
    if (!checksMemory)
        sentences.emplace_back("Races in shared memory were not checked.");
    else if (!program.racesUnchecked.empty())
        sentences.push_back(fmt::format("Races in shared memory are not checked, since {}.", program.racesUnchecked));
    else if (!hidden.empty())
        sentences.push_back(
            fmt::format("Races on {} are not checked, since an instruction that is not modelled may use that memory.",
                        listed(hidden)));
    if (!unbounded.empty())
        sentences.push_back(fmt::format("{} {} no stated size, so overruns are not checked.", listed(unbounded),
                                        unbounded.size() == 1 ? "has" : "have"));
    if (hasAccess([](const Access& access) { return !access.hasCounts(); }))
        sentences.emplace_back("Accesses without a count are not checked.");
    return sentences;
}

std::string_view nameOf(Finding::Kind kind)
{
    constexpr std::array kNames{"race",
                                "out-of-bounds",
                                "misaligned",
                                "divergent-barrier",
                                "undefined-arithmetic",
                                "unsupported-on-gpu",
                                "uninitialized-read"};
    return kNames[static_cast<std::size_t>(kind)];
}

} // namespace warplens
