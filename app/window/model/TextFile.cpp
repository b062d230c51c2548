#include "app/window/model/TextFile.h"

#include "app/window/model/Text.h"
#include "core/base/Limits.h"
#include "core/base/Wording.h"

#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

namespace warplens::ui {
namespace {

constexpr QChar kByteOrderMark = QChar::ByteOrderMark;

QString commonLineEnding(const QString& text)
{
    const auto pairs = text.count("\r\n");
    const auto feeds = text.count('\n') - pairs;
    const auto returns = text.count('\r') - pairs;
    if (feeds >= std::max(pairs, returns))
        return "\n";
    return pairs >= returns ? "\r\n" : "\r";
}

} // namespace

std::expected<TextFile, QString> readTextFile(const QString& path)
{
    const auto refusal = [&](const QString& cause) {
        return std::unexpected(QString("Cannot open %1: %2.").arg(QFileInfo(path).fileName(), cause));
    };
    if (const QFileInfo info(path); info.exists() && !info.isFile())
        return refusal("it is not a file");
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return refusal(file.errorString());
    if (file.size() > kMaxFileBytes)
        return refusal("it is larger than the limit of " + qt(byteSize(kMaxFileBytes)));
    const QByteArray bytes = file.readAll();
    if (file.error() != QFile::NoError)
        return refusal(file.errorString());

    QStringDecoder decoder(QStringDecoder::Utf8,
                           QStringDecoder::Flag::Stateless | QStringDecoder::Flag::ConvertInitialBom);
    QString text = decoder(bytes);
    if (decoder.hasError() || text.contains(QChar::Null))
        return refusal("it is not UTF-8 text. Save it as UTF-8 and open it again");

    const FileFormat format{text.startsWith(kByteOrderMark), commonLineEnding(text)};
    text.remove(0, format.hasByteOrderMark ? 1 : 0).replace("\r\n", "\n").replace('\r', '\n');
    return TextFile{text, format};
}

std::expected<void, QString> writeFile(const QString& path, const QByteArray& bytes)
{
    // commit() alone would not notice that the last buffered bytes found no room.
    QSaveFile output(path);
    if (output.open(QIODevice::WriteOnly) && output.write(bytes) == bytes.size() && output.flush() && output.commit())
        return {};
    return std::unexpected(output.errorString());
}

std::expected<void, QString> writeTextFile(const QString& path, const TextFile& file)
{
    QString text = QString(file.text).replace('\n', file.format.lineEnding);
    if (file.format.hasByteOrderMark)
        text.prepend(kByteOrderMark);
    return writeFile(path, text.toUtf8()).transform_error([&](const QString& cause) {
        return QString("Cannot save %1: %2. Your text is still here; save it somewhere else.")
            .arg(QFileInfo(path).fileName(), cause);
    });
}

} // namespace warplens::ui
