#include "app/window/export/ExportOptions.h"

#include "app/window/model/Text.h"
#include "core/base/Wording.h"
#include "core/source/TypedOverrides.h"

#include <QCommandLineParser>
#include <QFileInfo>
#include <QRegularExpression>

namespace warplens::ui {
namespace {

using Format = ExportOptions::Format;

constexpr QSize kSmallest(320, 200);
constexpr int kLargestSide = 8192;
constexpr double kMostPixels = 128e6;

[[noreturn]] void refuseOption(const QCommandLineParser& parser, const QString& name, const QString& reason)
{
    refuse({}, QString("--%1 %2: %3").arg(name, parser.value(name), reason).toStdString());
}

QString viewNames(bool onlyTables)
{
    std::vector<std::string> names;
    for (const Export& view : allExports()) {
        if (!onlyTables || view.table)
            names.push_back(view.name.toStdString());
    }
    return qt(listed(names, "or"));
}

QList<QCommandLineOption> exportOptions()
{
    return {{"export", "Write a view to a .svg, .png, .csv or .md file and end. It needs no display.", "OUT"},
            {"view", "What to export: " + viewNames(false) + ".", "NAME"},
            {"line", "The access to show, as LINE or LINE:COLUMN.", "LINE"},
            {"warp", "The warp to show, from 0.", "N"},
            {"step", "Which of the warp's requests to show, from 1.", "N"},
            {"sweep", "The parameter to sweep, or block.", "NAME"},
            {"gpu", "Export for this GPU, such as sm_90 or H100.", "NAME"},
            {"block", "Export with this block, such as 32x8.", "SHAPE"},
            {"grid", "Export with this grid, such as 8x8.", "SHAPE"},
            {"kernel", "Export this kernel of the file.", "NAME"},
            {"mode", "Export the text as written or as compiled.", "MODE"},
            {"set", "Export with this value of a parameter.", "NAME=VALUE"},
            {"size", "The picture's size before scaling, as WIDTH or WIDTHxHEIGHT.", "SIZE"},
            {"scale", "Pixels for each unit of that size (2).", "FACTOR"},
            {"theme", "The picture's theme: light or dark.", "NAME"},
            {"bare", "Leave the verdict out of the picture."}};
}

Format formatOf(const QCommandLineParser& parser)
{
    const auto index =
        QStringList{"svg", "png", "csv", "md"}.indexOf(QFileInfo(parser.value("export")).suffix().toLower());
    if (index < 0)
        refuseOption(parser, "export", "the name must end in .svg, .png, .csv or .md");
    return static_cast<Format>(index);
}

const Export* viewOf(const QCommandLineParser& parser, Format format)
{
    if (!parser.isSet("view"))
        return findExport(format == Format::Svg || format == Format::Png ? "request" : "accesses");
    if (format == Format::Markdown)
        refuseOption(parser, "view", "a .md file holds the summary, which is of no one view");
    const Export* view = findExport(parser.value("view"));
    if (view == nullptr || (format == Format::Csv && !view->table))
        refuseOption(parser, "view",
                     (format == Format::Csv ? "for a table, choose " : "choose ") + viewNames(format == Format::Csv));
    return view;
}

/// One whole number, and another behind a separator if `form` allows it.
std::pair<std::optional<int>, std::optional<int>> numbersOf(const QCommandLineParser& parser, const QString& name,
                                                            const QString& separators, const QString& form)
{
    if (!parser.isSet(name))
        return {};
    const QString second = separators.isEmpty() ? "" : QString(R"((?:\s*[%1]\s*(\d{1,9}))?)").arg(separators);
    const auto match = QRegularExpression(R"(^\s*(\d{1,9}))" + second + R"(\s*$)").match(parser.value(name));
    if (!match.hasMatch())
        refuseOption(parser, name, "write it as " + form);
    return {match.captured(1).toInt(), match.hasCaptured(2) ? std::optional(match.captured(2).toInt()) : std::nullopt};
}

void readSize(const QCommandLineParser& parser, ExportOptions& options)
{
    SheetOptions& sheet = options.sheet;
    std::tie(sheet.width, sheet.height) = numbersOf(parser, "size", "xX×, ", "WIDTH or WIDTHxHEIGHT");
    const QSize size(sheet.width.value_or(kSmallest.width()), sheet.height.value_or(kSmallest.height()));
    if (size != size.expandedTo(kSmallest).boundedTo({kLargestSide, kLargestSide}))
        refuseOption(
            parser, "size",
            QString("it must be from %1x%2 to %3x%3").arg(kSmallest.width()).arg(kSmallest.height()).arg(kLargestSide));
    if (parser.isSet("scale"))
        options.scale = parser.value("scale").replace(',', '.').toDouble();
    if (!(options.scale >= 0.25 && options.scale <= 4))
        refuseOption(parser, "scale", "it must be a number from 0.25 to 4");
    if (size.width() * options.scale * size.height() * options.scale > kMostPixels)
        refuseOption(parser, "size", "at this --scale it passes the limit of 128 million pixels");
}

Overrides overridesOf(const QCommandLineParser& parser)
{
    const auto value = [&](const char* name) { return parser.value(name).toStdString(); };
    TypedOverrides typed{value("gpu"), value("block"), value("grid"), value("kernel"), value("mode")};
    for (const QString& setting : parser.values("set"))
        typed.values.push_back(setting.toStdString());
    return orRefuse(readOverrides(typed));
}

} // namespace

void addExportOptions(QCommandLineParser& parser)
{
    parser.addOptions(exportOptions());
}

std::optional<ExportOptions> readExportOptions(const QCommandLineParser& parser)
{
    if (!parser.isSet("export")) {
        for (const QCommandLineOption& option : exportOptions()) {
            if (parser.isSet(option))
                refuse({}, "--" + option.names().front().toStdString() + " needs --export");
        }
        return std::nullopt;
    }
    ExportOptions options{.output = parser.value("export"), .format = formatOf(parser)};
    options.view = viewOf(parser, options.format);
    std::tie(options.line, options.column) = numbersOf(parser, "line", ":,", "LINE or LINE:COLUMN");
    options.warp = numbersOf(parser, "warp", {}, "a whole number").first;
    options.step = numbersOf(parser, "step", {}, "a whole number").first;
    options.sweep = parser.value("sweep");
    options.overrides = overridesOf(parser);
    options.sheet.isBare = parser.isSet("bare");
    readSize(parser, options);
    const QString theme = parser.value("theme").toLower();
    if (parser.isSet("theme") && theme != "light" && theme != "dark")
        refuseOption(parser, "theme", "choose light or dark");
    options.isDark = theme == "dark";
    return options;
}

} // namespace warplens::ui
