#pragma once

#include "tests/support/Files.h"

#include <QStringList>

namespace warplens::test {

/// The paths of the sketches in a folder of the repository.
QStringList sketchesIn(const QString& folder);

/// Gives a data-driven test a column "text", and a row for each file.
void addRowsFor(const QStringList& paths);

/// The path of a CUDA Toolkit program, or an empty string.
QString toolkitProgram(const QString& name);

struct ProgramRun {
    bool succeeded = false;
    QByteArray output; ///< With its errors.
};
ProgramRun runProgram(const QString& program, const QStringList& arguments);

} // namespace warplens::test
