#include "core/source/TypedOverrides.h"

#include "core/base/Wording.h"
#include "core/source/Lexer.h"
#include "core/source/Settings.h"

#include <fmt/format.h>

namespace warplens {
namespace {

std::optional<Dim3> shapeOption(std::string_view name, const std::string& text)
{
    if (text.empty())
        return std::nullopt;
    const Expected<Dim3> shape = parseShape(text);
    if (!shape)
        refuse({}, fmt::format("{} {}: {}", name, text, shape.error().message));
    return *shape;
}

Overrides overridesOf(const TypedOverrides& typed)
{
    Overrides overrides{.block = shapeOption("--block", typed.block), .grid = shapeOption("--grid", typed.grid)};
    if (!typed.gpu.empty())
        overrides.gpu = typed.gpu;
    if (!typed.kernel.empty())
        overrides.kernel = typed.kernel;
    if (const std::string mode = lowerCase(typed.mode); mode == "written" || mode == "compiled")
        overrides.mode = mode == "written" ? Mode::Written : Mode::Compiled;
    else if (!mode.empty())
        refuse({}, fmt::format("--mode {}: choose written or compiled", typed.mode));
    for (const std::string_view setting : typed.values) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string_view::npos)
            refuse({}, fmt::format("--set {}: write it as NAME=VALUE", setting));
        overrides.values[std::string(trimmed(setting.substr(0, equals)))] = trimmed(setting.substr(equals + 1));
    }
    return overrides;
}

} // namespace

Expected<Overrides> readOverrides(const TypedOverrides& typed)
{
    return catchRefusal([&] { return overridesOf(typed); });
}

} // namespace warplens
