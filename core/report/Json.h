#pragma once

#include "core/analysis/Comparison.h"
#include "core/report/SweepReport.h"

#include <nlohmann/json.hpp>

namespace warplens {

using Json = nlohmann::ordered_json;

constexpr int kJsonSchema = 1;

/// What every report on a kernel starts with: the schema, the GPU, the mode, the launch and the assumptions.
Json kernelJson(const Kernel& kernel);

Json accessJson(const Kernel& kernel, const Access& access);
Json findingJson(const Finding& finding);
/// An entry for each GPU.
Json comparedGpusJson(const Comparison& comparison);
/// An entry for each value.
Json sweepPointsJson(const Sweep& sweep, const std::optional<MeasuredSweep>& measured);

/// Null for an empty text.
Json textOrNull(const std::string& text);

std::string jsonText(const Json& json);

} // namespace warplens
