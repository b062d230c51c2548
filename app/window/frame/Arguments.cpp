#include "app/window/frame/Arguments.h"

#include "core/base/Wording.h"

#include <QCommandLineParser>

namespace warplens::ui {
namespace {

void declareOptions(QCommandLineParser& parser)
{
    parser.setApplicationDescription("Shows how a GPU's threads reach memory.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "A sketch (.warp) or a kernel (.cu, .ptx).", "[FILE]");
    parser.addOption({"example", "Open an example, such as transpose, in place of a file.", "NAME"});
    addExportOptions(parser);
}

const Example* exampleNamed(const QString& name)
{
    std::vector<std::string> names;
    for (const Example& example : allExamples()) {
        if (example.name.compare(name, Qt::CaseInsensitive) == 0)
            return &example;
        names.push_back(example.name.toStdString());
    }
    refuse({}, "there is no example '" + name.toStdString() + "'; choose " + listed(names, "or"));
}

/// Without a display Qt warns of what does not matter there, such as that it cannot raise a window.
void printSeriousMessage(QtMsgType type, const QMessageLogContext&, const QString& message)
{
    if (type == QtCriticalMsg || type == QtFatalMsg || type == QtInfoMsg)
        std::fprintf(stderr, "%s\n", qPrintable(message));
}

bool lacksDisplay(const QStringList& arguments)
{
#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
    return std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               qEnvironmentVariableIsEmpty) &&
           arguments.filter("-platform").isEmpty() && arguments.filter("-display").isEmpty();
#else
    return false;
#endif
}

} // namespace

Expected<void> choosePlatform(const QStringList& arguments)
{
    QCommandLineParser parser;
    declareOptions(parser);
    // Qt has yet to take out its own options, so what looks wrong now may be right.
    const bool isValid = parser.parse(arguments);
    if (parser.isSet("export") || parser.isSet("help") || parser.isSet("help-all") || parser.isSet("version")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");
        qInstallMessageHandler(printSeriousMessage);
    } else if (lacksDisplay(arguments)) {
        return failure({}, isValid ? "there is no display; --export writes a picture without one"
                                   : parser.errorText().toStdString());
    }
    return {};
}

Expected<Arguments> readArguments(const QStringList& arguments)
{
    QCommandLineParser parser;
    declareOptions(parser);
    if (!parser.parse(arguments))
        return failure({}, parser.errorText().toStdString() + " --help lists the options.");
    parser.process(arguments);
    return catchRefusal([&] {
        const QStringList files = parser.positionalArguments();
        const Arguments read{files.value(0), parser.isSet("example") ? exampleNamed(parser.value("example")) : nullptr,
                             readExportOptions(parser)};
        if (files.size() + (read.example != nullptr ? 1 : 0) > 1)
            refuse({}, "name one file or one example");
        if (read.exporting && files.isEmpty() && read.example == nullptr)
            refuse({}, "--export needs a file, or an --example");
        return read;
    });
}

} // namespace warplens::ui
