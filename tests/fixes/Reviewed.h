#pragma once

#include "core/analysis/Inspection.h"
#include "core/fixes/Review.h"
#include "core/load/Load.h"
#include "tests/support/Sketches.h"

namespace warplens::test {

inline const Loader kSketchLoader = [](const Source& source) { return loadKernel(source); };

struct Reviewed : Analysed {
    explicit Reviewed(std::string text) : Analysed(analysed(std::move(text))) {}

    fixes::Original original() const { return {kernel, analysis, kSketchLoader}; }
    fixes::Review review() const { return orRefuse(fixes::review(original())); }

    /// The first block's requests to one space, in order.
    std::vector<Request> requests(Space space) const
    {
        std::vector<Request> all;
        const auto keep = [&](int /*access*/, int /*warp*/, const Request& request) {
            if (request.space == space)
                all.push_back(request);
        };
        orRefuse(forEachRequest(kernel, analysis.accesses, {0, 0, 0}, keep));
        return all;
    }

    /// The tests turn the values that come out of shared memory into these addresses.
    std::vector<std::pair<int, std::int64_t>> globalAddresses() const
    {
        std::vector<std::pair<int, std::int64_t>> addresses;
        for (const Request& request : requests(Space::Global))
            forEachLane(request.active, [&](int lane) { addresses.emplace_back(lane, request.address[lane]); });
        return addresses;
    }
};

/// What is wrong with a fix, judged without the search's own proof; empty if nothing is.
inline std::string faultOf(const Reviewed& before, const fixes::Fix& fix)
{
    const Reviewed after(applyEdits(before.kernel.source.text, fix.revision.edits));
    const Counts counts = after.analysis.total(Space::Shared);
    if (after.kernel.source.text != fix.revision.kernel->source.text)
        return "the edits do not give the fix's text";
    if (counts != fix.after || after.analysis.sharedBytes - before.analysis.sharedBytes != fix.extraBytes)
        return "it does not cost what it claims";
    if (counts.requests != before.analysis.total(Space::Shared).requests)
        return "the requests differ";
    if (after.analysis.findings.size() > before.analysis.findings.size())
        return "it adds a finding";
    return after.globalAddresses() == before.globalAddresses() ? "" : "threads get other values";
}

} // namespace warplens::test
