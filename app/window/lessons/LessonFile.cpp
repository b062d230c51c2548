#include "app/window/lessons/LessonFile.h"

#include "app/window/model/Text.h"
#include "app/window/model/TextFile.h"
#include "core/lessons/Reader.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSettings>

namespace warplens::ui {
namespace {

constexpr const char* kFinishedKey = "lessons/finished";

/// By what the step holds, so that it survives a lesson's being moved or reordered.
QString keyOf(const lessons::Step& step)
{
    const QByteArray identity = QByteArray::fromStdString(step.title + '\n' + step.code);
    return "lessons/code/" + QCryptographicHash::hash(identity, QCryptographicHash::Sha1).toHex();
}

std::expected<measuring::Recordings, QString> readTimings(const QString& lessonPath, const Given<std::string>& name)
{
    const auto refusal = [&](const std::string& cause) {
        return std::unexpected(faultText(lessonPath, {name.span, cause}));
    };
    const auto file = readTextFile(QFileInfo(lessonPath).dir().filePath(qt(name.value)));
    if (!file)
        return refusal(file.error().toStdString());
    Expected<measuring::Recordings> timings = measuring::readRecordings(file->text.toStdString());
    if (!timings)
        return refusal(name.value + ": " + timings.error().message);
    return std::move(*timings);
}

} // namespace

std::expected<LessonFile, QString> readLessonFile(const QString& path)
{
    const auto file = readTextFile(path);
    if (!file)
        return std::unexpected(file.error());
    Expected<lessons::Lesson> lesson = lessons::readLesson(file->text.toStdString());
    if (!lesson)
        return std::unexpected(faultText(path, lesson.error()));
    auto timings = lesson->timings ? readTimings(path, *lesson->timings) : measuring::Recordings();
    if (!timings)
        return std::unexpected(timings.error());
    return LessonFile{QFileInfo(path).absoluteFilePath(), std::move(*lesson), std::move(*timings)};
}

QString faultText(const QString& path, const Diagnostic& fault)
{
    return QString("%1, line %2: %3")
        .arg(QFileInfo(path).fileName(), QString::number(fault.span.line), qt(fault.message));
}

QStringList builtInLessons()
{
    QStringList paths;
    for (const QFileInfo& file :
         QDir(":/lessons").entryInfoList({QString("*.") + kLessonSuffix}, QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

bool isFinished(const LessonFile& file)
{
    return QSettings().value(kFinishedKey).toStringList().contains(file.path);
}

void markFinished(const LessonFile& file)
{
    if (QSettings settings; !isFinished(file))
        settings.setValue(kFinishedKey, settings.value(kFinishedKey).toStringList() << file.path);
}

std::optional<std::string> keptCode(const lessons::Step& step)
{
    const QVariant code = QSettings().value(keyOf(step));
    return code.isValid() ? std::optional(code.toString().toStdString()) : std::nullopt;
}

void keepCode(const lessons::Step& step, const std::optional<std::string>& code)
{
    if (QSettings settings; code)
        settings.setValue(keyOf(step), qt(*code));
    else
        settings.remove(keyOf(step));
}

} // namespace warplens::ui
