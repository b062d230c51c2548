#include "app/window/editor/Editor.h"
#include "app/window/panels/GpuButton.h"
#include "app/window/theme/Theme.h"
#include "app/window/views/Stage.h"
#include "app/window/widgets/NumberBox.h"
#include "app/window/widgets/Remark.h"
#include "core/load/Load.h"
#include "tests/window/WindowDriver.h"

#include <QAbstractItemModelTester>
#include <QMenu>
#include <QSemaphore>
#include <QTableView>

using namespace warplens;
using namespace warplens::ui;
using test::WindowDriver;

namespace {

const QString kTranspose = "//@ block 16 16\n"
                           "//@ grid 4 4\n"
                           "//@ set PAD = 0 in 0..16\n"
                           "float* in; // größe 𝄞\n"
                           "__shared__ float tile[16][16 + PAD];\n"
                           "tile[ty][tx] = in[tid];\n"
                           "__syncthreads();\n"
                           "tile[tx][ty];\n";
constexpr int kStoreLine = 6;
constexpr int kLoadLine = 8;

QString boxText(WindowDriver& driver, const QString& name)
{
    return driver.find<NumberBox>(name).text();
}

QStringList columnOf(const QTableView& table, int column)
{
    QStringList texts;
    for (int row = 0; row < table.model()->rowCount(); ++row)
        texts.append(table.model()->index(row, column).data().toString());
    return texts;
}

void startEditingFormula(WindowDriver& driver, int row)
{
    auto& table = driver.find<QTableView>("Table of accesses");
    const QPoint place = table.visualRect(table.model()->index(row, 1)).center();
    driver.click(*table.viewport(), place);
    QTest::mouseDClick(table.viewport(), Qt::LeftButton, {}, place);
    driver.settle();
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void opensOnTheWorstAccess()
    {
        WindowDriver driver(kTranspose);
        QCOMPARE(driver.label("Verdict"), "Reading tile[tx][ty] takes 8 wavefronts where 1 would do");
        QCOMPARE(driver.label("Basis"), "by a measured rule");
        QCOMPARE(driver.badgeOn(kLoadLine), "8-way");
        QCOMPARE(driver.badgeOn(kStoreLine), "clean");
        QCOMPARE(driver.badgeOn(kLoadLine - 1), "");
        QCOMPARE(driver.cellTexts(driver.window().stage().requestView()).mid(0, 4),
                 QStringList({"0", "16", "1", "17"}));
        QVERIFY(driver.label("Summary").startsWith("All 16 blocks analysed"));
        QVERIFY(driver.label("Summary").contains("occupancy"));
    }

    void changesTheBlock()
    {
        WindowDriver driver(kTranspose);
        driver.enter("Block x", "8");
        QVERIFY(driver.text().startsWith("//@ block 8 16\n"));
        QCOMPARE(driver.badge(), "4-way");
        QCOMPARE(driver.cellTexts(driver.window().stage().threadsView()).size(), 128);

        auto& y = driver.find<NumberBox>("Block y");
        driver.click(y, y.rect().bottomRight() - QPoint(8, 6));
        QVERIFY(driver.text().startsWith("//@ block 8 15\n"));
        driver.enter("Block y", "5000");
        QCOMPARE(y.text(), "128");
    }

    void editsAFormulaInPlace()
    {
        WindowDriver driver(kTranspose);
        const QAbstractItemModelTester tester(driver.find<QTableView>("Table of accesses").model());
        startEditingFormula(driver, 2);
        driver.type("ty][15 - tx");
        QCOMPARE(driver.badge(), "clean");
        driver.press("Return");
        QCOMPARE(driver.text(), QString(kTranspose).replace("tile[tx][ty]", "tile[ty][15 - tx]"));
        driver.press("Ctrl+Z");
        QCOMPARE(driver.text(), kTranspose);

        driver.press("F2");
        driver.type("0][0");
        QVERIFY(driver.text().contains("tile[0][0];"));
        driver.press("Esc");
        QCOMPARE(driver.text(), kTranspose);
        QCOMPARE(driver.badge(), "8-way");
    }

    void buildsAccessesByClicksAlone()
    {
        WindowDriver driver;
        for (const char* button : {"+ Add", "Stride"})
            driver.click(button);
        QCOMPARE(driver.badge(), "2-way");
        driver.drag("Amount", 2);
        QCOMPARE(driver.badge(), "4-way");
        driver.click("Done");
        const QString shared = driver.text();

        for (const char* button : {"+ Add", "Global", "Store", "Offset", "Done"})
            driver.click(button);
        QCOMPARE(driver.label("Verdict"), "Writing g[tid + OFFSET] moves 5 sectors where 4 would do");
        QCOMPARE(driver.window().stage().requestView().picture()->frame().title, "Segments");
        driver.enter("Block x", "256");
        QCOMPARE(driver.badgeOn(5), "4-way");
        QVERIFY(!driver.remarks().contains("past the end"));

        driver.choose("Undo");
        driver.choose("Undo");
        QCOMPARE(driver.text(), shared);
        for (const char* button : {"+ Add", "Column", "Cancel"})
            driver.click(button);
        QCOMPARE(driver.text(), shared);
    }

    void aDragIsOneUndoStep()
    {
        WindowDriver driver(kTranspose);
        driver.drag("PAD", 2);
        QVERIFY(driver.text().contains("PAD = 2 in 0..16"));
        QCOMPARE(driver.label("Verdict"), "Reading tile[tx][ty] takes 1 wavefront, with no conflict");
        QCOMPARE(driver.badgeOn(kStoreLine), "2-way");
        const GridView& array = driver.window().stage().arrayView();
        QCOMPARE(array.picture()->cellAt({16, 3}, {}).look, Cell::Look::Hatched);
        QCOMPARE(array.picture()->cellAt({15, 3}, {}).look, Cell::Look::Quiet);

        driver.drag("PAD", 2);
        driver.press("Ctrl+Z");
        QCOMPARE(boxText(driver, "PAD value"), "2");
        driver.press("Ctrl+Z");
        QCOMPARE(driver.text(), kTranspose);
        QCOMPARE(driver.badge(), "8-way");
    }

    void oneSelectionLinksTheViews()
    {
        WindowDriver driver(kTranspose);
        Stage& stage = driver.window().stage();
        driver.clickCell(stage.requestView(), {16, -1});
        QCOMPARE(driver.cellTexts(stage.threadsView(), true), QStringList(8, "16"));
        QCOMPARE(driver.cellTexts(stage.arrayView(), true), QStringList(8, "16"));

        driver.hoverCell(stage.requestView(), {0, 2});
        QVERIFY(driver.toolTip().contains("tile[4][0]\nbyte 256 → word 64 → bank 64 % 32 = 0"));
        QVERIFY(stage.threadsView().picture()->cellAt({4, 0}, stage.threadsView().highlight()).isMarked);
        QVERIFY(stage.arrayView().picture()->cellAt({0, 4}, stage.arrayView().highlight()).isMarked);

        driver.clickCell(stage.threadsView(), {3, 5});
        QCOMPARE(boxText(driver, "Shown warp"), "Warp 2 of 8");
        QCOMPARE(driver.cellTexts(stage.requestView(), true), QStringList{"19"});
        driver.press("Right");
        driver.press("Down");
        QCOMPARE(boxText(driver, "Shown warp"), "Warp 3 of 8");
        QCOMPARE(driver.cellTexts(stage.requestView(), true), QStringList{"4"});
    }

    void stepsThroughALoop()
    {
        WindowDriver driver(
            "//@ block 64\n//@ grid 2\n__shared__ float s[256];\nfor (int k = 1; k <= 4; k *= 2)\n  s[k * tx];");
        QCOMPARE(driver.label("Loop values"), "k = 4");
        driver.click("Previous request");
        QCOMPARE(driver.label("Loop values"), "k = 2");
        QCOMPARE(driver.badge(), "2-way");
        driver.enter("Shown step", "3");
        driver.click("Next request");
        QCOMPARE(boxText(driver, "Shown warp") + ", " + boxText(driver, "Shown step"), "Warp 1 of 2, Step 1 of 3");
        for (int step = 0; step < 3; ++step)
            driver.press("Alt+Right");
        QCOMPARE(boxText(driver, "Shown block"), "Block 1");
        driver.click("Go to worst");
        QCOMPARE(driver.badge(), "4-way");

        driver.click("Play");
        QCOMPARE(driver.window().stage().threadsView().highlight().waiting, firstLanes(32));
        QTRY_COMPARE(laneCount(driver.window().stage().threadsView().highlight().waiting), 24);
        driver.click("Play");
        QVERIFY(!driver.session().selection().served());
    }

    void keepsTheLastPictureWhileTheTextHasAnError()
    {
        WindowDriver driver(kTranspose);
        Editor& editor = driver.window().editor();
        driver.press("Ctrl+End");
        driver.type("tile[0][tx +];");
        QCOMPARE(driver.badge(), "stale");
        QVERIFY(driver.label("Verdict").startsWith("Line 9 has an error"));
        QCOMPARE(editor.extraSelections().back().cursor.selectedText(), "]");
        QCOMPARE(driver.cellTexts(driver.window().stage().requestView()).size(), 32);

        driver.press("Left");
        driver.press("Left");
        driver.type(" 0");
        QCOMPARE(driver.label("Verdict"), "Reading tile[0][tx + 0] takes 1 wavefront, with no conflict");
    }

    void theSelectionSurvivesEdits()
    {
        WindowDriver driver(kTranspose);
        driver.press("Alt+Up");
        driver.enter("Shown warp", "5");
        driver.window().editor().setFocus();
        driver.type("// one\n// two\n");
        QVERIFY(driver.label("Verdict").startsWith("Writing tile[ty][tx]"));
        QCOMPARE(boxText(driver, "Shown warp"), "Warp 5 of 8");
        QCOMPARE(driver.badgeOn(kLoadLine + 2), "8-way");
    }

    void sortsByCost()
    {
        WindowDriver driver(kTranspose);
        const auto& table = driver.find<QTableView>("Table of accesses");
        QCOMPARE(columnOf(table, 0), QStringList({"load in", "store tile", "load tile"}));
        driver.click("Sort by cost");
        QCOMPARE(columnOf(table, 2), QStringList({"8-way", "4 sectors", "clean"}));
    }

    void findsAGpuByProductAndOffersABlockThatFits()
    {
        WindowDriver driver("//@ block 32 32\n__shared__ float s[2048];\ns[2 * tid];");
        QMenu* menu = driver.find<GpuButton>("GPU").menu();
        menu->popup({});
        driver.enter("Find a GPU", "gtx 295");
        QVERIFY(driver.text().contains("//@ gpu sm_13"));
        QCOMPARE(driver.badge(), "stale");
        driver.click("Use a block of 32 × 16");
        QCOMPARE(driver.badge(), "2-way");
        QCOMPARE(driver.label("Basis"), "by a documented rule");
        QCOMPARE(driver.window().stage().requestView().picture()->frame().columns.count, 16);
    }

    void comparesGenerations()
    {
        WindowDriver driver("__shared__ char s[32];\ns[tx];");
        driver.click("Compare GPUs");
        auto& table = driver.find<QTableView>("Comparison");
        const QAbstractItemModelTester tester(table.model());
        QTRY_COMPARE(table.model()->rowCount(), 2);
        QCOMPARE(columnOf(table, 0), QStringList({"4-way", "none"}));
        QCOMPARE(columnOf(table, 3), QStringList({"clean", "none"}));
        driver.click(*table.viewport(), table.visualRect(table.model()->index(0, 0)).center());
        QCOMPARE(driver.badge(), "4-way");
    }

    void aClickShowsAFinding()
    {
        WindowDriver driver(
            "//@ block 64\n//@ grid 2\n__shared__ float s[100];\nif (tx % 2 == 0)\n  s[bx * 64 + tx] = 1;");
        QVERIFY(driver.remarks().contains("Line 4: tx % 2 == 0 splits a warp 4 of 4 times."));
        driver.enter("Shown block", "0");
        auto* finding = driver.find("Findings").findChild<Remark*>();
        driver.click(*finding, finding->rect().center());
        QCOMPARE(boxText(driver, "Shown block") + ", " + boxText(driver, "Shown warp"), "Block 1, Warp 1 of 2");
        const GridView& threads = driver.window().stage().threadsView();
        const Cell cell = threads.picture()->cellAt({4, 1}, threads.highlight());
        QVERIFY(cell.isMarked);
        QCOMPARE(cell.look, Cell::Look::Faulty);
    }

    void offersDataForAGather()
    {
        WindowDriver driver("//@ block 32\nconst int* where;\n__shared__ float s[1024];\ns[where[tx]];");
        QCOMPARE(driver.badge(), "unknown");
        driver.click("Random");
        QVERIFY2(driver.badge().endsWith("-way"), qPrintable(driver.text()));
        driver.click("Consecutive");
        QCOMPARE(driver.cellTexts(driver.window().stage().requestView()).size(), 32);
        QCOMPARE(driver.badge(), "clean");
        driver.click("All equal");
        QCOMPARE(driver.cellTexts(driver.window().stage().requestView()), QStringList{"0–31"});
    }

    void previewsAnotherText()
    {
        WindowDriver driver(kTranspose);
        driver.session().preview(QString(kTranspose).replace("PAD = 0", "PAD = 2").toStdString());
        driver.settle();
        QCOMPARE(driver.badge(), "clean");
        QCOMPARE(driver.badgeOn(kLoadLine), "8-way");
        driver.session().endPreview();
        QCOMPARE(driver.badge(), "8-way");
    }

    void staysAliveWhileLoadingHangs()
    {
        const auto gate = std::make_shared<QSemaphore>();
        WindowDriver driver(kTranspose, [gate](const Source& source) {
            if (source.text.starts_with(';'))
                gate->acquire();
            return loadKernel(source);
        });
        QTest::keyClick(&driver.window().editor(), ';');
        QTest::keyClick(&driver.window().editor(), Qt::Key_Backspace);
        driver.window().repaint();
        QVERIFY(!driver.session().isIdle());
        gate->release();
        driver.settle();
        QVERIFY(driver.session().isCurrent());
        QCOMPARE(driver.badge(), "8-way");
    }

    void marksAnEstimateAndCanStopAtIt()
    {
        WindowDriver driver;
        driver.session().document().replaceText(
            "//@ block 256\n//@ grid 2000000000\nfloat* g;\ng[(bx * 2654435761u + tx * 40503u) % 1000003];");
        QTRY_VERIFY(driver.label("Summary").startsWith("Estimated from"));
        QCOMPARE(driver.window().editor().badgeOn(4)->tone, Badge::Tone::Provisional);
        driver.click("Stop analysing");
        QVERIFY(driver.label("Summary").startsWith("Estimated from"));
        QVERIFY(!driver.shows("Stop analysing"));
    }

    void followsTheTheme()
    {
        WindowDriver driver(kTranspose);
        applyTheme(Theme::dark());
        const QImage picture = driver.window().stage().grab().toImage();
        QCOMPARE(picture.pixelColor(2, picture.height() - 1), Theme::dark().page);
        applyTheme(Theme::light());
    }
};

QTEST_MAIN(WindowTest)
#include "WindowTest.moc"
