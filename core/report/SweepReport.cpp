#include "core/report/SweepReport.h"

#include "core/base/Wording.h"
#include "core/report/Json.h"
#include "core/report/Reports.h"

#include <fmt/format.h>

namespace warplens {
namespace {

constexpr std::array kSpaces{Space::Shared, Space::Global, Space::Constant};

struct Column {
    std::string title;
    std::function<Page::Cell(std::size_t point)> cell;
};

void addSpaceColumns(std::vector<Column>& columns, const Sweep& sweep, Space space, const Gpu& gpu)
{
    if (std::ranges::all_of(sweep.points, [&](const SweepPoint& point) { return point.total(space).requests == 0; }))
        return;
    const std::string two = countedTransactions(2, gpu, space);
    columns.push_back({two.substr(two.find(' ') + 1), [&sweep, space](std::size_t index) {
                           const SweepPoint& point = sweep.points[index];
                           return Page::Cell{estimateMark(point.isEstimate) + grouped(point.total(space).transactions)};
                       }});
    columns.push_back({"a request", [&sweep, space](std::size_t index) {
                           const SweepPoint& point = sweep.points[index];
                           return Page::Cell{
                               fmt::format("{}{:.2f}", estimateMark(point.isEstimate), point.perRequest(space)),
                               inkFor(point.total(space).severity)};
                       }});
}

void addMeasuredColumns(std::vector<Column>& columns, const MeasuredSweep& measured)
{
    const auto add = [&](const char* title, std::optional<double> MeasuredSweep::Point::* figure) {
        if (std::ranges::any_of(measured.points, [&](const auto& point) { return (point.*figure).has_value(); }))
            columns.push_back({title, [&measured, figure](std::size_t point) {
                                   const std::optional<double> value = measured.points[point].*figure;
                                   return Page::Cell{value ? fmt::format("{:.2f}", *value) : "–"};
                               }});
    };
    add("measured cycles", &MeasuredSweep::Point::sharedCycles);
    add("measured ps", &MeasuredSweep::Point::globalPicoseconds);
    add("kernel µs", &MeasuredSweep::Point::kernelMicroseconds);
}

std::vector<Column> columnsOf(const Kernel& kernel, const Sweep& sweep, const std::optional<MeasuredSweep>& measured)
{
    std::vector<Column> columns;
    for (const Space space : kSpaces)
        addSpaceColumns(columns, sweep, space, *kernel.launch.gpu);
    columns.push_back(
        {"shared", [&](std::size_t point) { return Page::Cell{byteSize(sweep.points[point].sharedBytes)}; }});
    columns.push_back({"occupancy", [&](std::size_t point) {
                           const std::optional<Occupancy>& occupancy = sweep.points[point].occupancy;
                           return Page::Cell{occupancy ? fmt::format("{:.0f}%", 100 * occupancy->fraction()) : "–"};
                       }});
    if (measured)
        addMeasuredColumns(columns, *measured);
    return columns;
}

Page::Cell remarkOn(const Sweep& sweep, std::size_t index, const std::optional<MeasuredSweep>& measured)
{
    const SweepPoint& point = sweep.points[index];
    if (point.refusal)
        return {point.refusal->message, Ink::Bad};
    if (!point.errors.empty())
        return {fmt::format("{} on line {}", nameOf(point.errors.front().kind), point.errors.front().span.line),
                Ink::Bad};
    if (measured && !measured->points[index].refusal.empty())
        return {measured->points[index].refusal, Ink::Warning};
    if (point.status != Status::Exact)
        return {point.status == Status::DataDependent ? "incomplete" : std::string(nameOf(point.status)), Ink::Warning};
    return {};
}

Json orNull(std::optional<double> value)
{
    return value ? Json(*value) : Json();
}

Json pointJson(const SweepValue& value, const SweepPoint& point)
{
    Json json{{"value", value.block ? Json{value.block->x, value.block->y, value.block->z} : Json(value.number)}};
    if (value.grid)
        json["grid"] = {value.grid->x, value.grid->y, value.grid->z};
    if (point.refusal) {
        json["refusal"] = point.refusal->message;
        return json;
    }
    json["status"] = nameOf(point.status);
    json["estimated"] = point.isEstimate;
    for (const Space space : kSpaces) {
        const Counts& counts = point.total(space);
        json[std::string(nameOf(space))] = {{"requests", counts.requests},
                                            {"transactions", counts.transactions},
                                            {"ideal", counts.ideal},
                                            {"conflicts", counts.conflicts},
                                            {"worst", counts.worst}};
    }
    json["shared_bytes"] = point.sharedBytes;
    json["occupancy"] = point.occupancy ? Json(point.occupancy->fraction()) : Json();
    json["errors"] = Json::array();
    for (const Finding& error : point.errors)
        json["errors"].push_back({{"kind", nameOf(error.kind)}, {"line", error.span.line}});
    return json;
}

} // namespace

void printSweep(Page& page, const Kernel& kernel, const Sweep& sweep, const std::optional<MeasuredSweep>& measured)
{
    page.line(launchText(kernel), Ink::Faint);
    if (measured)
        page.paragraph(fmt::format("Measured on {}. {}", measured->device, measured->remark));
    page.line();
    const std::vector<Column> columns = columnsOf(kernel, sweep, measured);
    std::vector<Page::Row> rows{{{sweep.axis.name}}};
    for (const Column& column : columns)
        rows.front().push_back({column.title});
    rows.front().emplace_back();
    for (std::size_t point = 0; point < sweep.points.size(); ++point) {
        Page::Row& row = rows.emplace_back(Page::Row{{sweep.axis.values[point].label()}});
        for (const Column& column : columns)
            row.push_back(sweep.points[point].refusal ? Page::Cell{"–", Ink::Faint} : column.cell(point));
        row.push_back(remarkOn(sweep, point, measured));
    }
    page.table(rows, std::string(columns.size() + 1, 'r') + "l");
    if (std::ranges::any_of(sweep.points, &SweepPoint::isEstimate))
        printEstimateNote(page);
    page.line();
    for (const Space space : kSpaces) {
        if (const std::optional<std::size_t> best = sweep.best(space))
            page.line(fmt::format("Cheapest in {} memory: {} = {}", nameOf(space), sweep.axis.name,
                                  sweep.axis.values[*best].label()));
    }
    printAssumptions(page, kernel, sweep.axis.name);
}

Json sweepPointsJson(const Sweep& sweep, const std::optional<MeasuredSweep>& measured)
{
    Json points = Json::array();
    for (std::size_t index = 0; index < sweep.points.size(); ++index) {
        Json point = pointJson(sweep.axis.values[index], sweep.points[index]);
        if (measured) {
            const MeasuredSweep::Point& figures = measured->points[index];
            point["measured"] = {{"shared_cycles", orNull(figures.sharedCycles)},
                                 {"global_picoseconds", orNull(figures.globalPicoseconds)},
                                 {"kernel_microseconds", orNull(figures.kernelMicroseconds)},
                                 {"refusal", textOrNull(figures.refusal)}};
        }
        points.push_back(std::move(point));
    }
    return points;
}

std::string sweepJson(const Kernel& kernel, const Sweep& sweep, const std::optional<MeasuredSweep>& measured)
{
    Json json = kernelJson(kernel);
    std::erase_if(json["assumptions"].get_ref<Json::array_t&>(),
                  [&](const Json& assumption) { return assumption["name"] == sweep.axis.name; });
    json["sweep"] = sweep.axis.name;
    if (measured)
        json["device"] = measured->device;
    json["points"] = sweepPointsJson(sweep, measured);
    return jsonText(json);
}

} // namespace warplens
