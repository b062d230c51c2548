#pragma once

#include "core/lessons/Lesson.h"
#include "gpu/measurement/Recording.h"

#include <QString>

namespace warplens::ui {

constexpr const char* kLessonSuffix = "warplesson";

/// A lesson with the timings that it names.
struct LessonFile {
    QString path;
    lessons::Lesson lesson;
    measuring::Recordings timings;

    bool isBuiltIn() const { return path.startsWith(':'); }
};

/// The error is a sentence for the user.
std::expected<LessonFile, QString> readLessonFile(const QString& path);

/// "padding.warplesson, line 4: …"
QString faultText(const QString& path, const Diagnostic& fault);

/// The files of resources/lessons, in the order of the course.
QStringList builtInLessons();

// What the user has done is kept with their settings, and never in the lesson's file.

bool isFinished(const LessonFile& file);
void markFinished(const LessonFile& file);
/// The code that the student wrote in a step.
std::optional<std::string> keptCode(const lessons::Step& step);
void keepCode(const lessons::Step& step, const std::optional<std::string>& code);

} // namespace warplens::ui
