#pragma once

#include "app/window/model/TextFile.h"

#include <QDateTime>
#include <QLockFile>

#include <memory>
#include <optional>

namespace warplens::ui {

/// Unsaved work.
struct Draft {
    QString text;
    QString title;
    QString path;  ///< Empty if the text has no file.
    TextFile base; ///< What that file held when the edits began.
    QDateTime time;
};

/// The place on disk for one draft. It belongs to the running program that holds its lock.
class DraftFile {
public:
    /// A new place in the folder; nothing is written yet.
    explicit DraftFile(const QString& folder);
    /// Those that no running program holds. They are locked for this one.
    static std::vector<std::unique_ptr<DraftFile>> abandonedIn(const QString& folder);

    std::optional<Draft> read() const;
    std::expected<void, QString> write(const Draft& draft);
    void remove();

private:
    DraftFile(const QString& folder, const QString& name);
    bool lock();

    QString m_path;
    QLockFile m_lock;
};

} // namespace warplens::ui
