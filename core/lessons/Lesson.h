#pragma once

#include "core/lessons/Prose.h"

namespace warplens::lessons {

/// The answer stays hidden until the student has chosen.
struct Question {
    Paragraph text;
    std::vector<Paragraph> choices;
    int rightChoice = kNone;
};

/// One thing that a goal asks for.
struct Aim {
    enum class Kind { NoConflicts, NoWaste, NoExtraMemory, Equal, Less, AtMost, Greater, AtLeast };

    Kind kind = Kind::NoConflicts;
    Figure figure; ///< For a comparison.
    double bound = 0;
    std::string text; ///< For the student.
};

struct Goal {
    std::vector<Aim> aims;
    Paragraph hint;
    std::string solution;     ///< The whole code.
    bool allowsEdits = false; ///< Otherwise only the sliders may move.
    Span span;
};

struct Step {
    std::string title;
    Span span;
    std::string code;
    std::vector<Span> codeLines; ///< Where they stand in the file, which may be in an earlier step.
    AccessName shown;
    Prose text;
    std::optional<Question> question;
    std::optional<Goal> goal;
    Prose conclusion; ///< Shown once the question is answered or the goal is met.
    std::vector<Claim> claims;
};

struct Lesson {
    std::string title;
    Paragraph summary;
    std::optional<Given<std::string>> timings; ///< The name of a `.warptimes` file in the same folder.
    std::vector<Step> steps;
};

/// Moves sliders in a text. It refuses, at `where`, a slider that the text lacks or a value outside its range.
std::string withSliders(std::string code, const std::vector<SliderValue>& values, const Span& where);

/// Equal for two texts that differ only in where their sliders stand.
std::string withoutSliderValues(const std::string& code);

/// The parameter that has this name and a range, or null.
const Parameter* findSlider(const Settings& settings, std::string_view name);

} // namespace warplens::lessons
