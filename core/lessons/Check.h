#pragma once

#include "core/lessons/Lesson.h"

namespace warplens::lessons {

/// Runs a lesson's code and returns its faults, by the lines of the lesson's file: code with an error, a figure that
/// the engine does not give, a goal that is met from the start or not by its solution. It fails if it is cancelled.
Expected<std::vector<Diagnostic>> checkLesson(const Lesson& lesson, const RecordedTimes& recorded = {},
                                              const std::stop_token& stop = {});

} // namespace warplens::lessons
