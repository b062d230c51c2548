#pragma once

#include "core/base/Dim3.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace warplens {

enum class Mode { Written, Compiled };

/// Settings from outside the text, which win over those in it.
struct Overrides {
    std::optional<std::string> gpu;
    std::optional<Dim3> block;
    std::optional<Dim3> grid;
    std::optional<std::string> kernel;
    std::optional<Mode> mode;
    std::map<std::string, std::string> values; ///< Each as it would stand after the = of a `set`.

    bool operator==(const Overrides&) const = default;
};

/// What the user gave.
struct Source {
    std::string text; ///< UTF-8, exactly as it was read or typed.
    /// Its ending chooses the mode, and its folder holds data files and local includes. Empty for unsaved text.
    std::filesystem::path path;
    Overrides overrides;
};

} // namespace warplens
