#pragma once

#include "core/load/Kernel.h"

#include <nlohmann/json.hpp>

namespace warplens {

using Json = nlohmann::ordered_json;

constexpr int kJsonSchema = 1;

/// What every report on a kernel starts with: the schema, the GPU, the mode, the launch and the assumptions.
Json kernelJson(const Kernel& kernel);

std::string jsonText(const Json& json);

} // namespace warplens
