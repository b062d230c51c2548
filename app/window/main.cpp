#include "app/window/MainWindow.h"
#include "app/window/desktop/Assets.h"
#include "app/window/desktop/ThemeChoice.h"
#include "app/window/desktop/Zoom.h"
#include "app/window/export/ExportCommand.h"
#include "app/window/frame/Arguments.h"
#include "app/window/frame/FileCommands.h"
#include "app/window/gallery/Welcome.h"
#include "app/window/kernel/CompiledMode.h"
#include "app/window/safety/Recovery.h"
#include "app/window/theme/Theme.h"
#include "core/report/Terminal.h"
#include "gpu/compile/FrontEnd.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

using namespace warplens;
using namespace warplens::ui;

namespace {

constexpr int kBadInput = 2;
constexpr int kMissingTool = 3;

Expected<Kernel> load(const Source& source)
{
    return loadKernel(source, compileKernel);
}

int fail(const Diagnostic& error, const QString& file = "warplens", std::string_view text = {})
{
    Terminal page;
    page.diagnostic(file.toStdString(), text, error);
    std::fputs(page.text().c_str(), stderr);
    return error.kind == Diagnostic::Kind::MissingTool ? kMissingTool : kBadInput;
}

int runExport(const Arguments& arguments)
{
    // The picture must not depend on the user's layout, nor leave a trace in their settings.
    const QTemporaryDir settings;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());

    const ExportOptions& options = *arguments.exporting;
    applyTheme(options.isDark ? Theme::dark() : Theme::light());
    MainWindow window(loaderFor(options, load));
    Document& document = window.session().document();
    if (arguments.example != nullptr)
        document.reset(arguments.example->text, arguments.example->title);
    else if (const auto opened = document.open(arguments.file); !opened)
        return fail({{}, opened.error().toStdString()});
    const Expected<void> done = exportFrom(window, options);
    return done ? 0
                : fail(done.error(), arguments.example != nullptr ? arguments.example->name : arguments.file,
                       document.text());
}

int runWindow(const Arguments& arguments)
{
    ThemeChoice themeChoice;
    Zoom zoom;
    setIcon();
    MainWindow window(load);
    qAddPostRoutine(leaveCompilerBehind);
    QMenu& viewMenu = window.menu(MainWindow::Menu::View);
    themeChoice.addTo(viewMenu);
    zoom.addTo(viewMenu, window);
    const Recovery recovery(window, Recovery::usualFolder());
    if (arguments.file.isEmpty() || !window.files().open(arguments.file)) {
        const Example& example = arguments.example != nullptr ? *arguments.example : allExamples().front();
        window.files().openText(example.text, example.title);
    }
    if (arguments.file.isEmpty() && arguments.example == nullptr)
        welcomeNewUser(window);
    window.show();
    return QApplication::exec();
}

} // namespace

int main(int argc, char** argv)
{
    if (const Expected<void> chosen = choosePlatform({argv, argv + argc}); !chosen)
        return fail(chosen.error());
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("WarpLens");
    QApplication::setApplicationName("warplens");
    QApplication::setApplicationVersion(WARPLENS_VERSION);
    addBundledFonts();

    const Expected<Arguments> arguments = readArguments(QApplication::arguments());
    if (!arguments)
        return fail(arguments.error());
    return arguments->exporting ? runExport(*arguments) : runWindow(*arguments);
}
