#include "app/window/fixes/BaselinePanel.h"
#include "app/window/fixes/FixCard.h"
#include "app/window/measure/CostChart.h"
#include "app/window/measure/Measuring.h"
#include "app/window/views/Stage.h"
#include "tests/window/WindowDriver.h"

#include <QClipboard>
#include <QComboBox>
#include <QMenu>

using namespace warplens;
using namespace warplens::ui;
using test::WindowDriver;

namespace {

/// The recording in tests/gpu holds this launch's timings for every PAD.
const QString kTranspose = "//@ block 16 16\n"
                           "//@ grid 64 64\n"
                           "//@ set PAD = 0 in 0..16\n"
                           "#define AT(x, y) ((y*16+ty)*1024 + x*16+tx)\n"
                           "float *in, *out; // größe 𝄞\n"
                           "__shared__ float tile[16][16 + PAD];\n"
                           "tile[ty][tx] = in[AT(bx, by)];\n"
                           "__syncthreads();\n"
                           "out[AT(by, bx)] = tile[tx][ty];\n";

/// The side panels follow the text a moment later than the grids.
template <typename Widget>
Widget& await(WindowDriver& driver, const QString& name)
{
    if (!QTest::qWaitFor([&] { return driver.shows(name) && driver.find(name).isEnabled(); }, 30'000))
        throw std::runtime_error("there is still no " + name.toStdString());
    driver.settle();
    return driver.find<Widget>(name);
}

void clickIn(WindowDriver& driver, const QString& panel, const QString& button)
{
    QWidget& found = *await<QWidget>(driver, panel).findChild<QWidget*>(button);
    driver.click(found, found.rect().center());
}

void send(WindowDriver& driver, QWidget& widget, QEvent::Type type)
{
    QEnterEvent enter({}, {}, {});
    QEvent leave(QEvent::Leave);
    QApplication::sendEvent(&widget, type == QEvent::Enter ? &enter : &leave);
    driver.settle();
}

void loadRecording(WindowDriver& driver)
{
    driver.window().findChild<Measuring*>()->loadTimings(WARPLENS_SOURCE_DIR "/tests/gpu/transpose.warptimes");
}

QString baselineRow(WindowDriver& driver, const QString& name)
{
    for (const BaselinePanel::Row& row : driver.find<BaselinePanel>("Baseline").rows()) {
        if (row.name == name)
            return row.pinned + " | " + row.now;
    }
    return {};
}

} // namespace

class FixesWindowTest : public QObject {
    Q_OBJECT

private slots:
    void hoveringPreviewsWithoutEditing()
    {
        WindowDriver driver(kTranspose);
        auto& card = await<FixCard>(driver, "XOR swizzle");
        QCOMPARE(card.content().figures.text, "4.5 → 1");
        send(driver, card, QEvent::Enter);
        QCOMPARE(driver.badge(), "clean");
        QCOMPARE(driver.text(), kTranspose);
        send(driver, card, QEvent::Leave);
        QCOMPARE(driver.badge(), "8-way");
    }

    void applyingIsOneUndoStep()
    {
        WindowDriver driver(kTranspose);
        clickIn(driver, "XOR swizzle", "Apply");
        QCOMPARE(driver.text(), QString(kTranspose)
                                    .replace("[ty][tx]", "[ty][tx ^ (ty & 14)]")
                                    .replace("[tx][ty]", "[tx][ty ^ (tx & 14)]"));
        QCOMPARE(driver.badge(), "clean");
        QTRY_VERIFY(!driver.shows("XOR swizzle"));
        driver.choose("Undo");
        QCOMPARE(driver.text(), kTranspose);
        await<FixCard>(driver, "XOR swizzle");
    }

    void aFixForAnEarlierTextIsNotApplied()
    {
        WindowDriver driver(kTranspose);
        auto& card = await<FixCard>(driver, "XOR swizzle");
        driver.session().document().replaceText("// more\n" + kTranspose.toStdString());
        QVERIFY(!card.isEnabled());
        emit card.applied();
        QCOMPARE(driver.text(), "// more\n" + kTranspose);
    }

    void copiesTheCuteSwizzle()
    {
        WindowDriver driver(kTranspose);
        clickIn(driver, "XOR swizzle", "Copy");
        const QList<QAction*> entries = driver.find("XOR swizzle").findChild<QMenu*>()->actions();
        entries[1]->trigger();
        QVERIFY(QApplication::clipboard()->text().startsWith("cute::Swizzle<3, 1, 4> // in float elements"));
        QVERIFY(!entries[2]->isEnabled());
    }

    void aClickInTheSweepTakesItsValue()
    {
        WindowDriver driver(kTranspose);
        auto& chart = await<CostChart>(driver, "Sweep chart");
        QCOMPARE(chart.columns().size(), 17);
        QCOMPARE(chart.columns()[0].predicted, 4.5);
        driver.click(*chart.viewport(), chart.centreOf(2));
        QCOMPARE(driver.text(), QString(kTranspose).replace("PAD = 0", "PAD = 2"));
        QCOMPARE(chart.current(), 2);
        QVERIFY(chart.isEnabled() && !chart.columns()[2].measured);

        loadRecording(driver);
        QTRY_VERIFY(std::ranges::all_of(chart.columns(), [](const CostChart::Column& column) {
            return std::abs(column.measured.value_or(0) - column.predicted) < 0.15;
        }));
    }

    void sweepsBlockShapes()
    {
        WindowDriver driver("//@ block 4 64\n//@ grid 64 4\nfloat* g;\n"
                            "g[(by * blockDim.y + ty) * 256 + bx * blockDim.x + tx] = 0;\n");
        QTest::keyClick(&driver.find<QComboBox>("What to sweep"), Qt::Key_Down);
        auto& chart = await<CostChart>(driver, "Sweep chart");
        driver.click(*chart.viewport(), chart.centreOf(5));
        QVERIFY(driver.text().startsWith("//@ block 32 8\n//@ grid 8 32\n"));
    }

    void theBaselineGivesASpeedUpOnlyFromMeasurements()
    {
        WindowDriver driver(kTranspose);
        clickIn(driver, "Pad by 2", "Apply");
        QTRY_COMPARE(baselineRow(driver, "wavefronts"), "294,912 | 98,304");
        QVERIFY(baselineRow(driver, "speed-up").isEmpty());
        loadRecording(driver);
        QTRY_VERIFY(baselineRow(driver, "speed-up").endsWith("×"));
        driver.settle();
        send(driver, driver.find("Go back"), QEvent::Enter);
        QCOMPARE(driver.badge(), "8-way");
        driver.click("Go back");
        QCOMPARE(driver.text(), kTranspose);
        driver.click("Unpin");
        QVERIFY(baselineRow(driver, "wavefronts").isEmpty());
    }

    void aChartOfAnEarlierTextSelectsNothing()
    {
        WindowDriver driver(kTranspose);
        loadRecording(driver);
        auto& chart = await<CostChart>(driver, "Chart of accesses");
        driver.click(*chart.viewport(), chart.centreOf(0));
        QCOMPARE(driver.session().result()->scene.site().span.line, 7);

        driver.session().document().reset({}, "Empty");
        emit chart.chosen(1);
        driver.settle();
        QCOMPARE(driver.label("Verdict"), "No memory access yet");
    }

    void triesASwizzleByHand()
    {
        WindowDriver driver(kTranspose);
        driver.click("Rearrange");
        driver.enter("Swizzled bits", "2");
        driver.enter("Swizzle shift", "0");
        QTRY_VERIFY(driver.label("Outcome").contains("not one-to-one"));
        driver.enter("Swizzle shift", "5");
        QTRY_COMPARE(driver.badge(), "4-way");
        QCOMPARE(driver.text(), kTranspose);
        driver.enter("Pitch", "18");
        QTRY_COMPARE(driver.badge(), "clean");
        clickIn(driver, "Layout explorer", "Apply");
        QCOMPARE(driver.text(), QString(kTranspose).replace("PAD = 0", "PAD = 2"));
    }

    void showsWhoWroteEachValue()
    {
        for (const auto& [store, writer] : {std::pair("[ty][tx]", "32"), {"[ty][tx ^ (ty & 14)]", "34"}}) {
            WindowDriver driver(QString(kTranspose).replace("[ty][tx]", store));
            driver.click("Writers");
            QCOMPARE(driver.window().stage().threadsView().picture()->cellAt({2, 0}, {}).text, writer);
        }
    }
};

QTEST_MAIN(FixesWindowTest)
#include "FixesWindowTest.moc"
