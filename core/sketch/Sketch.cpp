#include "core/sketch/Sketch.h"

#include "core/sketch/lowering/Lowering.h"

namespace warplens {
namespace {

/// All passes but the last share this much, so that a text that needs many is still refused quickly.
constexpr std::int64_t kMostWastedEffort = kMaxTokens;
constexpr int kMostPasses = 64;

/// Lowers again for as long as a pass learns something that it needed earlier. One pass is the rule.
Expected<Program> lowerInPasses(sketch::Unit& unit, const Source& source, const Settings& settings,
                                const Target& target)
{
    sketch::Hints hints;
    std::int64_t effort = 0;
    for (int pass = 1;; ++pass) {
        sketch::Lowering lowering(unit, source, settings, target, hints);
        Expected<Program> program = catchRefusal([&] { return lowering.run(); });
        if (lowering.hints() == hints)
            return program;
        effort += lowering.effort();
        if (effort > kMostWastedEffort || pass == kMostPasses)
            return program ? failure({}, "the text is too large to follow its references; shorten it") : program;
        hints = lowering.hints();
    }
}

} // namespace

Expected<Program> lowerSketch(const Source& source, const Settings& settings, const Target& target)
{
    return catchRefusal([&] {
        sketch::Unit unit(source.text, settings, target);
        return orRefuse(lowerInPasses(unit, source, settings, target));
    });
}

Expected<DescribedData> lowerData(const DataSetting& data, Type type, const Source& source, const Settings& settings,
                                  int scalarsInElement, std::optional<std::int64_t> declaredCount)
{
    return catchRefusal([&] {
        sketch::Unit unit("", settings, {});
        return sketch::Lowering(unit, source, settings, {}).describe(data, type, scalarsInElement, declaredCount);
    });
}

} // namespace warplens
