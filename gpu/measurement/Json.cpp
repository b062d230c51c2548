#include "gpu/measurement/Json.h"

#include "core/base/Limits.h"
#include "core/base/Wording.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace warplens::measuring {
namespace {

constexpr auto kFormat = "warplens-timings";
constexpr int kVersion = 1;

double figureIn(const nlohmann::json& json, const char* name)
{
    const auto figure = json.at(name).get<double>();
    if (!(figure > 0 && figure < 1e12))
        refuse({}, fmt::format("a recorded timing is impossible: {} is {}", name, figure));
    return figure;
}

/// The library would convert any number to `T`, whether or not it fits.
template <typename T>
T countIn(const nlohmann::json& json, const char* name)
{
    const auto count = json.at(name).get<double>();
    if (!(count >= 0 && count < std::ldexp(1.0, std::numeric_limits<T>::digits) && count == std::floor(count)))
        refuse({}, fmt::format("a recorded count is impossible: {} is {}", name, count));
    return json[name].get<T>();
}

nlohmann::json jsonOf(const Timing& timing)
{
    if (timing.inL2 > 0)
        return {{"ps_in_l2", roundedFigure(timing.inL2)}, {"ps_beyond_l2", roundedFigure(timing.beyondL2)}};
    return {{"cycles", roundedFigure(timing.cycles)}};
}

Timing timingIn(const nlohmann::json& json)
{
    if (json.contains("cycles"))
        return {.cycles = figureIn(json, "cycles")};
    return {.inL2 = figureIn(json, "ps_in_l2"), .beyondL2 = figureIn(json, "ps_beyond_l2")};
}

} // namespace

double roundedFigure(double figure)
{
    return std::round(figure * 1000) / 1000;
}

void to_json(nlohmann::json& json, const Device& device)
{
    json = {{"index", device.index},           {"name", device.name},
            {"capability", device.capability}, {"multiprocessors", device.multiprocessors},
            {"l2_bytes", device.l2Bytes},      {"memory_bytes", device.memoryBytes}};
}

void from_json(const nlohmann::json& json, Device& device)
{
    device.index = countIn<int>(json, "index");
    json.at("name").get_to(device.name);
    device.capability = countIn<int>(json, "capability");
    device.multiprocessors = countIn<int>(json, "multiprocessors");
    device.l2Bytes = countIn<std::int64_t>(json, "l2_bytes");
    device.memoryBytes = countIn<std::int64_t>(json, "memory_bytes");
    if (device.capability < 10)
        refuse({}, fmt::format("no GPU has the capability {}", device.capability));
}

void to_json(nlohmann::json& json, const KernelTiming& timing)
{
    json = {{"median_us", roundedFigure(timing.median)},
            {"lower_quartile_us", roundedFigure(timing.lowerQuartile)},
            {"upper_quartile_us", roundedFigure(timing.upperQuartile)},
            {"runs", timing.runs}};
}

void from_json(const nlohmann::json& json, KernelTiming& timing)
{
    timing = {figureIn(json, "median_us"), figureIn(json, "lower_quartile_us"), figureIn(json, "upper_quartile_us"),
              countIn<int>(json, "runs")};
}

void to_json(nlohmann::json& json, const Recording& recording)
{
    json = {{"device", recording.device}, {"date", recording.date}, {"kernels", recording.kernels}};
    nlohmann::json& requests = json["requests"] = nlohmann::json::object();
    for (const auto& [key, timing] : recording.requests)
        requests[key] = jsonOf(timing);
}

void from_json(const nlohmann::json& json, Recording& recording)
{
    json.at("device").get_to(recording.device);
    json.at("date").get_to(recording.date);
    json.at("kernels").get_to(recording.kernels);
    for (const auto& [key, timing] : json.at("requests").get_ref<const nlohmann::json::object_t&>())
        recording.requests[key] = timingIn(timing);
}

std::string writeRecordings(const Recordings& recordings)
{
    return dump({{"format", kFormat}, {"version", kVersion}, {"recordings", recordings}}, 1);
}

Expected<Recordings> readRecordings(std::string_view text)
{
    if (std::ssize(text) > kMaxFileBytes)
        return failure({}, fmt::format("a file of timings may have {} at most", byteSize(kMaxFileBytes)));
    return readJson(text, "this is no file of WarpLens timings", [](const nlohmann::json& json) {
        if (json.at("format") != kFormat)
            refuse({}, "this is no file of WarpLens timings");
        const auto version = countIn<int>(json, "version");
        if (version != kVersion)
            refuse({},
                   fmt::format("these timings have format {}, and this WarpLens reads format {}", version, kVersion));
        return json.at("recordings").get<Recordings>();
    });
}

} // namespace warplens::measuring
