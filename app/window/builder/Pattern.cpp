#include "app/window/builder/Pattern.h"

#include "app/window/model/Text.h"
#include "core/source/Settings.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace warplens::ui {
namespace {

using Shape = Pattern::Shape;

struct Spelling {
    std::string bounds;
    std::string index;
};

std::string unusedName(const std::string& text, const std::string& stem)
{
    const QString haystack = qt(text);
    std::string name = stem;
    for (int number = 2; haystack.contains(QRegularExpression("\\b" + qt(name) + "\\b")); ++number)
        name = stem + std::to_string(number);
    return name;
}

bool isPlane(const Launch& launch)
{
    return launch.block.rank() == 2;
}

Spelling tileSpelling(const Pattern& pattern, const Launch& launch, const std::string& pad)
{
    // Without a second dimension, the warps are the rows.
    std::array<std::string, 2> across{"tx", "blockDim.x"};
    std::array<std::string, 2> down{"ty", "blockDim.y"};
    if (!isPlane(launch)) {
        across = {"lane", "warpSize"};
        down = {"warp", "32"};
    }
    if (pattern.shape == Shape::Column)
        std::swap(across, down);
    if (pattern.space == Space::Global)
        return {"", fmt::format("[{} * (1024 + {}) + {}]", down[0], pad, across[0])};
    return {fmt::format("[{}][{} + {}]", down[1], across[1], pad), fmt::format("[{}][{}]", down[0], across[0])};
}

Spelling spellingOf(const Pattern& pattern, const Launch& launch, const std::string& amount)
{
    const std::string threads = "blockDim.x * blockDim.y * blockDim.z";
    switch (pattern.shape) {
    case Shape::Consecutive: return {"[" + threads + "]", "[tid]"};
    case Shape::Stride: return {fmt::format("[{} * {}]", threads, amount), fmt::format("[tid * {}]", amount)};
    case Shape::Offset: return {fmt::format("[{} + {}]", threads, amount), fmt::format("[tid + {}]", amount)};
    case Shape::Broadcast: return {"[" + threads + "]", fmt::format("[tid / {}]", amount)};
    case Shape::Formula: return {fmt::format("[{}]", 8192 / pattern.typeBytes), "[" + pattern.formula + "]"};
    default: return tileSpelling(pattern, launch, amount);
    }
}

/// Before the brace that closes the first kernel, or else at the end.
std::size_t insertionPoint(const std::string& text)
{
    static const QRegularExpression tokens(R"(//[^\n]*|/\*[\s\S]*?\*/|\b_*global_*\s+void\b|[{}])");
    const QString whole = qt(text);
    bool isInKernel = false;
    int depth = 0;
    for (const QRegularExpressionMatch& match : tokens.globalMatch(whole)) {
        const QChar first = match.captured().front();
        depth += first == '{' ? 1 : first == '}' ? -1 : 0;
        isInKernel = isInKernel || first == '_' || first == 'g';
        if (isInKernel && first == '}' && depth == 0)
            return offsetAt(text, static_cast<int>(match.capturedStart()));
    }
    return text.size();
}

} // namespace

Amount amountOf(const Pattern& pattern, const Launch& launch, std::int64_t freeSharedBytes)
{
    const std::int64_t room = pattern.space == Space::Shared ? freeSharedBytes / pattern.typeBytes : 1 << 30;
    const auto upTo = [](std::int64_t fits, int low, int high) {
        return static_cast<int>(std::clamp<std::int64_t>(fits, low, high));
    };
    switch (pattern.shape) {
    case Shape::Stride: return {"STRIDE", 2, 1, upTo(room / launch.threads(), 1, 33)};
    case Shape::Offset: return {"OFFSET", 1, 0, 32};
    case Shape::Row:
    case Shape::Column: return {"PAD", 0, 0, 8};
    case Shape::Broadcast: return {"GROUP", launch.gpu->lanes, 1, launch.gpu->lanes};
    default: return {};
    }
}

WrittenPattern withPattern(const std::string& text, const Pattern& pattern, const Launch& launch, const Amount& amount)
{
    const bool isShared = pattern.space == Space::Shared;
    const std::string array = unusedName(text, isShared ? "s" : "g");
    const std::string parameter = amount.name.empty() ? "" : unusedName(text, amount.name);
    const Spelling spelling = spellingOf(pattern, launch, parameter);

    std::string written = text;
    if (!parameter.empty()) {
        written = applyEdits(text, {editParameter(text, parameter, std::to_string(pattern.amount),
                                                  Parameter::Range{amount.low, amount.high})});
    }
    const std::size_t at = insertionPoint(written);
    const std::string indent = at < written.size() ? "  " : "";
    std::string head = written.substr(0, at);
    if (!head.empty() && head.back() != '\n')
        head += '\n';
    head += indent + (isShared ? fmt::format("__shared__ {} {}{};\n", pattern.type, array, spelling.bounds)
                               : fmt::format("{}* {};\n", pattern.type, array));
    const int line = static_cast<int>(std::ranges::count(head, '\n')) + 1;

    const bool isVector = pattern.type.back() >= '2' && pattern.type.back() <= '4';
    const std::string value = !pattern.isStore ? "" : isVector ? " = " + pattern.type + "{}" : " = 0";
    const std::string guard = pattern.condition.empty() ? "" : "if (" + pattern.condition + ") ";
    return {head + indent + guard + array + spelling.index + value + ";\n" + written.substr(at), line};
}

} // namespace warplens::ui
