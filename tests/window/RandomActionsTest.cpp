#include "app/window/editor/Editor.h"
#include "app/window/fixes/BaselinePanel.h"
#include "app/window/fixes/SweepPanel.h"
#include "app/window/lessons/LessonWindow.h"
#include "app/window/measure/Measuring.h"
#include "app/window/model/Examples.h"
#include "app/window/model/Text.h"
#include "app/window/views/Stage.h"
#include "gpu/compile/FrontEnd.h"
#include "tests/window/Monkey.h"
#include "tests/window/Surroundings.h"
#include "tests/window/Transcript.h"

#include <QApplication>
#include <QComboBox>
#include <QStatusBar>

#include <ranges>

using namespace warplens;
using namespace warplens::ui;
using test::transcriptOf;
using test::WindowDriver;

namespace {

using namespace std::chrono_literals;

constexpr int kActionsBetweenChecks = 100;
/// Random digits can ask for a launch that takes hours.
constexpr std::chrono::milliseconds kLongestWait = 20s;

int numberFromEnvironment(const char* name, int usual)
{
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : usual;
}

Expected<Kernel> load(const Source& source)
{
    return loadKernel(source, compileKernel);
}

/// Whether all work ended in time. Some starts only after a pause, and the quiet has to outlast the longest of those.
bool comesToRest(std::chrono::milliseconds timeLimit)
{
    constexpr auto kQuiet = 350ms;
    const QDeadlineTimer deadline(timeLimit);
    for (QDeadlineTimer quiet(kQuiet); !quiet.hasExpired() && !deadline.hasExpired();) {
        QElapsedTimer turn;
        turn.start();
        const bool wasBusy = Job::isAnyRunning();
        QTest::qWait(1);
        // A long turn may have ended a job, and the timers that it started are still to come.
        if (wasBusy || Job::isAnyRunning() || turn.elapsed() > 20)
            quiet.setRemainingTime(kQuiet);
    }
    return !deadline.hasExpired();
}

void rest()
{
    if (!comesToRest(3 * kLongestWait))
        throw std::runtime_error("a fresh window did not come to rest");
}

template <typename Part>
Part& partOf(WindowDriver& driver)
{
    return *driver.window().findChild<Part*>();
}

QAction& entryOf(WindowDriver& driver, const QString& text)
{
    const QList<QAction*> entries = driver.window().findChildren<QAction*>();
    return **std::ranges::find(entries, text, [](const QAction* entry) { return entry->text().remove('&'); });
}

/// Ends what has no counterpart in a fresh window, without an edit or a new analysis, which could hide a stale view.
void putToolsDown(WindowDriver& driver)
{
    for (QWidget* other : driver.window().findChildren<QWidget*>()) {
        if (other->isWindow() && other->isVisible() && !other->inherits("warplens::ui::ComparisonDialog"))
            other->close();
    }
    driver.window().resize(1600, 900); // The tool bar then has room for all its controls.
    driver.window().activateWindow();
    QApplication::processEvents();
    driver.window().editor().setFocus();
    QTest::mouseMove(driver.window().windowHandle(), {1, 1});
    if (driver.shows("Done"))
        driver.find<QPushButton>("Done").click();
    entryOf(driver, "Try a Pitch or a Swizzle").setChecked(false);
    driver.session().selection().setServed({});
    Measuring& measuring = partOf<Measuring>(driver);
    if (!QTest::qWaitFor([&] { return !measuring.isRunning(); }, 3000))
        measuring.cancel();
}

/// The ending of a file's name chooses the mode. The file itself may hold another text, which would be reloaded.
void loadTextOf(WindowDriver& used, WindowDriver& fresh)
{
    const Document& document = used.session().document();
    const QFileInfo file(document.path());
    const QString path = document.path().isEmpty() ? QString() : file.dir().filePath("absent." + file.suffix());
    fresh.session().document().load({document.plainText()}, path, document.title());
    fresh.settle();
}

/// Gives the fresh window the text, the timings and the choices of the used one.
void setUpLike(WindowDriver& fresh, WindowDriver& used)
{
    // It is fatal, as only the stack can tell who made the edit.
    const QObject watch;
    const auto forbidEdits = [&watch](WindowDriver& driver) {
        QObject::connect(&driver.session().document(), &Document::textChanged, &watch,
                         [] { qFatal("the text changed by itself"); });
    };
    forbidEdits(used);
    loadTextOf(used, fresh);
    forbidEdits(fresh);
    Timings& timings = partOf<Measuring>(fresh).timings();
    timings.clear();
    for (const auto origin : {Timings::Origin::Measured, Timings::Origin::Recorded}) {
        for (const auto& recording : partOf<Measuring>(used).timings().from(origin) | std::views::reverse)
            timings.add(recording, origin);
    }
    if (const Focus focus = used.session().selection().focus(); focus.access)
        fresh.session().selection().choose(*focus.access, focus.moment);
    const QString writers = "Show Who Wrote Each Value";
    entryOf(fresh, writers).setChecked(entryOf(used, writers).isChecked());
    partOf<SweepPanel>(fresh).choose(partOf<SweepPanel>(used).findChild<QComboBox*>()->currentText());
    if (used.shows("Comparison"))
        fresh.choose("Compare GPUs");
    rest();

    for (const char* name : {"Sort by cost", "Show PTX", "Arguments"}) {
        const auto* model = used.window().findChild<QPushButton*>(name);
        auto* button = fresh.window().findChild<QPushButton*>(name);
        if (button->text() != model->text() || button->isChecked() != model->isChecked())
            button->click();
    }
    for (WindowDriver* driver : {&fresh, &used}) {
        for (QPushButton* more : driver->window().findChildren<QPushButton*>(QRegularExpression("^Show \\d+ more$")))
            more->click();
        driver->settle();
    }
}

/// A parameter without a range is swept round the value that it had when it was chosen.
void centreTheSweep(WindowDriver& driver)
{
    SweepPanel& panel = partOf<SweepPanel>(driver);
    const QString name = panel.findChild<QComboBox*>()->currentText();
    const std::vector<Parameter>& parameters = driver.session().settings().parameters;
    const auto parameter = std::ranges::find(parameters, name.toStdString(), &Parameter::name);
    if (name != "block shape" && (parameter == parameters.end() || !parameter->range)) {
        panel.choose({});
        panel.choose(name);
    }
}

QString firstDifference(const QStringList& used, const QStringList& fresh)
{
    const qsizetype place = std::ranges::mismatch(used, fresh).in1 - used.begin();
    if (used == fresh)
        return {};
    return "\nused:\n" + used.mid(place, 3).join('\n').left(900) + "\nfresh:\n" +
           fresh.mid(place, 3).join('\n').left(900);
}

std::string errorOf(const Session& session)
{
    return session.error() ? session.error()->message + " at " + std::to_string(session.error()->span.begin) : "";
}

} // namespace

/// WARPLENS_ACTIONS and WARPLENS_SEED choose a longer or another run.
class RandomActionsTest : public QObject {
    Q_OBJECT

    void compareLesson(WindowDriver& used)
    {
        auto* lesson = used.window().findChild<LessonWindow*>();
        if (lesson == nullptr || !comesToRest(kLongestWait))
            return;
        Session& session = lesson->run().session();
        WindowDriver fresh(qt(session.document().text()));
        QCOMPARE(errorOf(session), errorOf(fresh.session()));
        if (session.error())
            return;
        if (const Focus focus = session.selection().focus(); focus.access)
            fresh.session().selection().choose(*focus.access, focus.moment);
        fresh.settle();
        const QString difference =
            firstDifference(transcriptOf(*lesson->findChild<Stage*>()), transcriptOf(fresh.window().stage()));
        QVERIFY2(difference.isEmpty(), qPrintable(difference + '\n' + fresh.text()));
        ++m_counts["lessons compared"];
    }

    /// The last good picture stays while the text has an error, so only the error has a fresh counterpart.
    bool undoErrors(WindowDriver& used)
    {
        Document& document = used.session().document();
        while (!QTest::qWaitFor([&] { return used.session().isIdle(); }, kLongestWait.count()) ||
               used.session().error()) {
            if (!document.textDocument()->isUndoAvailable())
                return false;
            document.textDocument()->undo();
        }
        return true;
    }

    void compareError(WindowDriver& used)
    {
        if (!QTest::qWaitFor([&] { return used.session().isIdle(); }, kLongestWait.count()) || !used.session().error())
            return;
        WindowDriver fresh({}, load);
        loadTextOf(used, fresh);
        QCOMPARE(errorOf(used.session()), errorOf(fresh.session()));
        ++m_counts["errors compared"];
    }

    void compareWindow(WindowDriver& used)
    {
        if (!undoErrors(used))
            return;
        // The user may have stopped at an estimate.
        if (!used.session().result()->analysis().isComplete())
            used.session().reload();
        centreTheSweep(used);
        if (!comesToRest(kLongestWait))
            return;
        WindowDriver fresh({}, load, used.window().size());
        const BaselinePanel& baseline = partOf<BaselinePanel>(used);
        const QStringList usedBaseline = transcriptOf(baseline);
        const std::optional<Source> pinned =
            baseline.isPinned() ? std::optional(baseline.pinnedSource()) : std::nullopt;
        partOf<BaselinePanel>(used).unpin();
        setUpLike(fresh, used);
        used.window().statusBar()->clearMessage(); // An export reports when it ends, in the place of the summary.
        const QStringList shown = transcriptOf(used.window());
        QString difference = firstDifference(shown, transcriptOf(fresh.window()));
        // Saving under another ending may have changed the mode since the text was pinned.
        if (difference.isEmpty() && pinned && pinned->path == used.session().document().source().path) {
            fresh.session().document().replaceText(pinned->text);
            QTRY_VERIFY2_WITH_TIMEOUT(fresh.session().isCurrent(),
                                      (errorOf(fresh.session()) + "\n" + pinned->text).c_str(), kLongestWait.count());
            partOf<BaselinePanel>(fresh).pin();
            fresh.session().document().replaceText(used.session().document().text());
            rest();
            difference = firstDifference(usedBaseline, transcriptOf(partOf<BaselinePanel>(fresh)));
            ++m_counts["baselines compared"];
        }
        QVERIFY2(difference.isEmpty(), qPrintable(difference + '\n' + used.text().left(1500)));
        ++m_counts["windows compared"];
        for (const char* part : {"Fixes > ", "Sweep chart > ", "Chart of accesses > ", "Comparison > ", "PTX note > "})
            m_counts[QString("windows with ") + QString(part).chopped(3)] += shown.filter(part).isEmpty() ? 0 : 1;
    }

    QMap<QString, int> m_counts;

private slots:
    void theComparisonCoversEveryView()
    {
        WindowDriver driver(allExamples().front().text);
        rest();
        const QStringList before = transcriptOf(driver.window());
        driver.enter("PAD value", "1");
        driver.enter("Block x", "17");
        rest();
        const QStringList after = transcriptOf(driver.window());
        for (const char* view :
             {"Launch", "Editor", "PAD value", "Table of accesses", "Findings", "Verdict", "Badge", "Shown warp",
              "Request", "Threads", "Array", "Segments on the same line", "Fixes", "Sweep chart", "Summary"}) {
            const QString name = view + QString(" > ");
            QVERIFY2(!before.filter(name).isEmpty() && before.filter(name) != after.filter(name), view);
        }
    }

    void endsWithTheViewsOfAFreshAnalysis()
    {
        QTest::failOnWarning(test::kWarningOfOurs);
        qputenv("WARPLENS_CUDA_DRIVER", WARPLENS_MOCK_DRIVER);
        WindowDriver driver(allExamples().front().text, load);
        const Measuring& measuring = partOf<Measuring>(driver);
        connect(&driver.session().document(), &Document::textChanged, &driver.window(), [&] {
            m_counts["edits during an analysis"] += Job::isAnyRunning() ? 1 : 0;
            m_counts["edits during a measurement"] += measuring.isRunning() ? 1 : 0;
        });

        test::Monkey monkey(driver, numberFromEnvironment("WARPLENS_SEED", 1));
        const int actions = numberFromEnvironment("WARPLENS_ACTIONS", kActionsBetweenChecks);
        for (int done = 1; done <= actions && !QTest::currentTestFailed(); ++done) {
            monkey.act();
            if (done % kActionsBetweenChecks != 0 && done != actions)
                continue;
            monkey.answerAll();
            compareLesson(driver);
            putToolsDown(driver);
            compareError(driver);
            compareWindow(driver);
            qInfo() << done << "actions:" << m_counts;
        }
        QVERIFY(m_counts["windows compared"] > actions / kActionsBetweenChecks / 2);
    }
};

QTEST_MAIN(RandomActionsTest)
#include "RandomActionsTest.moc"
