#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QStringList>

namespace warplens::test {

struct CliRun {
    int status = 0;
    QByteArray output;
    QByteArray errors;

    QJsonObject json() const;
};

/// Runs the built warplens-cli.
CliRun runCli(const QStringList& arguments, const QByteArray& input = {});

} // namespace warplens::test
