#pragma once

#include "gpu/measurement/Recording.h"

#include <nlohmann/json.hpp>

// The JSON forms that files, replies and reports share.

namespace warplens::measuring {

void to_json(nlohmann::json& json, const Device& device);
void from_json(const nlohmann::json& json, Device& device);
void to_json(nlohmann::json& json, const KernelTiming& timing);
void from_json(const nlohmann::json& json, KernelTiming& timing);
void to_json(nlohmann::json& json, const Recording& recording);
void from_json(const nlohmann::json& json, Recording& recording);

/// To three digits after the point: more would be noise.
double roundedFigure(double figure);

/// Parses the text and hands it to `read`. Whatever is wrong with it becomes a message that starts with `complaint`.
template <typename Read>
auto readJson(std::string_view text, const std::string& complaint, Read read)
    -> Expected<decltype(read(nlohmann::json()))>
{
    try {
        return catchRefusal([&] { return read(nlohmann::json::parse(text)); });
    } catch (const nlohmann::json::exception& error) {
        const std::string_view reason = error.what();
        return failure({}, complaint + ": " + std::string(reason.substr(reason.find(' ') + 1, 200)));
    }
}

inline std::string dump(const nlohmann::json& json, int indent = -1)
{
    return json.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

} // namespace warplens::measuring
