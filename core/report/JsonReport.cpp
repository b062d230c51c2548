#include "core/report/Json.h"
#include "core/report/Reports.h"

namespace warplens {
namespace {

Json shapeJson(Dim3 shape)
{
    return {shape.x, shape.y, shape.z};
}

void addCounts(Json& json, const Counts& counts, bool hasCounts, Space space)
{
    const auto add = [&](const char* key, std::int64_t count) { json[key] = hasCounts ? Json(count) : Json(); };
    add("requests", counts.requests);
    add("transactions", counts.transactions);
    add("ideal", counts.ideal);
    add("worst", counts.worst);
    if (space == Space::Shared || space == Space::Constant) {
        add("conflicts", counts.conflicts);
        add("cycles", counts.cycles);
    } else {
        add("lines", counts.lines);
        add("bytes_used", counts.bytesUsed);
        add("bytes_moved", counts.bytesMoved);
    }
}

Json assumptionJson(const Assumption& assumption)
{
    const bool isNumber = assumption.kind == Assumption::Kind::Value && Json::accept(assumption.value);
    return {{"name", assumption.name},
            {"value", isNumber ? Json::parse(assumption.value) : Json(assumption.value)},
            {"line", assumption.span.line},
            {"message", assumption.message}};
}

Json occupancyJson(const Occupancy& occupancy)
{
    return {{"fraction", occupancy.fraction()},
            {"blocks", occupancy.blocks},
            {"warps", occupancy.warps},
            {"limited_by", occupancy.limitedBy},
            {"counts_registers", occupancy.countsRegisters}};
}

template <typename Items, typename Convert>
Json arrayOf(const Items& items, Convert convert)
{
    Json array = Json::array();
    for (const auto& item : items)
        array.push_back(convert(item));
    return array;
}

} // namespace

Json findingJson(const Finding& finding)
{
    Json json{{"kind", nameOf(finding.kind)},
              {"severity", finding.isError ? "error" : "warning"},
              {"line", finding.span.line}};
    if (finding.otherSpan.isValid()) {
        json["line"] = std::min(finding.span.line, finding.otherSpan.line);
        json["other_line"] = std::max(finding.span.line, finding.otherSpan.line);
    }
    json["message"] = finding.message;
    if (!finding.threads.empty()) {
        json["block"] = shapeJson(finding.at.block);
        json["threads"] = finding.threads;
    }
    return json;
}

Json textOrNull(const std::string& text)
{
    return text.empty() ? Json() : Json(text);
}

Json accessJson(const Kernel& kernel, const Access& access)
{
    const Site& site = access.site(kernel.program);
    Json json{{"line", site.span.line}, {"column", site.span.column},      {"array", access.arrayName(kernel.program)},
              {"text", site.text},      {"space", nameOf(access.space)},   {"op", nameOf(site.operation)},
              {"width", site.width},    {"status", nameOf(access.status)}, {"basis", nameOf(access.basis)}};
    addCounts(json, access.counts, access.hasCounts(), access.space);
    if (const std::string& note = site.notModelled.empty() ? site.note : site.notModelled; !note.empty())
        json["note"] = note;
    return json;
}

Json kernelJson(const Kernel& kernel)
{
    return {{"schema", kJsonSchema},
            {"gpu", kernel.launch.gpu->id},
            {"mode", kernel.mode == Mode::Written ? "written" : "compiled"},
            {"kernel", kernel.program.name},
            {"block", shapeJson(kernel.launch.block)},
            {"grid", shapeJson(kernel.launch.grid)},
            {"assumptions", arrayOf(kernel.program.assumptions, assumptionJson)}};
}

std::string jsonText(const Json& json)
{
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string analysisJson(const Kernel& kernel, const Analysis& analysis)
{
    Json json = kernelJson(kernel);
    json["shared_bytes"] = analysis.sharedBytes;
    if (analysis.dynamicBytesNeeded)
        json["dynamic_bytes_needed"] = *analysis.dynamicBytesNeeded;
    json["blocks"] = {{"total", analysis.totalBlocks}, {"covered", analysis.coveredBlocks}};
    json["accesses"] = arrayOf(analysis.accesses, [&](const Access& access) { return accessJson(kernel, access); });
    json["findings"] = arrayOf(analysis.findings, findingJson);
    json["divergence"] = arrayOf(analysis.divergence, [&](const Divergence& divergence) {
        const Condition& condition = kernel.program.conditions[divergence.condition];
        return Json{{"line", condition.span.line},
                    {"text", condition.text},
                    {"evaluations", divergence.isDataDependent ? Json() : Json(divergence.evaluations)},
                    {"splits", divergence.isDataDependent ? Json() : Json(divergence.splits)}};
    });
    json["occupancy"] = analysis.occupancy ? occupancyJson(*analysis.occupancy) : Json();
    json["unchecked"] = analysis.unchecked;
    json["notes"] = kernel.notes;
    return jsonText(json);
}

Json comparedGpusJson(const Comparison& comparison)
{
    Json gpus = Json::array();
    for (std::size_t number = 0; number < comparison.columns.size(); ++number) {
        const Comparison::Column& column = comparison.columns[number];
        Json accesses = Json::array();
        for (const Comparison::Row& row : comparison.rows) {
            if (const auto& cell = row.cells[number]) {
                Json access{{"line", row.span.line},
                            {"text", row.label},
                            {"status", nameOf(cell->status)},
                            {"basis", nameOf(cell->basis)}};
                addCounts(access, cell->counts,
                          cell->status != Status::DataDependent && cell->status != Status::NotModelled, row.space);
                accesses.push_back(std::move(access));
            }
        }
        gpus.push_back({{"gpu", column.gpu->id},
                        {"refusal", textOrNull(column.refusal)},
                        {"estimated", column.isEstimate},
                        {"accesses", std::move(accesses)},
                        {"findings", arrayOf(column.errors, findingJson)}});
    }
    return gpus;
}

std::string comparisonJson(const Kernel& kernel, const Comparison& comparison)
{
    Json json = kernelJson(kernel);
    json["gpus"] = comparedGpusJson(comparison);
    return jsonText(json);
}

std::string gpusJson()
{
    const auto gpuJson = [](const Gpu& gpu) {
        return Json{{"id", gpu.id},
                    {"family", gpu.family},
                    {"products", gpu.products},
                    {"lanes", gpu.lanes},
                    {"banks", bankLayoutOf(gpu).banks},
                    {"max_threads", gpu.maxThreads()},
                    {"max_shared_bytes", gpu.maxSharedBytes},
                    {"basis", basisText(gpu)}};
    };
    return jsonText({{"schema", kJsonSchema}, {"gpus", arrayOf(allGpus(), gpuJson)}});
}

} // namespace warplens
