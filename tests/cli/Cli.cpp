#include "tests/cli/Cli.h"

#include <QJsonDocument>
#include <QProcess>

namespace warplens::test {

QJsonObject CliRun::json() const
{
    return QJsonDocument::fromJson(output).object();
}

CliRun runCli(const QStringList& arguments, const QByteArray& input)
{
    QProcess process;
    process.start(WARPLENS_CLI, arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool isDone = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {isDone ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace warplens::test
