#pragma once

#include "core/lessons/Lesson.h"

namespace warplens::lessons {

constexpr int kFormatVersion = 1;
constexpr std::int64_t kMaxLessonBytes = std::int64_t{64} << 10;
constexpr int kMaxSteps = 50;
constexpr int kMaxChoices = 9;

/// Reads a `.warplesson` file; docs/teaching.md describes the format. It runs no code: `checkLesson` does.
Expected<Lesson> readLesson(std::string_view text);

} // namespace warplens::lessons
