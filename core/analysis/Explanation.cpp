#include "core/analysis/Explanation.h"

#include "core/analysis/Pattern.h"
#include "core/base/Wording.h"
#include "core/hardware/Transactions.h"

#include <fmt/format.h>

namespace warplens {
namespace {

Badge costBadge(const Gpu& gpu, Space space, int worst, float severity, bool isProvisional, bool isAssumed)
{
    std::string text = countedTransactions(worst, gpu, space);
    if (space == Space::Shared)
        text = worst == 1 && !isProvisional ? "clean" : fmt::format("{}-way", worst);
    return {text + (isAssumed ? "?" : ""), isProvisional ? Badge::Tone::Provisional : Badge::Tone::Cost, severity};
}

/// "Reading tile[tx][ty]"
std::string subjectOf(const Site& site)
{
    if (site.operation != Operation::Load && site.operation != Operation::Store && site.text.ends_with(')'))
        return site.text;
    return (isLoad(site.operation) ? "Reading " : isStore(site.operation) ? "Writing " : "Updating ") + site.text;
}

std::string verdictOn(const Kernel& kernel, const Access& access, const Cost& cost)
{
    const std::string start =
        fmt::format("{} {} {}", subjectOf(access.site(kernel.program)), isBanked(access.space) ? "takes" : "moves",
                    countedTransactions(cost.transactions, *kernel.launch.gpu, access.space));
    if (cost.severity <= 1)
        return start + (access.status == Status::Assumed ? ", if the assumptions hold"
                        : access.counts.severity > 1     ? " at this step"
                        : access.status == Status::Exact
                            ? isBanked(access.space) ? ", with no conflict" : ", the fewest possible"
                            : " in this block");
    const int least = isBanked(access.space) ? cost.transactions - cost.conflicts : cost.ideal;
    if (least < cost.transactions)
        return fmt::format("{} where {} would do", start, least);
    return fmt::format("{} of {} bytes in all to deliver {}", start, cost.bytesMoved, cost.bytesUsed);
}

std::string remarkOn(const Kernel& kernel, const Access& access, const WarpStep& step)
{
    const Gpu& gpu = *kernel.launch.gpu;
    if (rankOf(access.counts) > rankOf(step.cost))
        return fmt::format("Other requests of this access are worse: up to {}.", badgeOf(kernel, access).text);
    if (access.space != Space::Shared || gpu.isAmd())
        return access.status == Status::Exact && access.counts.severity <= 1
                   ? "There is nothing to fix in this pattern."
                   : "";
    if (gpu.sharedRule == SharedRule::Fermi && step.request.width == 16)
        return "NVIDIA's guide says that most 16-byte accesses are one way worse than this on compute capability 2.x.";
    if (access.counts.conflicts != 0 || access.status != Status::Exact || gpu.sharedRule == SharedRule::Fermi ||
        (gpu.capability >= 30 && gpu.capability < 70))
        return {};
    if (gpu.sharedRule == SharedRule::Tesla)
        return "The profiler's warp_serialize also counts conflicts in constant memory. It does not count divergent "
               "branches.";
    if (step.cost.transactions > step.cost.ideal)
        return fmt::format("Nsight Compute calls {} ideal for this many bytes, though no bank conflicts.",
                           countedTransactions(step.cost.ideal, gpu, access.space));
    return "No layout can do better. A profiler may still show conflicts, since it also counts clashes with L1 "
           "traffic.";
}

Explanation explainUnknown(const Kernel& kernel, const Access& access)
{
    const Site& site = access.site(kernel.program);
    Explanation explanation{.badge = badgeOf(kernel, access), .cause = Cause::Unknown};
    if (access.status == Status::NotModelled) {
        explanation.verdict = subjectOf(site) + " is not modelled";
        explanation.reason = fmt::format("WarpLens has no rule for {}, so it gives no count.", site.notModelled);
        return explanation;
    }
    std::vector<std::string> names;
    names.reserve(access.unknownData.size());
    for (const int buffer : access.unknownData)
        names.push_back(kernel.program.buffers[buffer].name);
    explanation.verdict = subjectOf(site) + " depends on data, so it has no count";
    explanation.reason =
        names.empty()
            ? "Its address, or which lanes run it, depends on a value that is unknown: unwritten memory, an "
              "unknown function or undefined arithmetic."
            : fmt::format(
                  "Its address, or which lanes run it, depends on what is in {}. A //@ data setting says what that is.",
                  listed(names));
    return explanation;
}

} // namespace

Badge badgeOf(const Kernel& kernel, const Access& access)
{
    const bool isAssumed = access.status == Status::Assumed;
    if (!access.hasCounts())
        return {access.status == Status::NotModelled ? "not modelled" : "unknown", Badge::Tone::Neutral};
    if (access.counts.requests == 0)
        return {isAssumed                            ? "never runs?"
                : access.status == Status::Estimated ? "not reached"
                                                     : "never runs",
                Badge::Tone::Neutral};
    return costBadge(*kernel.launch.gpu, access.space, access.counts.worst, access.counts.severity,
                     access.status != Status::Exact, isAssumed);
}

Explanation explain(const Kernel& kernel, const Access& access, const Inspection& inspection)
{
    if (!access.hasCounts())
        return explainUnknown(kernel, access);
    const WarpStep& step = inspection.selected();
    if (step.request.active == 0) {
        const std::string subject = subjectOf(access.site(kernel.program));
        if (access.status == Status::NeverExecuted)
            return {badgeOf(kernel, access), Cause::NoRequest, subject + " never happens",
                    "No thread of the launch reaches it."};
        return {{"idle", Badge::Tone::Neutral},
                Cause::NoRequest,
                fmt::format("{} makes no request here", subject),
                step.steps == 0 ? fmt::format("No lane of warp {} reaches it in this block.", inspection.at.warp)
                                : fmt::format("Warp {} is done with it after {}.", inspection.at.warp,
                                              counted(step.steps, "step"))};
    }

    const Pattern pattern(kernel, access, inspection);
    Reason reason = access.space == Space::Shared     ? sharedReason(pattern)
                    : access.space == Space::Constant ? constantReason(pattern)
                                                      : globalReason(pattern);
    // One request is known exactly, however little of the launch is.
    const bool isAssumed = access.status == Status::Assumed;
    return {costBadge(pattern.gpu, access.space, step.cost.worst, step.cost.severity, isAssumed, isAssumed),
            reason.cause, verdictOn(kernel, access, step.cost), std::move(reason.text), remarkOn(kernel, access, step)};
}

} // namespace warplens
