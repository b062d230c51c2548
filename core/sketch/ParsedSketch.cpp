#include "core/sketch/ParsedSketch.h"

#include "core/sketch/lowering/Lowering.h"

#include <ranges>

namespace warplens {
namespace {

/// All passes but the last share this much, so that a text that needs many is still refused quickly.
constexpr std::int64_t kMostWastedEffort = kMaxTokens;
constexpr int kMostPasses = 64;

} // namespace

ParsedSketch::ParsedSketch(Source source, Settings settings, const Target& target)
    : m_source(std::move(source)),
      m_settings(std::move(settings)),
      m_target(target),
      m_unit(m_source.text, m_settings, target)
{
}

bool ParsedSketch::serves(const Source& source, const Settings& settings) const
{
    if (source.path != m_source.path || source.overrides != m_source.overrides ||
        settings.parameters.size() != m_settings.parameters.size())
        return false;
    std::vector<TextEdit> edits;
    for (const auto& [before, now] : std::views::zip(m_settings.parameters, settings.parameters)) {
        if (now.value == before.value)
            continue;
        if (!before.integer || !now.integer || !before.valueSpan.isValid() || m_unit.preprocessor.hasRead(before))
            return false;
        edits.push_back({before.valueSpan.begin, before.valueSpan.end, now.value});
    }
    return applyEdits(m_source.text, edits) == source.text;
}

Program ParsedSketch::lower(const Settings& settings, std::optional<LineRange> excerpt) const
{
    // The tree's spans are those of the parsed text, so the program is made for that one and then moved.
    Settings revalued = m_settings;
    for (const auto& [parameter, now] : std::views::zip(revalued.parameters, settings.parameters)) {
        parameter.value = now.value;
        parameter.integer = now.integer;
    }
    Program program = lowerInPasses(revalued, excerpt);
    for (const auto& [before, now] : std::views::zip(m_settings.parameters, revalued.parameters) | std::views::reverse)
        if (const auto growth = static_cast<int>(std::ssize(now.value) - std::ssize(before.value)); growth != 0)
            program.moveSpans(before.valueSpan.end, growth);
    return program;
}

/// Lowers again for as long as a pass learns something that it needed earlier. One pass is the rule.
Program ParsedSketch::lowerInPasses(const Settings& settings, std::optional<LineRange> excerpt) const
{
    sketch::Unit unit(m_unit, settings);
    sketch::Hints hints;
    std::int64_t effort = 0;
    for (int pass = 1;; ++pass) {
        sketch::Lowering lowering(unit, m_source, settings, m_target, hints, excerpt);
        Expected<Program> program = catchRefusal([&] { return lowering.run(); });
        if (lowering.hints() == hints)
            return orRefuse(std::move(program));
        effort += lowering.effort();
        if (effort > kMostWastedEffort || pass == kMostPasses) {
            orRefuse(std::move(program));
            refuse({}, "the text is too large to follow its references; shorten it");
        }
        hints = lowering.hints();
    }
}

} // namespace warplens
