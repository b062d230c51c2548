#pragma once

#include "core/analysis/Analysis.h"

#include <nlohmann/json.hpp>

namespace warplens {

using Json = nlohmann::ordered_json;

constexpr int kJsonSchema = 1;

/// What every report on a kernel starts with: the schema, the GPU, the mode, the launch and the assumptions.
Json kernelJson(const Kernel& kernel);

Json accessJson(const Kernel& kernel, const Access& access);

std::string jsonText(const Json& json);

} // namespace warplens
