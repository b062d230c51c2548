#include "app/window/measure/MeasureCommands.h"

#include "app/window/MainWindow.h"
#include "app/window/measure/MeasureButton.h"
#include "app/window/measure/MeasuredPanel.h"
#include "app/window/model/Text.h"
#include "app/window/panels/LaunchBar.h"
#include "app/window/widgets/NoticeList.h"
#include "app/window/widgets/PanelColumn.h"
#include "gpu/emit/ProgramCode.h"

#include <QFileDialog>
#include <QMenu>
#include <QStatusBar>

namespace warplens::ui {
namespace {

/// Starting the driver keeps a core busy for a while, which the first picture should not compete with.
constexpr int kDeviceSearchDelayMilliseconds = 500;
constexpr int kMessageMilliseconds = 5000;
constexpr auto kTimingsFilter = "WarpLens timings (*.warptimes);;All files (*)";

class MeasureCommands : public QObject {
public:
    MeasureCommands(MainWindow& window, Measuring& measuring)
        : QObject(&measuring), m_window(window), m_measuring(measuring), m_notices(new NoticeList("Measuring notices"))
    {
        window.addUnderVerdict(m_notices);
        connect(&measuring, &Measuring::changed, this, &MeasureCommands::showProblem);
        connect(&m_export, &Job::failed, &measuring, &Measuring::setProblem);
        fillToolsMenu(window.menu(MainWindow::Menu::Tools));
        fillFileMenu(window.menu(MainWindow::Menu::File));
    }

private:
    void fillToolsMenu(QMenu& menu)
    {
        menu.addSeparator();
        menu.addAction("&Measure on GPU", QKeySequence("Ctrl+M"), &m_measuring, &Measuring::measureText);
        menu.addAction("Measure the Selected &Request", QKeySequence("Ctrl+Shift+M"), &m_measuring,
                       &Measuring::measureSelectedRequest);
        QMenu* across = menu.addMenu("Measure &Across a Slider");
        connect(across, &QMenu::aboutToShow, this, [this, across] { listSliders(*across); });
        QAction* cancel = menu.addAction("&Cancel Measuring", &m_measuring, &Measuring::cancel);
        cancel->setEnabled(false);
        connect(&m_measuring, &Measuring::changed, cancel,
                [this, cancel] { cancel->setEnabled(m_measuring.isRunning()); });
        needTimings(menu.addAction("&Forget Timings", &m_measuring.timings(), &Timings::clear));
        menu.addAction("&Where to Measure…", this, &MeasureCommands::editSettings);
    }

    void fillFileMenu(QMenu& menu)
    {
        menu.addSeparator();
        menu.addAction("&Load Timings…", this, &MeasureCommands::loadTimings);
        needTimings(menu.addAction("Save &Timings…", this, &MeasureCommands::saveTimings));
        menu.addAction("Export CUDA &Program…", this, &MeasureCommands::exportProgram);
    }

    void needTimings(QAction* action)
    {
        const Timings& timings = m_measuring.timings();
        action->setEnabled(false);
        connect(&timings, &Timings::changed, action, [&timings, action] { action->setEnabled(!timings.isEmpty()); });
    }

    void listSliders(QMenu& menu)
    {
        menu.clear();
        for (const Parameter& parameter : m_window.session().settings().parameters) {
            if (!parameter.range)
                continue;
            const QString caption = QString("%1 from %2 to %3")
                                        .arg(qt(parameter.name))
                                        .arg(parameter.range->low)
                                        .arg(parameter.range->high);
            menu.addAction(plainCaption(caption), this, [this, parameter] { m_measuring.measureAcross(parameter); });
        }
        if (menu.isEmpty())
            menu.addAction("No parameter has a range")->setEnabled(false);
    }

    void showProblem()
    {
        const QString& problem = m_measuring.problem();
        if (problem.isEmpty()) {
            m_notices->setNotices({});
            return;
        }
        Notice notice{Notice::Tone::Warning, problem};
        if (m_measuring.devices().empty()) {
            notice.offers.push_back({"Measure elsewhere…", [this] { editSettings(); }});
            notice.offers.push_back({"Load timings…", [this] { loadTimings(); }});
        }
        notice.offers.push_back({"Dismiss", [this] { m_measuring.setProblem({}); }});
        m_notices->setNotices({notice});
    }

    void editSettings()
    {
        if (MeasureSettings settings = m_measuring.settings(); editInDialog(settings, &m_window))
            m_measuring.setSettings(settings);
    }

    /// Empty if the user cancels.
    QString askWhereToSave(const QString& title, const QString& filter, const QString& suggestion)
    {
        QFileDialog dialog(&m_window, title, {}, filter);
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
        dialog.selectFile(suggestion);
        return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front() : QString();
    }

    void loadTimings()
    {
        const QString path =
            QFileDialog::getOpenFileName(&m_window, "Load Timings", m_measuring.timingsPath(), kTimingsFilter);
        if (!path.isEmpty())
            m_measuring.loadTimings(path);
    }

    void saveTimings()
    {
        const QString beside = m_measuring.timingsPath();
        const QString path =
            askWhereToSave("Save Timings", kTimingsFilter, beside.isEmpty() ? "sketch.warptimes" : beside);
        if (!path.isEmpty())
            m_measuring.saveTimings(path);
    }

    void exportProgram()
    {
        const Source source = m_window.session().document().source();
        const QString folder = QFileInfo(m_window.session().document().path()).path();
        const QString path = askWhereToSave("Export CUDA Program", "CUDA (*.cu)", QDir(folder).filePath("matching.cu"));
        if (path.isEmpty())
            return;
        const auto write = [source, load = m_window.session().loader()](const std::stop_token& stop) {
            return catchRefusal([&] {
                const Kernel kernel = orRefuse(load(source));
                return orRefuse(matching::writeProgram(kernel, orRefuse(analyze(kernel, {.stop = stop}))));
            });
        };
        m_export.run(write, [this, path](const Expected<std::string>& program) { saveProgram(path, program); });
    }

    void saveProgram(const QString& path, const Expected<std::string>& program)
    {
        if (!program) {
            m_measuring.setProblem("Nothing was exported. " + sentenceOf(program.error()));
        } else if (const auto saved = writeTextFile(path, {qt(*program)}); !saved) {
            m_measuring.setProblem(saved.error());
        } else {
            m_window.statusBar()->showMessage("Exported " + QDir::toNativeSeparators(path), kMessageMilliseconds);
        }
    }

    MainWindow& m_window;
    Measuring& m_measuring;
    NoticeList* m_notices;
    Job m_export;
};

} // namespace

Measuring& addMeasuring(MainWindow& window)
{
    auto* measuring = new Measuring(window.session(), &window);
    new MeasureCommands(window, *measuring);
    window.toolBar().addWidget(new MeasureButton(*measuring));
    window.rightColumn().add(new MeasuredPanel(window.session(), *measuring), 0);
    // Another computer is asked only when the user measures.
    if (measuring->settings().command.isEmpty())
        QTimer::singleShot(kDeviceSearchDelayMilliseconds, measuring, &Measuring::findDevices);
    return *measuring;
}

} // namespace warplens::ui
