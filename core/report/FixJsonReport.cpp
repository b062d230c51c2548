#include "core/report/FixReports.h"
#include "core/report/Json.h"

namespace warplens {
namespace {

Json fractionOf(const Analysis& analysis)
{
    return analysis.occupancy ? Json(analysis.occupancy->fraction()) : Json();
}

Json layoutJson(const std::string& array, const fixes::LayoutText& text)
{
    return {{"array", array},
            {"kind", text.kind},
            {"description", text.description},
            {"cpp", text.cpp},
            {"cute", textOrNull(text.cute)},
            {"tma", textOrNull(text.tma)}};
}

Json fixJson(const Analysis& analysis, const fixes::Fix& fix, int number)
{
    const Counts before = analysis.total(Space::Shared);
    Json json = layoutJson(fix.array, fix.text);
    json.update({{"number", number},
                 {"transactions_before", before.transactions},
                 {"transactions_after", fix.after.transactions},
                 {"conflicts_before", before.conflicts},
                 {"conflicts_after", fix.after.conflicts},
                 {"estimated", !analysis.isComplete()},
                 {"extra_bytes", fix.extraBytes},
                 {"occupancy_before", fractionOf(analysis)},
                 {"occupancy_after", fractionOf(*fix.revision.analysis)},
                 {"source", fix.revision.kernel->source.text}});
    return json;
}

Json adviceJson(const Analysis& analysis, const fixes::Advice& advice, int number)
{
    return {{"array", textOrNull(advice.array)},
            {"kind", advice.kind},
            {"description", advice.description},
            {"number", advice.revision ? Json(number) : Json()},
            {"transactions_before", advice.before},
            {"transactions_after", advice.after},
            {"estimated", !advice.revision || !analysis.isComplete()},
            {"source", advice.revision ? Json(advice.revision->kernel->source.text) : Json()}};
}

} // namespace

std::string reviewJson(const Kernel& kernel, const Analysis& analysis, const fixes::Review& review)
{
    Json json = kernelJson(kernel);
    json["caveat"] = textOrNull(fixes::caveatOf(analysis));
    for (const char* list : {"fixes", "suggestions", "obstacles", "advice", "not_one_to_one"})
        json[list] = Json::array();
    int number = 0;
    for (const fixes::Fix& fix : review.shared.fixes)
        json["fixes"].push_back(fixJson(analysis, fix, ++number));
    for (const fixes::Suggestion& suggestion : review.shared.suggestions)
        json["suggestions"].push_back(layoutJson(suggestion.array, suggestion.text));
    for (const fixes::Obstacle& obstacle : review.shared.obstacles)
        json["obstacles"].push_back({{"array", obstacle.array}, {"reason", obstacle.reason}});
    for (const fixes::Advice& advice : review.advice)
        json["advice"].push_back(adviceJson(analysis, advice, advice.revision ? ++number : 0));
    for (const fixes::LostWrite& lost : review.lostWrites)
        json["not_one_to_one"].push_back({{"line", lost.span.line}, {"message", lost.message}});
    return jsonText(json);
}

} // namespace warplens
