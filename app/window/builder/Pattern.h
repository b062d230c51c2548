#pragma once

#include "core/base/Memory.h"
#include "core/execution/Launch.h"

#include <string>

namespace warplens::ui {

/// An access as the pattern builder describes it.
struct Pattern {
    enum class Shape { Consecutive, Stride, Offset, Row, Column, Broadcast, Formula };

    Space space = Space::Shared;
    bool isStore = false;
    std::string type = "float";
    int typeBytes = 4;
    Shape shape = Shape::Consecutive;
    int amount = 0; ///< See `amountOf`.
    std::string formula = "2 * tid + 1";
    std::string condition; ///< Which lanes take part; empty for all.
};

/// The number that a shape has a slider for.
struct Amount {
    std::string name; ///< Empty if it has none.
    int usual = 0;
    int low = 0;
    int high = 0;
};

/// Its range stops where the array would no longer fit in `freeSharedBytes`.
Amount amountOf(const Pattern& pattern, const Launch& launch, std::int64_t freeSharedBytes);

struct WrittenPattern {
    std::string text;
    int line = 0; ///< Of the new access.
};

/// Adds the access, its array and its parameter to a text, under names that it does not use yet.
WrittenPattern withPattern(const std::string& text, const Pattern& pattern, const Launch& launch, const Amount& amount);

} // namespace warplens::ui
