#pragma once

#include "core/lessons/Figure.h"

namespace warplens::lessons {

/// Plain text in one style.
struct Run {
    enum class Style { Plain, Strong, Code };

    std::string text;
    Style style = Style::Plain;
};

using Paragraph = std::vector<Run>;
using Prose = std::vector<Paragraph>;

std::string plainText(const Paragraph& paragraph);

/// `PAD = 1`
struct SliderValue {
    std::string name;
    std::int64_t value = 0;
};

std::vector<SliderValue> readSliderValues(const Phrase& phrase);

/// `{8 | ways at PAD = 2}`: a number that the student reads, and how to check it.
struct Claim {
    double number = 0;
    int decimals = 0;
    Figure figure;
    std::vector<SliderValue> sliders;
    bool isOfSolution = false;
};

/// Adds a line to a paragraph, and its figures to `claims`.
void readProse(const Phrase& line, Paragraph& paragraph, std::vector<Claim>& claims);

} // namespace warplens::lessons
