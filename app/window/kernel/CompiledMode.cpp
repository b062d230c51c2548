#include "app/window/kernel/CompiledMode.h"

#include "app/window/MainWindow.h"
#include "app/window/kernel/KernelPanel.h"
#include "app/window/kernel/PtxPanel.h"
#include "app/window/model/Text.h"
#include "app/window/widgets/NoticeList.h"
#include "app/window/widgets/PanelColumn.h"
#include "gpu/compile/FrontEnd.h"

#include <QActionGroup>
#include <QMenu>
#include <QSettings>

#include <cstdlib>

namespace warplens::ui {
namespace {

using namespace std::chrono_literals;

constexpr int kMostKernelsOffered = 4;

/// What one click can do about the text's error: the other mode, or a choice of kernel.
std::vector<Notice> offersOnError(Session& session, const QStringList& kernels)
{
    if (!session.error())
        return {};
    Document& document = session.document();
    const auto offerOf = [&document](const QString& text, const char* keyword, const QString& value) {
        return Notice::Offer{text, [&document, keyword, value] { document.setSetting(keyword, value.toStdString()); }};
    };
    const Source source = document.source();
    const Diagnostic::Kind kind = session.error()->kind;
    if (kind == Diagnostic::Kind::NeedsCompiledMode)
        return {{Notice::Tone::Info,
                 "The compiler can read what a sketch cannot.",
                 {offerOf("Analyse as compiled", "mode", "compiled")}}};
    if (modeOf(source, session.settings()) == Mode::Compiled && !isPtx(source) &&
        (kind == Diagnostic::Kind::MissingTool || kernels.isEmpty()))
        return {{Notice::Tone::Info,
                 "A sketch needs no compiler, and no whole kernel.",
                 {offerOf("Analyse as written", "mode", "written")}}};
    if (kernels.size() < 2 || session.settings().kernel)
        return {};
    Notice choice{Notice::Tone::Info, "Which kernel?"};
    for (const QString& kernel : kernels.mid(0, kMostKernelsOffered))
        choice.offers.push_back(offerOf(kernel, "kernel", kernel));
    return {choice};
}

void addOffers(MainWindow& window, KernelPanel& panel)
{
    auto* offers = new NoticeList("Mode offers");
    window.addUnderVerdict(offers);
    const auto refresh = [offers, &panel, &session = window.session()] {
        offers->setNotices(offersOnError(session, panel.kernels()));
    };
    QObject::connect(&window.session(), &Session::resultChanged, offers, refresh);
    QObject::connect(&panel, &KernelPanel::kernelsChanged, offers, refresh);
}

void addMenuEntries(MainWindow& window, KernelPanel& panel, PtxPanel& ptx)
{
    Session& session = window.session();
    QMenu* menu = window.menu(MainWindow::Menu::Tools).addMenu("&Kernel");
    auto* modes = new QActionGroup(menu);
    for (const auto& [text, mode] :
         {std::pair("Analyse as &written", Mode::Written), {"Analyse as &compiled", Mode::Compiled}}) {
        QAction* action =
            modes->addAction(menu->addAction(text, &panel, [&panel, mode = mode] { panel.chooseMode(mode); }));
        action->setCheckable(true);
        QObject::connect(&session, &Session::resultChanged, action, [action, &session, mode = mode] {
            const Source source = session.document().source();
            action->setChecked(modeOf(source, session.settings()) == mode);
            action->setEnabled(!isPtx(source));
        });
    }
    menu->addSeparator();
    QAction* choose = menu->addAction("Choose &kernel…", &panel, &KernelPanel::showKernelList);
    QAction* code = menu->addAction("Show or hide &PTX", &ptx, &PtxPanel::toggleCode);
    QObject::connect(menu, &QMenu::aboutToShow, choose, [choose, code, &panel, &ptx] {
        choose->setEnabled(panel.isVisible());
        code->setEnabled(ptx.isVisible());
    });
}

/// ptxas takes as long again as the first compilation, so it waits until the result stands and the user pauses.
void fetchRegistersAfterResults(Session& session, QObject* owner)
{
    auto* job = new Job(owner);
    auto* pause = new QTimer(owner);
    pause->setSingleShot(true);
    pause->setInterval(300ms);
    QObject::connect(&session, &Session::resultChanged, pause, qOverload<>(&QTimer::start));
    QObject::connect(&session.document(), &Document::textChanged, job, &Job::cancel);
    QObject::connect(pause, &QTimer::timeout, job, [job, &session] {
        if (!session.isCurrent() || session.error() || job->isBusy())
            return;
        const std::shared_ptr<const Kernel> kernel = session.result()->scene.kernel;
        if (kernel->mode != Mode::Compiled || kernel->registers)
            return;
        job->run([kernel](const std::stop_token&) { return fetchRegisters(*kernel); },
                 [&session](std::optional<int> registers) {
                     if (registers)
                         session.reload();
                 });
    });
}

} // namespace

void addCompiledMode(MainWindow& window)
{
    auto* panel = new KernelPanel(window.session());
    window.leftColumn().add(panel, 0);
    auto* ptx = new PtxPanel(window.session());
    window.addUnderVerdict(ptx);
    addOffers(window, *panel);
    addMenuEntries(window, *panel, *ptx);
    fetchRegistersAfterResults(window.session(), panel);
}

void leaveCompilerBehind()
{
    if (!isCompiling())
        return;
    QSettings().sync();
    std::_Exit(EXIT_SUCCESS);
}

} // namespace warplens::ui
