#pragma once

#include "app/window/export/ExportOptions.h"
#include "app/window/model/Examples.h"

namespace warplens::ui {

/// What the command line asks for.
struct Arguments {
    QString file;
    const Example* example = nullptr;
    std::optional<ExportOptions> exporting;
};

/// Lets what needs no display run without one. Call it before the application is made. It fails where Qt would abort.
Expected<void> choosePlatform(const QStringList& arguments);

/// For --help and --version, it prints the answer and ends the program.
Expected<Arguments> readArguments(const QStringList& arguments);

} // namespace warplens::ui
