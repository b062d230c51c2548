#include "tests/gpu/Texts.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QTest>

namespace warplens::test {

QStringList sketchesIn(const QString& folder)
{
    QStringList paths;
    for (const QFileInfo& file : QDir(WARPLENS_SOURCE_DIR "/" + folder).entryInfoList({"*.warp"}))
        paths << file.filePath();
    if (paths.isEmpty())
        throw std::runtime_error("there is no sketch in " + folder.toStdString());
    return paths;
}

void addRowsFor(const QStringList& paths)
{
    QTest::addColumn<QByteArray>("text");
    for (const QString& path : paths)
        QTest::newRow(qPrintable(QFileInfo(path).baseName())) << contentsOf(path);
}

QString toolkitProgram(const QString& name)
{
    const QString onPath = QStandardPaths::findExecutable(name);
    return onPath.isEmpty() ? QStandardPaths::findExecutable(name, {"/usr/local/cuda/bin"}) : onPath;
}

ProgramRun runProgram(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments);
    const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended && process.exitCode() == 0, process.readAll()};
}

} // namespace warplens::test
