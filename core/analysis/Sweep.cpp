#include "core/analysis/Sweep.h"

#include "core/base/Wording.h"
#include "core/source/Lexer.h"
#include "core/source/Numbers.h"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

namespace warplens {
namespace {

constexpr std::string_view kBlock = "block";

std::unexpected<Diagnostic> tooManyPoints()
{
    return failure({}, fmt::format("a sweep has at most {} points", grouped(kMaxSweepPoints)));
}

SweepValue blockValue(const Launch& launch, Dim3 block)
{
    if (launch.grid.count() == 1)
        return {.block = block};
    Dim3 grid;
    for (int axis = 0; axis < 3; ++axis)
        grid[axis] = dividedUp(launch.block[axis] * launch.grid[axis], block[axis]);
    return {.block = block, .grid = grid};
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator)
{
    std::vector<std::string_view> pieces;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(std::min(end, text.size()))) {
        end = text.find(separator);
        pieces.push_back(trimmed(text.substr(0, end)));
        end += end == std::string_view::npos ? 0 : separator.size();
    }
    return pieces;
}

std::int64_t wholeNumber(std::string_view text)
{
    const std::optional<std::int64_t> number = parseWholeNumber(text);
    if (!number)
        refuse({}, fmt::format("'{}' is not a whole number; write the sweep as NAME=FROM..TO", text));
    return *number;
}

SweepAxis parseOrRefuse(std::string_view text, const Launch& launch)
{
    const std::vector<std::string_view> sides = split(text, "=");
    const bool isBlock = lowerCase(sides.front()) == kBlock;
    if (isBlock && sides.size() == 1)
        return blockAxis(launch);
    if (sides.size() != 2 || !isIdentifier(sides.front()))
        refuse({}, fmt::format("'{}' is no sweep; write NAME=FROM..TO, or block", text));
    SweepAxis axis{std::string(isBlock ? kBlock : sides.front())};
    const std::vector<std::string_view> stepped = split(sides.back(), ":");
    if (const auto ends = split(stepped.front(), ".."); ends.size() == 2 && stepped.size() <= 2) {
        const std::int64_t step = stepped.size() == 2 ? wholeNumber(stepped.back()) : 1;
        axis = orRefuse(parameterAxis(axis.name, {wholeNumber(ends.front()), wholeNumber(ends.back())}, step));
        for (SweepValue& value : axis.values)
            value = isBlock ? blockValue(launch, orRefuse(parseShape(value.label()))) : value;
        return axis;
    }
    for (const std::string_view item : split(sides.back(), ","))
        axis.values.push_back(isBlock ? blockValue(launch, orRefuse(parseShape(item))) : SweepValue{wholeNumber(item)});
    return axis;
}

SweepPoint summaryOf(const Analysis& analysis)
{
    SweepPoint point{.sharedBytes = analysis.sharedBytes, .occupancy = analysis.occupancy};
    point.isEstimate = !analysis.isComplete();
    for (const Space space : {Space::Shared, Space::Global, Space::Constant, Space::Local})
        point.totals[static_cast<std::size_t>(space)] = analysis.total(space);
    for (const Status status : {Status::Estimated, Status::Assumed}) {
        if (std::ranges::contains(analysis.accesses, status, &Access::status))
            point.status = status;
    }
    if (!std::ranges::all_of(analysis.accesses, &Access::hasCounts))
        point.status = Status::DataDependent;
    std::ranges::copy_if(analysis.findings, std::back_inserter(point.errors), &Finding::isError);
    return point;
}

} // namespace

std::string SweepValue::label() const
{
    return block ? shapeText(*block) : std::to_string(number);
}

Source SweepAxis::sourceAt(Source source, std::size_t point) const
{
    const SweepValue& value = values[point];
    if (value.block) {
        source.overrides.block = value.block;
        source.overrides.grid = value.grid ? value.grid : source.overrides.grid;
    } else {
        source.overrides.values[name] = value.label();
    }
    return source;
}

std::vector<TextEdit> SweepAxis::editsFor(std::string_view text, std::size_t point) const
{
    const SweepValue& value = values[point];
    if (!value.block)
        return {editParameter(text, name, value.label())};
    std::vector edits{editSetting(text, kBlock, shapeSetting(*value.block))};
    if (value.grid)
        edits.push_back(editSetting(text, "grid", shapeSetting(*value.grid)));
    return edits;
}

Expected<SweepAxis> parameterAxis(const std::string& name, Parameter::Range range, std::int64_t step)
{
    if (range.high < range.low || step < 1)
        return failure({}, "a sweep goes from the lesser value to the greater, in steps of 1 or more");
    const auto low = static_cast<std::uint64_t>(range.low);
    const std::uint64_t steps = (static_cast<std::uint64_t>(range.high) - low) / step;
    if (steps >= kMaxSweepPoints)
        return tooManyPoints();
    SweepAxis axis{name};
    for (std::uint64_t each = 0; each <= steps; ++each)
        axis.values.push_back({static_cast<std::int64_t>(low + each * step)});
    return axis;
}

SweepAxis blockAxis(const Launch& launch)
{
    const Dim3 block = launch.block;
    const std::int64_t threads = block.x * block.y;
    SweepAxis axis{std::string(kBlock)};
    for (std::int64_t x = 1; x <= launch.gpu->maxThreads(); ++x) {
        const bool isUsualSize = x >= launch.gpu->lanes && std::has_single_bit(static_cast<std::uint64_t>(x));
        if (block.rank() == 1 ? isUsualSize || x == block.x : threads % x == 0)
            axis.values.push_back(blockValue(launch, {x, block.rank() == 1 ? 1 : threads / x, block.z}));
    }
    return axis;
}

Expected<SweepAxis> parseSweepAxis(std::string_view text, const Launch& launch)
{
    Expected<SweepAxis> axis = catchRefusal([&] { return parseOrRefuse(text, launch); });
    if (axis && std::ssize(axis->values) > kMaxSweepPoints)
        return tooManyPoints();
    return axis;
}

double meanTransactions(const Counts& counts)
{
    return counts.requests == 0 ? 0 : static_cast<double>(counts.transactions) / static_cast<double>(counts.requests);
}

std::optional<std::size_t> Sweep::best(Space space) const
{
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const SweepPoint& point = points[index];
        if (point.total(space).requests > 0 && point.errors.empty() &&
            (!best || point.perRequest(space) < points[*best].perRequest(space)))
            best = index;
    }
    return best;
}

Expected<Sweep> sweep(const Source& source, SweepAxis axis, const Loader& load, const AnalysisOptions& options,
                      const SweepVisitor& visit)
{
    std::vector<SweepPoint> points(axis.values.size());
    tbb::parallel_for(std::size_t{0}, points.size(), [&](std::size_t index) {
        const Expected<Kernel> kernel =
            options.stop.stop_requested() ? cancelled() : load(axis.sourceAt(source, index));
        const Expected<Analysis> analysis = kernel.and_then([&](const Kernel& each) { return analyze(each, options); });
        points[index] = analysis ? summaryOf(*analysis) : SweepPoint{.refusal = analysis.error()};
        if (analysis && visit)
            visit(index, *kernel, *analysis);
    });
    if (options.stop.stop_requested())
        return cancelled();
    if (!points.empty() &&
        std::ranges::all_of(points, [](const SweepPoint& point) { return point.refusal.has_value(); }))
        return std::unexpected(*points.front().refusal);
    return Sweep{std::move(axis), std::move(points)};
}

} // namespace warplens
