#include "app/window/MainWindow.h"
#include "app/window/frame/FileCommands.h"
#include "app/window/kernel/CompiledMode.h"
#include "app/window/theme/Theme.h"
#include "gpu/compile/FrontEnd.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QSettings>

using namespace warplens;
using namespace warplens::ui;

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("WarpLens");
    QApplication::setApplicationName("warplens");
    QApplication::setApplicationVersion(WARPLENS_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription("Shows how a GPU's threads reach memory.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "A sketch (.warp) or a kernel (.cu, .ptx).", "[FILE]");
    parser.process(application);

    applyTheme(QSettings().value("darkTheme").toBool() ? Theme::dark() : Theme::light());
    MainWindow window([](const Source& source) { return loadKernel(source, compileKernel); });
    qAddPostRoutine(leaveCompilerBehind);
    if (parser.positionalArguments().isEmpty() || !window.files().open(parser.positionalArguments().front()))
        window.files().openText(allExamples().front().text, allExamples().front().title);
    window.show();
    return QApplication::exec();
}
