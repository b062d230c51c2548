#include "core/report/Csv.h"

#include "core/report/Json.h"

#include <algorithm>

namespace warplens {
namespace {

/// Paths into a row, such as "shared/requests". A column's title is its path, with underscores.
using Columns = std::vector<std::string>;

std::string fieldOf(const Json& row, const Json::json_pointer& path)
{
    if (!row.contains(path) || row[path].is_null())
        return {};
    return row[path].is_string() ? csvField(row[path].get<std::string>()) : row[path].dump();
}

std::string csvOf(const Json& rows, const Columns& columns)
{
    std::string text;
    std::vector<Json::json_pointer> paths;
    for (std::string column : columns) {
        paths.emplace_back("/" + column);
        std::ranges::replace(column, '/', '_');
        text += column + (paths.size() == columns.size() ? "\r\n" : ",");
    }
    for (const Json& row : rows) {
        for (const Json::json_pointer& path : paths)
            text += fieldOf(row, path) + (&path == &paths.back() ? "\r\n" : ",");
    }
    return text;
}

/// Adds the columns that say what the figures rest on, if any row needs them.
Columns withCaveats(Columns columns, const Json& rows)
{
    if (std::ranges::any_of(rows, [](const Json& row) { return row.value("estimated", false); }))
        columns.emplace_back("estimated");
    if (std::ranges::any_of(rows, [](const Json& row) { return row.contains("assumptions"); }))
        columns.emplace_back("assumptions");
    return columns;
}

void addAssumption(Json& row, const Assumption& assumption)
{
    const std::string earlier = row.value("assumptions", "");
    row["assumptions"] = earlier + (earlier.empty() ? "" : " ") + assumption.message;
}

Columns withCounts(Columns columns)
{
    columns.insert(columns.end(), {"status", "basis", "requests", "transactions", "ideal", "worst", "conflicts",
                                   "cycles", "lines", "bytes_used", "bytes_moved"});
    return columns;
}

/// The first that serves the lane, counted from 1 as in the Banks view.
void addWavefront(Json& row, const Schedule& schedule, int lane)
{
    int number = 0;
    for (const Phase& phase : schedule.phases) {
        for (const Wavefront& wavefront : phase.wavefronts) {
            ++number;
            const auto cell =
                std::ranges::find_if(wavefront.cells, [lane](const BankCell& one) { return hasLane(one.lanes, lane); });
            if (cell != wavefront.cells.end()) {
                row["bank"] = cell->bank;
                row["wavefront"] = number;
                return;
            }
        }
    }
}

void addTransaction(Json& row, const Schedule& schedule, int lane)
{
    const auto found = std::ranges::find_if(schedule.transactions,
                                            [lane](const Transaction& one) { return hasLane(one.lanes, lane); });
    if (found != schedule.transactions.end())
        row["transaction"] = found - schedule.transactions.begin() + 1;
}

} // namespace

std::string accessesCsv(const Kernel& kernel, const Analysis& analysis)
{
    Json rows = Json::array();
    for (const Access& access : analysis.accesses) {
        rows.push_back(accessJson(kernel, access));
        rows.back()["gpu"] = kernel.launch.gpu->id;
        rows.back()["estimated"] = !analysis.isComplete();
        for (const int assumption : access.assumptions)
            addAssumption(rows.back(), kernel.program.assumptions[assumption]);
    }
    return csvOf(rows,
                 withCaveats(withCounts({"gpu", "line", "column", "array", "text", "space", "op", "width"}), rows));
}

std::string findingsCsv(const Kernel& /*kernel*/, const Analysis& analysis)
{
    Json rows = Json::array();
    std::ranges::transform(analysis.findings, std::back_inserter(rows), findingJson);
    return csvOf(rows, {"kind", "severity", "line", "other_line", "message"});
}

std::string comparisonCsv(const Comparison& comparison)
{
    Json rows = Json::array();
    for (const Json& gpu : comparedGpusJson(comparison)) {
        if (!gpu["refusal"].is_null())
            rows.push_back(gpu);
        for (const Json& access : gpu["accesses"]) {
            rows.push_back(access);
            rows.back()["gpu"] = gpu["gpu"];
            rows.back()["estimated"] = gpu["estimated"];
        }
    }
    Columns columns = withCounts({"gpu", "line", "text"});
    columns.emplace_back("refusal");
    return csvOf(rows, withCaveats(columns, rows));
}

std::string sweepCsv(const Kernel& kernel, const Sweep& sweep, const std::optional<MeasuredSweep>& measured)
{
    Json rows = sweepPointsJson(sweep, measured);
    for (std::size_t point = 0; point < rows.size(); ++point) {
        rows[point]["sweep"] = sweep.axis.name;
        if (sweep.axis.values[point].block)
            rows[point]["value"] = sweep.axis.values[point].label();
        for (const Assumption& assumption : kernel.program.assumptions) {
            if (assumption.name != sweep.axis.name)
                addAssumption(rows[point], assumption);
        }
    }
    Columns columns{"sweep", "value", "status"};
    for (const std::string space : {"shared/", "global/", "constant/"})
        for (const char* count : {"requests", "transactions", "ideal", "worst"})
            columns.push_back(space + count);
    columns.insert(columns.end(), {"shared_bytes", "occupancy", "errors/0/kind", "refusal"});
    if (measured)
        columns.insert(columns.end(), {"measured/shared_cycles", "measured/global_picoseconds",
                                       "measured/kernel_microseconds", "measured/refusal"});
    return csvOf(rows, withCaveats(columns, rows));
}

std::string threadsCsv(const Kernel& kernel, const Access& access, const Inspection& inspection)
{
    Json rows = Json::array();
    for (int warp = 0; warp < std::ssize(inspection.warps); ++warp) {
        const WarpStep& step = inspection.warps[warp];
        forEachLane(step.request.active, [&](int lane) {
            const Dim3 index = kernel.launch.block.indexAt(warp * kernel.launch.gpu->lanes + lane);
            Json row{{"warp", warp}, {"lane", lane}, {"x", index.x}, {"y", index.y}, {"z", index.z}};
            if (step.buffers[lane] != kNone)
                row["element"] = elementText(kernel.program.buffers[step.buffers[lane]], step.offsets[lane]);
            row["byte"] = step.offsets[lane];
            addWavefront(row, step.schedule, lane);
            addTransaction(row, step.schedule, lane);
            rows.push_back(std::move(row));
        });
    }
    Columns columns{"warp", "lane", "x", "y", "z", "element", "byte"};
    if (access.space == Space::Shared)
        columns.emplace_back("bank");
    columns.emplace_back(access.space == Space::Shared || access.space == Space::Constant ? "wavefront"
                                                                                          : "transaction");
    return csvOf(rows, columns);
}

std::string csvField(std::string_view text)
{
    constexpr std::string_view kFormulaStarts = "=+-@\t\r\n";
    std::string field;
    // Where the semicolon separates fields, a spreadsheet starts a cell after each, whatever the quotation marks say.
    bool startsCell = true;
    for (const char byte : text) {
        if (startsCell && kFormulaStarts.contains(byte))
            field += '\'';
        field.append(byte == '"' ? 2 : 1, byte);
        startsCell = byte == ';' || (startsCell && byte == ' ');
    }
    return text.find_first_of(",;\"\t\r\n") == std::string_view::npos ? field : '"' + field + '"';
}

} // namespace warplens
