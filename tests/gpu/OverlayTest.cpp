#include "app/window/frame/FileCommands.h"
#include "app/window/measure/Measuring.h"
#include "app/window/measure/ReadingChart.h"
#include "app/window/widgets/NoticeList.h"
#include "tests/gpu/Texts.h"
#include "tests/window/WindowDriver.h"

#include <QChartView>
#include <QMenu>
#include <QProgressBar>
#include <QScatterSeries>
#include <QSettings>

using namespace warplens;
using namespace warplens::ui;
using namespace warplens::test;

namespace {

/// The mock driver takes 3 cycles for every shared request.
const QString kText = "//@ block 64\n//@ set N = 3 in 1..4\n__shared__ int s[128];\ns[tx % N * 32];\ns[tx];\n";
const QString kTranspose = WARPLENS_SOURCE_DIR "/resources/examples/01-transpose.warp";
const QString kRecorded = WARPLENS_SOURCE_DIR "/tests/gpu/transpose.warptimes";

class Driver : public WindowDriver {
public:
    using WindowDriver::WindowDriver;

    Measuring& measuring() { return *window().findChild<Measuring*>(); }

    void useCommand(const QString& command, int timeLimitSeconds = 60)
    {
        measuring().setSettings({command, 0, timeLimitSeconds});
    }

    void finish()
    {
        settle();
        if (!QTest::qWaitFor([this] { return !measuring().isRunning() && !measuring().timings().isLookingUp(); },
                             60'000))
            throw std::runtime_error("measuring did not end");
        settle();
    }

    void measure()
    {
        click("Measure");
        finish();
    }

    Note note(int access)
    {
        finish();
        return session().overlay() != nullptr ? session().overlay()->noteOnAccess(*session().result(), access) : Note();
    }

    QString requestNote() { return session().overlay()->noteOnRequest(session().result()->scene).text; }
    QString problem()
    {
        return shows("Measuring notices") ? find<NoticeList>("Measuring notices").notices().at(0).text : "";
    }
    QString shownLabel(const QString& name) { return shows(name) ? label(name) : ""; }
};

QString mockChild(const QString& arguments)
{
    return "\"" WARPLENS_MOCK_CHILD "\" " + arguments;
}

} // namespace

class OverlayTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        qputenv("WARPLENS_CUDA_DRIVER", WARPLENS_MOCK_DRIVER);
        qputenv("WARPLENS_NVRTC", "/nonexistent");
        qunsetenv("WARPLENS_MOCK_GPU");
    }

    void cleanup() { QSettings().clear(); }

    void showsTimingsOnlyBesideTheirRequests()
    {
        Driver driver(kText);
        QVERIFY(driver.note(0).text.isEmpty());
        driver.measure();
        QCOMPARE(driver.note(0).text, "3.0 cycles");
        QVERIFY(driver.note(0).toolTip.contains("Measured on Mock H, for all 2 requests"));
        QVERIFY(!driver.note(0).isWarning);
        QVERIFY(driver.note(1).isWarning);
        QCOMPARE(driver.requestNote(), "3.0 cycles measured");
        QTRY_VERIFY(driver.shownLabel("Whole kernel").contains("NVRTC"));

        driver.drag("N", 1);
        QVERIFY(driver.note(0).text.isEmpty());
        QVERIFY(driver.requestNote().isEmpty());
        QCOMPARE(driver.note(1).text, "3.0 cycles");
        driver.press("Ctrl+Z");
        QCOMPARE(driver.note(0).text, "3.0 cycles");

        driver.choose("Forget Timings");
        QVERIFY(driver.note(0).text.isEmpty());
        QTRY_VERIFY(!driver.shows("Timed on"));
    }

    void followsASliderThroughARealRecording()
    {
        Driver driver(contentsOf(kTranspose));
        driver.nameNextFile(kRecorded);
        driver.choose("Load Timings…");
        QCOMPARE(driver.note(2).text, "8.0 cycles rec.");
        QVERIFY(driver.note(0).text.endsWith(" ps rec."));
        QCOMPARE(driver.requestNote(), "8.0 cycles recorded");
        QTRY_VERIFY(driver.shownLabel("Timed on").startsWith("Recorded on NVIDIA H"));

        driver.drag("PAD", 2);
        QCOMPARE(driver.note(1).text, "2.0 cycles rec.");
        QCOMPARE(driver.note(2).text, "1.0 cycles rec.");
        QTRY_VERIFY(driver.shows("On chip: cycles a request"));
        const ReadingChart& chart = driver.find<ReadingChart>("On chip: cycles a request");
        QTRY_COMPARE(chart.columns().at(1).predicted, 1.0);
        const auto* dots = chart.findChild<QChartView*>()->chart()->findChild<QScatterSeries*>();
        QCOMPARE(qRound(dots->at(0).y()), 2);
    }

    void recordsASlidersRangeBesideTheFile()
    {
        const QTemporaryDir folder;
        test::writeTo(folder.filePath("a.warp"), kText.toUtf8());
        {
            Driver driver(kText);
            driver.measuring().measureAcross(driver.session().settings().parameters.front());
            driver.finish();
            driver.nameNextFile(folder.filePath("a.warptimes"));
            driver.choose("Save Timings…");
        }
        Driver driver;
        QVERIFY(driver.window().files().open(folder.filePath("a.warp")));
        driver.finish();
        driver.drag("N", -2);
        QCOMPARE(driver.note(0).text, "3.0 cycles rec.");

        driver.measuring().loadTimings(folder.filePath("a.warp"));
        QVERIFY(driver.problem().startsWith("Cannot load a.warp"));
        QCOMPARE(driver.note(0).text, "3.0 cycles rec.");
    }

    void measuresTheSelectedRequestAlone()
    {
        Driver driver(kText);
        driver.choose("Measure the Selected Request");
        driver.finish();
        QCOMPARE(driver.requestNote(), "3.0 cycles measured");
        QVERIFY(driver.note(0).text.isEmpty());
        QVERIFY(driver.note(1).text.isEmpty());
    }

    void letsTheUserChooseAmongGpus()
    {
        qputenv("WARPLENS_MOCK_GPU", "two");
        Driver driver(kText);
        QTRY_VERIFY(driver.shows("Device"));
        QMenu& menu = *driver.find<QPushButton>("Device").menu();
        emit menu.aboutToShow();
        menu.actions().at(1)->trigger();
        driver.measure();
        QTRY_COMPARE(driver.shownLabel("Timed on"), "Measured on Mock <b>A</b>");
        QVERIFY(driver.label("Other GPU").contains("prediction for sm_80"));
    }

    void offersTheModelThatWasTimed()
    {
        Driver driver("//@ gpu gfx942\n" + kText);
        driver.measure();
        QTRY_VERIFY(driver.shownLabel("Other GPU").contains("is not the chosen gfx942"));
        QVERIFY(driver.note(0).text.isEmpty());
        driver.click("Choose the GPU that was timed");
        QCOMPARE(driver.note(0).text, "3.0 cycles");
    }

    void buttonSaysWhatIsMissing()
    {
        qputenv("WARPLENS_CUDA_DRIVER", "/nonexistent");
        Driver driver(kText);
        const QPushButton& button = driver.find<QPushButton>("Measure");
        QTRY_COMPARE(button.text(), "Measure (no NVIDIA driver)");
        driver.measure();
        QVERIFY(driver.problem().startsWith("No NVIDIA driver: /nonexistent"));
        QVERIFY(driver.shows("Measure elsewhere…"));

        init();
        driver.measure();
        QTRY_COMPARE(button.text(), "Measure on GPU");
    }

    void refusesAnUnsafeText()
    {
        Driver driver("__shared__ int s[8];\ns[tx];");
        driver.measure();
        QVERIFY2(driver.problem().startsWith("Line 2: not run on the GPU"), qPrintable(driver.problem()));
        QVERIFY(driver.measuring().timings().isEmpty());
    }

    void aRefusalSaysThatTheTextHasChangedSince()
    {
        Driver driver("__shared__ int s[8];\ns[tx];");
        driver.measuring().measureText();
        driver.session().document().replaceText(kText.toStdString());
        driver.finish();
        QVERIFY2(driver.problem().startsWith("The text before your edit"), qPrintable(driver.problem()));
    }

    void survivesEachFailureOfTheChild_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QByteArray>("gpu");
        QTest::addColumn<QString>("message");
        const QByteArray works;
        QTest::newRow("missing") << "/nonexistent/cli" << works << "Cannot start /nonexistent/cli";
        QTest::newRow("crash") << mockChild("crash") << works << "crashed";
        QTest::newRow("hang") << mockChild("hang") << works << "did not finish within 1 s";
        QTest::newRow("no shell") << mockChild("complain $HOME \"a; b\"") << works
                                  << "status 255: [$HOME][a; b][measure-batch]";
        QTest::newRow("silent") << mockChild("silent") << works << "gave no answer.";
        QTest::newRow("no JSON") << mockChild("babble") << works << "its answer cannot be read";
        QTest::newRow("no outcome") << mockChild("empty") << works << "says nothing of the text";
        QTest::newRow("other version") << mockChild("newer") << works << "versions";
        QTest::newRow("endless output") << mockChild("flood") << works << "far more than any answer";
        QTest::newRow("greeting") << mockChild("greet") << works << "Line 2: refused over there";
        QTest::newRow("GPU fault") << "" << QByteArray("fault") << "reported a fault";
        QTest::newRow("GPU full") << "" << QByteArray("full") << "Too little GPU memory";
    }

    void survivesEachFailureOfTheChild()
    {
        QFETCH(QString, command);
        QFETCH(QByteArray, gpu);
        QFETCH(QString, message);
        qputenv("WARPLENS_MOCK_GPU", gpu);
        Driver driver(kText + "float* g; g[tx];");
        driver.useCommand(command, command.endsWith("hang") ? 1 : 60);
        driver.measure();
        QVERIFY2(driver.problem().contains(message), qPrintable(driver.problem()));

        init();
        driver.useCommand({});
        driver.measure();
        QCOMPARE(driver.problem(), "");
        QCOMPARE(driver.note(0).text, "3.0 cycles");
    }

    void showsProgressAndCancels()
    {
        Driver driver(kText);
        driver.useCommand(mockChild("hang"));
        driver.click("Measure");
        QTRY_COMPARE(driver.find<QProgressBar>("Measuring").value(), 50);
        QCOMPARE(driver.find<QPushButton>("Measure").text(), "Cancel");
        driver.click("Measure");
        QVERIFY(!driver.shows("Measuring"));
        QCOMPARE(driver.problem(), "");
    }

    /// With WARPLENS_SCREENSHOT set to a path, it also takes the manual's picture.
    void measuresOnARealGpu()
    {
        qunsetenv("WARPLENS_CUDA_DRIVER");
        qunsetenv("WARPLENS_NVRTC");
        Driver driver(contentsOf(kTranspose), {}, {1600, 940});
        driver.measure();
        if (driver.measuring().timings().isEmpty() && driver.problem().startsWith("No NVIDIA"))
            QSKIP(qPrintable(driver.problem()));
        QCOMPARE(driver.problem(), "");
        QCOMPARE(driver.note(2).text, "8.0 cycles");
        QTRY_VERIFY(driver.shownLabel("Timed on").startsWith("Measured on"));
        if (const QString picture = qEnvironmentVariable("WARPLENS_SCREENSHOT"); !picture.isEmpty()) {
            QTest::qWait(1000);
            QVERIFY(driver.window().grab().save(picture));
        }
    }

    void exportsTheProgram()
    {
        const QTemporaryDir folder;
        Driver driver(kText);
        driver.nameNextFile(folder.filePath("k.cu"));
        driver.choose("Export CUDA Program…");
        QTRY_VERIFY(QFile::exists(folder.filePath("k.cu")));
        QVERIFY(contentsOf(folder.filePath("k.cu")).contains("memory.loadShared4(&s[tx % 3 * 32]);"));
    }
};

QTEST_MAIN(OverlayTest)
#include "OverlayTest.moc"
