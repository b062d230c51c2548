#include "app/window/safety/Draft.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

namespace warplens::ui {

DraftFile::DraftFile(const QString& folder) : DraftFile(folder, QUuid::createUuid().toString(QUuid::Id128) + ".json") {}

DraftFile::DraftFile(const QString& folder, const QString& name) : m_path(folder + "/" + name), m_lock(m_path + ".lock")
{
    // A lock then goes stale only with its process, however old it is.
    m_lock.setStaleLockTime(0);
}

std::vector<std::unique_ptr<DraftFile>> DraftFile::abandonedIn(const QString& folder)
{
    std::vector<std::unique_ptr<DraftFile>> files;
    for (const QString& name : QDir(folder).entryList({"*.json"}, QDir::Files, QDir::Time)) {
        if (std::unique_ptr<DraftFile> file(new DraftFile(folder, name)); file->lock())
            files.push_back(std::move(file));
    }
    return files;
}

std::optional<Draft> DraftFile::read() const
{
    QFile file(m_path);
    const QJsonObject json =
        file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
    if (!json["text"].isString())
        return std::nullopt;
    return Draft{json["text"].toString(),
                 json["title"].toString(),
                 json["path"].toString(),
                 {json["base"].toString(), {json["byte_order_mark"].toBool(), json["line_ending"].toString("\n")}},
                 file.fileTime(QFile::FileModificationTime)};
}

std::expected<void, QString> DraftFile::write(const Draft& draft)
{
    const QString folder = QFileInfo(m_path).path();
    if (!QDir().mkpath(folder) || !lock())
        return std::unexpected("cannot write in " + QDir::toNativeSeparators(folder));
    // The text may come from a file that others cannot read.
    QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    const QJsonObject json{{"text", draft.text},
                           {"title", draft.title},
                           {"path", draft.path},
                           {"base", draft.base.text},
                           {"byte_order_mark", draft.base.format.hasByteOrderMark},
                           {"line_ending", draft.base.format.lineEnding}};
    return writeFile(m_path, QJsonDocument(json).toJson());
}

void DraftFile::remove()
{
    QFile::remove(m_path);
    m_lock.unlock();
}

bool DraftFile::lock()
{
    return m_lock.isLocked() || m_lock.tryLock(0);
}

} // namespace warplens::ui
