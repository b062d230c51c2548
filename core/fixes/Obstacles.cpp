#include "core/fixes/Obstacles.h"

#include "core/hardware/Banks.h"

#include <fmt/format.h>

namespace warplens::fixes {
namespace {

bool lanesShareAWord(const Request& request)
{
    std::vector<std::int64_t> words;
    forEachLane(request.active, [&](int lane) { words.push_back(request.address[lane] / kWordBytes); });
    std::ranges::sort(words);
    return std::ranges::adjacent_find(words) != words.end();
}

std::string causeIn(const Request& request, int widest, const Gpu& gpu)
{
    if (!mergesLanes(request.operation, gpu) && lanesShareAWord(request))
        return "Several lanes of an atomic update the same word, and they take turns wherever it lies. Give lanes "
               "copies of their own, or combine their values first.";
    if (gpu.sharedRule == SharedRule::Tesla && request.width > kWordBytes)
        return fmt::format("This GPU moves a {}-byte value one word at a time, so neighbouring values always conflict. "
                           "Keep each of its words in an array of its own.",
                           request.width);
    if (gpu.sharedRule == SharedRule::Tesla && lanesShareAWord(request))
        return "This GPU broadcasts only one word at a time, and lanes share several, wherever those lie.";
    if (widest > std::max(request.width, kWordBytes))
        return fmt::format("Its {}-byte accesses must stay whole and aligned, which leaves the {}-byte ones too few "
                           "banks. Use one width for both.",
                           widest, request.width);
    return {};
}

} // namespace

bool mayReach(const Access& access, const std::vector<int>& arrays)
{
    return access.space == Space::Shared && (access.buffer == kNone || std::ranges::contains(arrays, access.buffer));
}

std::string whyUnchangeable(const Kernel& kernel, const Analysis& analysis, const std::vector<int>& arrays)
{
    for (const Access& access : analysis.accesses) {
        const Site& site = access.site(kernel.program);
        if (access.status == Status::NotModelled && mayReach(access, arrays))
            return fmt::format("Line {} reaches it with {}, which is not modelled and relies on the present layout.",
                               site.span.line, site.notModelled);
    }
    for (const Finding& finding : analysis.findings) {
        const bool isOverrun = finding.kind == Finding::Kind::OutOfBounds;
        if ((isOverrun || finding.kind == Finding::Kind::Misaligned) && finding.access != kNone &&
            mayReach(analysis.accesses[finding.access], arrays))
            return fmt::format("The access on line {} is {}. Correct that first.", finding.span.line,
                               isOverrun ? "out of bounds" : "misaligned");
    }
    return {};
}

std::string whyConflictsRemain(const Workload& workload, const Layout& best, const Gpu& gpu)
{
    for (const WeightedRequest& each : workload.requests()) {
        const Request request = each.under(best);
        if (costOf(request, gpu).conflicts == 0)
            continue;
        if (std::string cause = causeIn(request, workload.widest(), gpu); !cause.empty())
            return cause;
    }
    return "No padding, swizzle or XOR map that was tried suits all its requests at once. Change which lane takes "
           "which element.";
}

} // namespace warplens::fixes
