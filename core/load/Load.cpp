#include "core/load/Load.h"

#include "core/base/Limits.h"
#include "core/base/Wording.h"
#include "core/load/LaunchLimits.h"
#include "core/program/Assumptions.h"
#include "core/sketch/ParsedSketch.h"
#include "core/source/Letters.h"

#include <fmt/format.h>
#include <utf8/core.h>

#include <algorithm>

namespace warplens {
namespace {

/// A parse takes a hundred times the room of its text.
constexpr std::size_t kLongestKeptText = 512 << 10;

/// Returns whether the code itself fixes the block.
bool compileInto(Kernel& kernel, const Target& target, const CompiledFrontEnd& compile)
{
    if (!compile)
        refuse({}, "compiled mode is not available here; analyse the text as written", Diagnostic::Kind::MissingTool);
    Compiled compiled = orRefuse(compile(kernel.source, kernel.settings, target));
    kernel.program = std::move(compiled.program);
    kernel.ptx = std::move(compiled.ptx);
    kernel.notes = std::move(compiled.notes);
    if (!kernel.registers)
        kernel.registers = compiled.registers;
    if (!compiled.requiredBlock || kernel.settings.block)
        return false;
    Settings required = kernel.settings;
    required.block = {*compiled.requiredBlock};
    kernel.launch = launchOf(required);
    return true;
}

void lowerInto(Kernel& kernel, const Target& target, std::optional<LineRange> excerpt)
{
    if (!kernel.parsed)
        kernel.parsed = std::make_shared<const ParsedSketch>(kernel.source, kernel.settings, target);
    kernel.program = kernel.parsed->lower(kernel.settings, excerpt);
    if (kernel.settings.parameters.empty() || kernel.source.text.size() > kLongestKeptText)
        kernel.parsed = nullptr;
}

Kernel withSettings(const Source& source)
{
    checkText(source.text, kMaxFileBytes);
    return {.source = source, .settings = orRefuse(readSettings(source))};
}

Kernel load(Kernel kernel, const CompiledFrontEnd& compile, std::optional<LineRange> excerpt = {})
{
    const Settings& settings = kernel.settings;
    kernel.mode = modeOf(kernel.source, settings);
    kernel.launch = launchOf(settings);
    if (settings.registers)
        kernel.registers = static_cast<int>(settings.registers->value);

    const Gpu& gpu = *kernel.launch.gpu;
    const Target target{kernel.launch.block, kernel.launch.grid, gpu.lanes, gpu.capability};
    bool isBlockGiven = settings.block.has_value();
    if (kernel.mode == Mode::Written)
        lowerInto(kernel, target, excerpt);
    else
        isBlockGiven |= compileInto(kernel, target, compile);

    checkSharedMemory(kernel.program, settings, gpu);
    for (Buffer& buffer : kernel.program.buffers)
        if (buffer.isDynamic && settings.sharedBytes)
            buffer.bytes = settings.sharedBytes->value;
    settleAssumptions(kernel.program, {.block = isBlockGiven ? std::nullopt : std::optional(kernel.launch.block),
                                       .grid = settings.grid ? std::nullopt : std::optional(kernel.launch.grid)});
    return kernel;
}

} // namespace

void checkText(std::string_view text, std::int64_t maxBytes)
{
    if (std::ssize(text) > maxBytes)
        refuse(spanAt(text, maxBytes, maxBytes),
               fmt::format("the text passes the limit of {} here", byteSize(maxBytes)));
    const std::size_t bad = std::min<std::size_t>(
        utf8::find_invalid(std::ranges::find_if(text, isBeyondAscii), text.end()) - text.begin(), text.find('\0'));
    if (bad < text.size())
        refuse(spanAt(text, bad, bad + 1), "this is not UTF-8 text; save the file with the encoding UTF-8");
}

Mode modeOf(const Source& source, const Settings& settings)
{
    if (settings.mode)
        return settings.mode->value;
    const std::string ending = lowerCase(source.path.extension().string());
    return ending == ".cu" || ending == ".cuh" || ending == ".ptx" ? Mode::Compiled : Mode::Written;
}

Expected<Kernel> loadKernel(const Source& source, const CompiledFrontEnd& compile)
{
    try {
        return catchRefusal([&] { return load(withSettings(source), compile); });
    } catch (const std::bad_alloc&) {
        return failure({}, "there is not enough memory to read this text; shorten it");
    }
}

std::shared_ptr<const Kernel> loadVariant(const Kernel& earlier, const Source& source, std::optional<LineRange> excerpt)
{
    const auto loaded = catchRefusal([&]() -> std::shared_ptr<const Kernel> {
        // What is assumed of a name rests on all its uses, which an excerpt lacks.
        const auto isOfName = [](const Assumption& assumption) {
            using enum Assumption::Kind;
            return assumption.kind == Value || assumption.kind == Type || assumption.kind == Array;
        };
        if (!earlier.parsed || (excerpt && std::ranges::any_of(earlier.program.assumptions, isOfName)))
            return nullptr;
        Kernel kernel = withSettings(source);
        if (!earlier.parsed->serves(source, kernel.settings))
            return nullptr;
        kernel.parsed = earlier.parsed;
        return std::make_shared<const Kernel>(load(std::move(kernel), {}, excerpt));
    });
    return loaded.value_or(nullptr);
}

} // namespace warplens
