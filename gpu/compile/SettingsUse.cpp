#include "gpu/compile/SettingsUse.h"

#include "core/base/Limits.h"
#include "core/base/Wording.h"
#include "core/sketch/DescribedData.h"
#include "core/source/Brackets.h"
#include "core/source/Lexer.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::compile {
namespace {

/// A setting may be meant for another kernel of the file, so only a name that is nowhere in it is an error.
void refuseUnlessInCode(std::string_view name, Span span, std::string_view what,
                        const std::vector<std::string>& candidates, const IsInCode& isInCode)
{
    if (!name.contains('.') && isInCode(name))
        return;
    const std::string closest = closestWord(name, candidates);
    if (closest.empty() && isInCode(name.substr(0, name.find('.'))))
        return;
    const std::string help = !closest.empty()     ? fmt::format("; did you mean '{}'?", closest)
                             : candidates.empty() ? ""
                                                  : "; it has " + listed(candidates);
    refuse(span, fmt::format("the kernel has no {} '{}'{}", what, name, help));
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

void fillBuffers(ptx::Lowered& lowered, const Source& source, const Settings& settings, const IsInCode& isInCode)
{
    std::vector<Buffer>& buffers = lowered.program.buffers;
    std::vector<std::string> names;
    std::ranges::transform(buffers, std::back_inserter(names), &Buffer::name);
    std::int64_t total = 0;
    for (const DataSetting& data : settings.data) {
        const auto buffer = std::ranges::find(buffers, data.name, &Buffer::name);
        if (buffer == buffers.end()) {
            refuseUnlessInCode(data.name, data.span, "array", names, isInCode);
            continue;
        }
        const std::optional<Type> type = lowered.scalars[buffer - buffers.begin()];
        if (!type)
            refuse(data.span, fmt::format("data can fill only an array of one kind of number, but '{}' holds {}",
                                          data.name, buffer->elementName));
        const auto declared = buffer->bytes ? std::optional(*buffer->bytes / buffer->elementBytes) : std::nullopt;
        DescribedData described =
            orRefuse(lowerData(data, *type, source, settings, buffer->elementBytes / sizeOf(*type), declared));
        total += described.count;
        if (total > kMaxDataElements)
            refuse(data.span, "all data together has more than 256 million elements, which is the limit");
        buffer->bytes = described.count * sizeOf(*type);
        buffer->contents = std::move(described.contents);
    }
}

void checkValueNames(const Program& program, const Settings& settings, const IsInCode& isInCode)
{
    std::vector<std::string> names;
    for (const Argument& argument : program.arguments)
        for (const Argument& scalar : argument.members.empty() ? std::vector{argument} : argument.members)
            if (scalar.buffer == kNone)
                names.push_back(scalar.name);
    for (const Parameter& parameter : settings.parameters)
        if (!std::ranges::contains(names, parameter.name) && !isUsedBySetting(parameter.name, settings))
            refuseUnlessInCode(parameter.name, parameter.span, "argument or constant", names, isInCode);
}

} // namespace warplens::compile
