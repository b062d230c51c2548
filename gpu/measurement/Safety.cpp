#include "gpu/measurement/Safety.h"

#include "core/base/Wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::measuring {
namespace {

std::unexpected<Diagnostic> notRun(Span span, std::string_view reason)
{
    return failure(span, fmt::format("not run on the GPU: {}", reason));
}

bool couldFault(const Finding& finding)
{
    return finding.kind == Finding::Kind::OutOfBounds || finding.kind == Finding::Kind::Misaligned ||
           finding.kind == Finding::Kind::DivergentBarrier;
}

std::string whyUnknown(const Program& program, const Access& access)
{
    std::vector<std::string> names;
    names.reserve(access.unknownData.size());
    for (const int buffer : access.unknownData)
        names.push_back(program.buffers[buffer].name);
    const std::string reason = fmt::format("the addresses of {} are unknown", access.site(program).text);
    return names.empty() ? reason : fmt::format("{}. Describe {} with a `//@ data` setting", reason, listed(names));
}

/// Whether a loop ends or a barrier stands between the branch at `at` and the place where its ways meet again.
bool decidesProgress(const std::vector<Instruction>& code, int at)
{
    for (int i = at, join = at + 1; i < join; ++i) {
        const Instruction& instruction = code[i];
        const bool jumps = instruction.op == Op::Jump || instruction.op == Op::Branch;
        if (instruction.op == Op::Barrier || instruction.op == Op::Arrive || (jumps && instruction.target <= i))
            return true;
        if (jumps)
            join = std::max(join, instruction.target);
    }
    return false;
}

} // namespace

std::optional<Diagnostic> unknownAddresses(const Kernel& kernel, const Analysis& analysis)
{
    const auto access = std::ranges::find(analysis.accesses, Status::DataDependent, &Access::status);
    if (access == analysis.accesses.end())
        return std::nullopt;
    return Diagnostic{access->site(kernel.program).span, whyUnknown(kernel.program, *access)};
}

Expected<void> checkSafeToRun(const Kernel& kernel, const Analysis& analysis)
{
    if (const auto finding = std::ranges::find_if(analysis.findings, couldFault); finding != analysis.findings.end())
        return notRun(finding->span, finding->message);
    if (const auto unknown = unknownAddresses(kernel, analysis))
        return notRun(unknown->span, unknown->message);
    return {};
}

Expected<void> checkSupported(const Kernel& kernel, const Analysis& analysis)
{
    const auto finding = std::ranges::find(analysis.findings, Finding::Kind::UnsupportedOnGpu, &Finding::kind);
    if (finding != analysis.findings.end())
        return notRun(finding->span, finding->message);
    const Gpu& gpu = *kernel.launch.gpu;
    if (analysis.sharedBytes > gpu.maxSharedBytes) {
        return notRun({}, fmt::format("it needs {} of shared memory, and a block on {} has {}",
                                      byteSize(analysis.sharedBytes), gpu.id, byteSize(gpu.maxSharedBytes)));
    }
    return {};
}

Expected<void> checkWholeKernel(const Kernel& kernel, const Analysis& analysis)
{
    const Program& program = kernel.program;
    for (const Site& site : program.sites) {
        if (!site.notModelled.empty())
            return failure(site.span, fmt::format("WarpLens does not know which memory {} reaches", site.notModelled));
    }
    std::vector<bool> isUnknown(program.conditions.size());
    for (const Divergence& divergence : analysis.divergence)
        isUnknown[divergence.condition] = divergence.isDataDependent;
    for (int at = 0; at < std::ssize(program.code); ++at) {
        const int condition = program.code[at].condition;
        if (program.code[at].op != Op::Branch || condition == kNone || !isUnknown[condition])
            continue;
        if (decidesProgress(program.code, at)) {
            return failure(program.conditions[condition].span,
                           fmt::format("it might hang, since unknown data in `{}` decides a loop or a barrier",
                                       program.conditions[condition].text));
        }
    }
    return {};
}

} // namespace warplens::measuring
