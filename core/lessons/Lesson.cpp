#include "core/lessons/Lesson.h"

#include <fmt/format.h>

namespace warplens::lessons {

std::string withSliders(std::string code, const std::vector<SliderValue>& values, const Span& where)
{
    const Expected<Settings> settings = readSettings({.text = code});
    if (!settings)
        refuse(where, "the settings of this step's code have an error: " + settings.error().message);
    for (const auto& [name, value] : values) {
        const Parameter* slider = findSlider(*settings, name);
        if (slider == nullptr)
            refuse(where,
                   fmt::format("the code has no slider {0}; add a line such as `//@ set {0} = 0 in 0..16`", name));
        if (value < slider->range->low || value > slider->range->high)
            refuse(where, fmt::format("{} goes from {} to {}", name, slider->range->low, slider->range->high));
        code = applyEdits(code, {editParameter(code, name, std::to_string(value))});
    }
    return code;
}

std::string withoutSliderValues(const std::string& code)
{
    const Settings settings = readSettings({.text = code}).value_or(Settings());
    std::vector<TextEdit> edits;
    for (const Parameter& parameter : settings.parameters) {
        if (parameter.integer)
            edits.push_back({parameter.valueSpan.begin, parameter.valueSpan.end});
    }
    return applyEdits(code, std::move(edits));
}

const Parameter* findSlider(const Settings& settings, std::string_view name)
{
    const Parameter* found = settings.parameterNamed(name);
    return found != nullptr && found->range && found->integer ? found : nullptr;
}

} // namespace warplens::lessons
