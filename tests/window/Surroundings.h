#pragma once

#include <QProcessEnvironment>
#include <QRegularExpression>

namespace warplens::test {

/// Matches each of Qt's warnings, except those about the offscreen platform and a missing desktop.
inline const QRegularExpression kWarningOfOurs("^(?!This plugin does not support|QStandardPaths: XDG_RUNTIME_DIR)");

/// For a child that is killed or ends abruptly, and so cannot remove its own temporary files.
inline QProcessEnvironment environmentWithin(const QString& temporaryFolder)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"TMPDIR", "TMP"})
        environment.insert(name, temporaryFolder);
    return environment;
}

} // namespace warplens::test
