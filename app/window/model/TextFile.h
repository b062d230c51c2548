#pragma once

#include <QString>

#include <expected>

namespace warplens::ui {

/// How a file was saved, so that it can be saved the same way.
struct FileFormat {
    bool hasByteOrderMark = false;
    QString lineEnding = "\n"; ///< The most common one in the file.
};

struct TextFile {
    QString text; ///< Its lines end in a line feed.
    FileFormat format;
};

/// The errors are sentences for the user.
std::expected<TextFile, QString> readTextFile(const QString& path);
/// Either all is written, or the file stays as it was. The error is the system's cause.
std::expected<void, QString> writeFile(const QString& path, const QByteArray& bytes);
/// Either the whole text is written, or the file stays as it was.
std::expected<void, QString> writeTextFile(const QString& path, const TextFile& file);

} // namespace warplens::ui
