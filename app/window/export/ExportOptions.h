#pragma once

#include "app/window/export/Exports.h"
#include "core/source/Source.h"

class QCommandLineParser;

namespace warplens::ui {

/// What `--export` and the options that go with it ask for.
struct ExportOptions {
    enum class Format { Svg, Png, Csv, Markdown };

    QString output;
    Format format = Format::Png;
    const Export* view = nullptr;
    std::optional<int> line;
    std::optional<int> column;
    std::optional<int> warp;
    std::optional<int> step; ///< From 1.
    QString sweep;
    Overrides overrides;
    SheetOptions sheet;
    double scale = kDefaultScale;
    bool isDark = false;
};

void addExportOptions(QCommandLineParser& parser);
/// Empty without `--export`. It `refuse`s what makes no sense.
std::optional<ExportOptions> readExportOptions(const QCommandLineParser& parser);

} // namespace warplens::ui
