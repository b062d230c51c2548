#include "app/window/model/Focus.h"

#include <algorithm>
#include <tuple>

namespace warplens::ui {
namespace {

/// The first access with the greatest score, among those that have one.
template <typename Score>
int bestAccess(const Analysis& analysis, Score score)
{
    int best = kNone;
    decltype(score(0)) bestScore;
    for (int index = 0; index < std::ssize(analysis.accesses); ++index) {
        if (const auto candidate = score(index); candidate > bestScore) {
            best = index;
            bestScore = candidate;
        }
    }
    return best;
}

int closestTo(const AccessKey& key, const Program& program, const Analysis& analysis)
{
    return bestAccess(analysis, [&](int index) {
        const Access& access = analysis.accesses[index];
        const Site& site = access.site(program);
        const bool sameText = site.text == key.text;
        const bool sameLine = site.span.line == key.line;
        const bool sameArray = access.arrayName(program) == key.array;
        const bool samePlace = sameLine && site.span.column == key.column;
        const std::tuple score(site.operation == key.operation, samePlace && sameText, sameText && sameArray, sameArray,
                               -std::abs(site.span.line - key.line), -std::abs(site.span.column - key.column));
        return sameArray || samePlace ? std::optional(score) : std::nullopt;
    });
}

/// On one line, or anywhere if `line` is 0.
int mostPressing(const Program& program, const Analysis& analysis, int line)
{
    std::vector<bool> faulty(analysis.accesses.size());
    for (const Finding& finding : analysis.findings) {
        if (finding.isError && finding.access != kNone)
            faulty[finding.access] = true;
    }
    return bestAccess(analysis, [&](int index) {
        const Access& access = analysis.accesses[index];
        const bool hasError = faulty[index];
        const std::tuple score(hasError, costRank(access), access.space != Space::Global,
                               isLoad(access.site(program).operation));
        return line == 0 || access.site(program).span.line == line ? std::optional(score) : std::nullopt;
    });
}

} // namespace

AccessKey keyOf(const Program& program, const Access& access)
{
    const Site& site = access.site(program);
    return {access.arrayName(program), site.operation, site.text, site.span.line, site.span.column};
}

int findAccess(const Program& program, const Analysis& analysis, const Focus& focus)
{
    const int kept = focus.access ? closestTo(*focus.access, program, analysis) : kNone;
    if (focus.line != 0 && (kept == kNone || analysis.accesses[kept].site(program).span.line != focus.line)) {
        if (const int onLine = mostPressing(program, analysis, focus.line); onLine != kNone)
            return onLine;
    }
    return kept != kNone ? kept : mostPressing(program, analysis, 0);
}

double costRank(const Access& access)
{
    if (access.status == Status::NeverExecuted)
        return 0;
    return access.hasCounts() ? access.counts.severity : 1.001;
}

} // namespace warplens::ui
