#include "core/fixes/Advice.h"

#include "core/fixes/AdviceSources.h"
#include "core/fixes/Patch.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace warplens::fixes {
namespace {

/// The keyword in `struct Name {` or in `typedef struct { } Name`.
std::optional<int> findStruct(const Code& code, std::string_view name)
{
    for (const int token : code.mentionsOf("struct")) {
        const int brace = token + (code[token + 1].is("{") ? 1 : 2);
        const bool isTypedef = code[token - 1].is("typedef") && code[code.partner(brace) + 1].is(name);
        if (code.main().contains(token) && code[brace].is("{") && (code[token + 1].is(name) || isTypedef))
            return token;
    }
    return std::nullopt;
}

std::optional<Advice> alignStruct(const Original& original, const Code& code, const Buffer& buffer)
{
    const std::optional<int> keyword = findStruct(code, buffer.elementName);
    if (!keyword)
        return std::nullopt;
    const int size = buffer.elementBytes;
    const int alignment = size <= kWidestAccess ? static_cast<int>(std::bit_ceil(static_cast<unsigned>(size)))
                                                : std::min(size & -size, kWidestAccess);
    Patch patch;
    patch.wrap(code, {*keyword, *keyword + 1}, "", fmt::format(" __align__({})", alignment));
    const std::vector<TextEdit> edits = *patch.edits();
    Expected<Kernel> kernel = original.load(editedSource(original.kernel.source, edits));
    auto revision = kernel ? analyzeRevision(original, edits, std::move(*kernel)) : std::nullopt;
    if (!revision)
        return std::nullopt;
    const std::string growth =
        alignment > size ? fmt::format(" It grows from {} to {} bytes, on the host too.", size, alignment) : "";
    return Advice{.kind = "aligned-struct",
                  .array = buffer.name,
                  .title = fmt::format("Align {} to {} bytes", buffer.elementName, alignment),
                  .description =
                      fmt::format("Declare {} with __align__({}), so that it moves in fewer, wider pieces.{}",
                                  buffer.elementName, alignment, growth),
                  .before = original.analysis.total(Space::Global).transactions,
                  .after = revision->analysis->total(Space::Global).transactions,
                  .revision = std::move(revision)};
}

} // namespace

Expected<std::vector<Advice>> findAdvice(const Original& original)
{
    std::set<int> wasteful;
    for (const Access& access : original.analysis.accesses) {
        if (access.space == Space::Global && access.buffer != kNone && access.hasCounts() &&
            access.counts.transactions > access.counts.ideal)
            wasteful.insert(access.buffer);
    }
    if (wasteful.empty())
        return {};
    const Code code(original.kernel.source.text);
    std::vector<Advice> advice = adviseOnLaunch(original, code);
    std::set<std::string> types;
    for (const auto& [number, sample] : sampleBuffers(original, wasteful)) {
        const Buffer& buffer = original.kernel.program.buffers[number];
        auto aligned = types.insert(buffer.elementName).second ? alignStruct(original, code, buffer) : std::nullopt;
        if (aligned && isWorthwhile(aligned->before, aligned->after))
            advice.push_back(std::move(*aligned));
        std::ranges::move(adviseOnBuffer(original, code, number, sample), std::back_inserter(advice));
    }
    if (original.options.stop.stop_requested())
        return cancelled();
    std::erase_if(advice, [](const Advice& each) { return each.before - each.after < each.before / 50; });
    std::ranges::stable_sort(advice, {}, &Advice::after);
    return advice;
}

} // namespace warplens::fixes
