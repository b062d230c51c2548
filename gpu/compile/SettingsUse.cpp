#include "gpu/compile/SettingsUse.h"

#include "core/base/Wording.h"
#include "core/sketch/Sketch.h"
#include "core/source/Brackets.h"
#include "core/source/Lexer.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::compile {
namespace {

std::string suggestion(std::string_view name, const std::vector<std::string>& candidates, std::string_view what)
{
    if (const std::string closest = closestWord(name, candidates); !closest.empty())
        return fmt::format("; did you mean '{}'?", closest);
    return candidates.empty() ? "" : fmt::format("; its {} are {}", what, listed(candidates));
}

bool isUsedBySetting(std::string_view name, const Settings& settings)
{
    const auto names = [name](std::string_view text) { return hasToken(tokenize(text), name); };
    return (settings.kernel && names(settings.kernel->value)) ||
           std::ranges::any_of(settings.data,
                               [&](const DataSetting& data) { return names(data.count) || names(data.definition); });
}

} // namespace

void checkBlock(const ptx::Function& entry, Dim3 block, Span span)
{
    if (entry.requiredBlock && block != *entry.requiredBlock)
        refuse(span, fmt::format("this kernel was compiled for a block of exactly {} threads, not {}",
                                 shapeText(*entry.requiredBlock), shapeText(block)));
    if (entry.largestBlock && block.count() > entry.largestBlock->count())
        refuse(span, fmt::format("the kernel's launch bounds allow a block of at most {}, not {}",
                                 counted(entry.largestBlock->count(), "thread"), grouped(block.count())));
}

void fillBuffers(ptx::Lowered& lowered, const Source& source, const Settings& settings)
{
    std::vector<Buffer>& buffers = lowered.program.buffers;
    for (const DataSetting& data : settings.data) {
        const auto buffer = std::ranges::find(buffers, data.name, &Buffer::name);
        if (buffer == buffers.end()) {
            std::vector<std::string> names;
            std::ranges::transform(buffers, std::back_inserter(names), &Buffer::name);
            refuse(data.span,
                   fmt::format("the kernel has no array '{}'{}", data.name, suggestion(data.name, names, "arrays")));
        }
        const Type type = lowered.scalars[buffer - buffers.begin()];
        DescribedData described = orRefuse(lowerData(data, type, source, settings));
        const std::int64_t bytes = described.count * sizeOf(type);
        if (buffer->bytes && *buffer->bytes != bytes)
            refuse(data.countSpan.isValid() ? data.countSpan : data.span,
                   fmt::format("'{}' is declared with {}, not {}", data.name,
                               counted(*buffer->bytes / sizeOf(type), "element"), grouped(described.count)));
        buffer->bytes = bytes;
        buffer->contents = std::move(described.contents);
    }
}

void checkValueNames(const Program& program, const Settings& settings,
                     const std::function<bool(std::string_view)>& isUsedByCode)
{
    std::vector<std::string> names;
    for (const Argument& argument : program.arguments)
        for (const Argument& scalar : argument.members.empty() ? std::vector{argument} : argument.members)
            if (scalar.buffer == kNone)
                names.push_back(scalar.name);
    for (const Parameter& parameter : settings.parameters)
        if (std::ranges::count(names, parameter.name) == 0 && !isUsedByCode(parameter.name) &&
            !isUsedBySetting(parameter.name, settings))
            refuse(parameter.span, fmt::format("the kernel has no argument or constant '{}'{}", parameter.name,
                                               suggestion(parameter.name, names, "scalar arguments")));
}

} // namespace warplens::compile
