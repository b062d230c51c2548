#include "gpu/measurement/Batch.h"

#include "gpu/measurement/Json.h"

#include <fmt/format.h>

namespace warplens::measuring {
namespace {

using nlohmann::json;

constexpr int kProtocol = 1;

void checkProtocol(const json& message)
{
    if (message.at("protocol") != kProtocol)
        refuse({}, "the window and warplens-cli are of versions that do not work together");
}

json jsonOf(Dim3 shape)
{
    return {shape.x, shape.y, shape.z};
}

Dim3 shapeIn(const json& shape)
{
    return {shape.at(0), shape.at(1), shape.at(2)};
}

json jsonOf(const Source& source)
{
    const Overrides& overrides = source.overrides;
    const std::u8string path = source.path.generic_u8string();
    json result = {{"text", source.text}, {"path", std::string(path.begin(), path.end())}, {"set", overrides.values}};
    if (overrides.gpu)
        result["gpu"] = *overrides.gpu;
    if (overrides.block)
        result["block"] = jsonOf(*overrides.block);
    if (overrides.grid)
        result["grid"] = jsonOf(*overrides.grid);
    if (overrides.kernel)
        result["kernel"] = *overrides.kernel;
    if (overrides.mode)
        result["compiled"] = *overrides.mode == Mode::Compiled;
    return result;
}

Source sourceIn(const json& given)
{
    const auto path = given.at("path").get<std::string>();
    Source source{given.at("text"), std::u8string(path.begin(), path.end())};
    Overrides& overrides = source.overrides;
    given.at("set").get_to(overrides.values);
    if (given.contains("gpu"))
        overrides.gpu = given["gpu"].get<std::string>();
    if (given.contains("block"))
        overrides.block = shapeIn(given["block"]);
    if (given.contains("grid"))
        overrides.grid = shapeIn(given["grid"]);
    if (given.contains("kernel"))
        overrides.kernel = given["kernel"].get<std::string>();
    if (given.contains("compiled"))
        overrides.mode = given["compiled"].get<bool>() ? Mode::Compiled : Mode::Written;
    return source;
}

json jsonOf(const RequestChoice& choice)
{
    json result = {{"line", choice.line}, {"column", choice.column}};
    if (const auto& moment = choice.moment)
        result.update({{"block", jsonOf(moment->block)}, {"warp", moment->warp}, {"step", moment->step}});
    return result;
}

RequestChoice choiceIn(const json& given)
{
    RequestChoice choice{given.at("line"), given.at("column")};
    if (given.contains("block"))
        choice.moment = Moment{shapeIn(given["block"]), given.at("warp"), given.at("step")};
    return choice;
}

json jsonOf(const BatchResult::Outcome& outcome)
{
    json result = {{"kernel_note", outcome.kernelNote}};
    if (const auto& error = outcome.error)
        result["error"] = {{"line", error->span.line},
                           {"column", error->span.column},
                           {"message", error->message},
                           {"missing_tool", error->kind == Diagnostic::Kind::MissingTool}};
    return result;
}

BatchResult::Outcome outcomeIn(const json& given)
{
    BatchResult::Outcome outcome{.kernelNote = given.at("kernel_note")};
    if (given.contains("error")) {
        const json& error = given["error"];
        outcome.error = {{.line = error.at("line"), .column = error.at("column")},
                         error.at("message"),
                         error.at("missing_tool").get<bool>() ? Diagnostic::Kind::MissingTool
                                                              : Diagnostic::Kind::BadInput};
    }
    return outcome;
}

json jsonOf(const BatchProgress& progress)
{
    return {{"progress", roundedFigure(progress.fraction)}, {"stage", progress.stage}};
}

json jsonOf(const BatchResult& batch)
{
    json result = {{"outcomes", json::array()}, {"cut_short", batch.wasCutShort}};
    for (const BatchResult::Outcome& outcome : batch.outcomes)
        result["outcomes"].push_back(jsonOf(outcome));
    if (batch.recording)
        result["recording"] = *batch.recording;
    return result;
}

json jsonOf(const DeviceList& list)
{
    return {{"devices", list.devices}, {"missing", list.whatIsMissing}};
}

Reply replyIn(const json& given)
{
    checkProtocol(given);
    if (given.contains("progress"))
        return BatchProgress{given["progress"], given.at("stage")};
    if (given.contains("devices"))
        return DeviceList{given["devices"].get<std::vector<Device>>(), given.at("missing")};
    BatchResult result{.wasCutShort = given.at("cut_short")};
    for (const json& outcome : given.at("outcomes"))
        result.outcomes.push_back(outcomeIn(outcome));
    if (result.outcomes.empty() || (result.wasCutShort && !result.outcomes.back().error))
        refuse({}, "its answer says nothing of the text");
    if (given.contains("recording"))
        result.recording = given["recording"].get<Recording>();
    return result;
}

} // namespace

std::string writeBatch(const Batch& batch)
{
    json result = {{"protocol", kProtocol},
                   {"sources", json::array()},
                   {"runs_kernel", batch.options.runsKernel},
                   {"device", batch.device},
                   {"time_limit", batch.timeLimitSeconds}};
    for (const Source& source : batch.sources)
        result["sources"].push_back(jsonOf(source));
    if (batch.options.onlyRequest)
        result["request"] = jsonOf(*batch.options.onlyRequest);
    return dump(result);
}

Expected<Batch> readBatch(std::string_view text)
{
    return readJson(text, "this is no batch of texts to measure", [](const json& given) {
        checkProtocol(given);
        Batch batch{.options = {.runsKernel = given.at("runs_kernel")},
                    .device = given.at("device"),
                    .timeLimitSeconds = given.at("time_limit")};
        for (const json& source : given.at("sources"))
            batch.sources.push_back(sourceIn(source));
        if (given.contains("request"))
            batch.options.onlyRequest = choiceIn(given["request"]);
        return batch;
    });
}

std::string writeReply(const Reply& reply)
{
    json result = std::visit([](const auto& kind) { return jsonOf(kind); }, reply);
    result["protocol"] = kProtocol;
    return dump(result);
}

Expected<Reply> readReply(std::string_view line)
{
    return readJson(line, "its answer cannot be read", replyIn);
}

Expected<std::vector<Source>> acrossRange(const std::vector<Source>& sources, const std::string& name,
                                          Parameter::Range range)
{
    const std::uint64_t last = static_cast<std::uint64_t>(range.high) - static_cast<std::uint64_t>(range.low);
    if (last >= kMaxBatchSources || (last + 1) * sources.size() > kMaxBatchSources)
        return failure({}, fmt::format("the range of {} makes more than {} texts to measure", name, kMaxBatchSources));
    std::vector<Source> variants;
    for (const Source& source : sources) {
        for (std::int64_t step = 0; step <= static_cast<std::int64_t>(last); ++step)
            variants.emplace_back(source).overrides.values[name] = std::to_string(range.low + step);
    }
    return variants;
}

} // namespace warplens::measuring
