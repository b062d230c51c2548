// How the window keeps up with edits of large texts, and what it shows meanwhile.

#include "app/window/editor/Editor.h"
#include "app/window/views/CellPainter.h"
#include "app/window/views/Stage.h"
#include "app/window/widgets/NumberBox.h"
#include "core/load/Load.h"
#include "core/source/Settings.h"
#include "tests/window/WindowDriver.h"

#include <QSlider>

#include <atomic>

using namespace warplens;
using namespace warplens::ui;
using test::WindowDriver;

namespace {

const QString kTile = "//@ block 32 32\n"
                      "//@ set PAD = 0 in 0..8\n"
                      "__shared__ float tile[32][32 + PAD];\n"
                      "tile[ty][tx] = 1;\n"
                      "__syncthreads();\n"
                      "tile[tx][ty];\n";

const QString kLongLoop = "//@ block 64\n"
                          "//@ set STRIDE = 2 in 0..8\n"
                          "__shared__ float s[1024];\n"
                          "for (int i = 0; i < 20000; ++i) s[tx * STRIDE + i % 2];\n"
                          "s[tx];\n";
constexpr int kLoopLine = 4;
constexpr int kLineAfterLoop = 5;

void setParameter(WindowDriver& driver, const char* name, int value)
{
    Document& document = driver.session().document();
    document.apply(editParameter(document.text(), name, std::to_string(value)));
}

/// Calls `look` once, when the panels have shown the next result.
void onNextResult(WindowDriver& driver, const std::function<void()>& look)
{
    QObject::connect(&driver.session(), &Session::resultChanged, &driver.window(), look, Qt::SingleShotConnection);
}

void waitForWorkers()
{
    while (Job::isAnyRunning())
        QTest::qSleep(1);
}

QString stepText(WindowDriver& driver)
{
    return driver.find<NumberBox>("Shown step").text();
}

} // namespace

class FollowingTest : public QObject {
    Q_OBJECT

private slots:
    void checksALargeBlockAfterDrawingIt()
    {
        WindowDriver driver("//@ block 32\n//@ set STRIDE = 1 in 0..8\n__shared__ float s[1024];\n"
                            "for (int i = 0; i < 300; ++i) s[tx * STRIDE] = tx;\n");
        QVERIFY(driver.remarks().contains("No races"));
        bool wasGlimpse = false;
        onNextResult(driver, [&] { wasGlimpse = driver.session().scene()->isGlimpse(); });
        setParameter(driver, "STRIDE", 0);
        driver.settle();
        QVERIFY(wasGlimpse);
        QVERIFY2(driver.remarks().startsWith("Line 4:"), qPrintable(driver.remarks()));
        QVERIFY(driver.label("Summary").startsWith("1 block analysed"));
    }

    void marksAGlimpseOfALongLoop()
    {
        WindowDriver driver(kLongLoop);
        QStringList seen;
        onNextResult(driver, [&] {
            seen = {driver.badge(), driver.badgeOn(kLineAfterLoop), stepText(driver).right(1),
                    driver.label("Summary").left(9)};
            QCOMPARE(driver.window().editor().badgeOn(kLoopLine)->tone, Badge::Tone::Provisional);
        });
        setParameter(driver, "STRIDE", 4);
        driver.settle();
        QCOMPARE(seen, QStringList({"4-way", "…", "+", "Estimated"}));
        QCOMPARE(driver.badgeOn(kLineAfterLoop), "clean");
        QCOMPARE(stepText(driver), "Step 1 of 20000");
    }

    void keepsARequestBeyondTheGlimpse()
    {
        WindowDriver driver(kLongLoop);
        driver.enter("Shown step", "19000");
        setParameter(driver, "STRIDE", 4);
        driver.settle();
        QCOMPARE(stepText(driver), "Step 19000 of 20000");

        driver.press("Alt+Down");
        QString first;
        onNextResult(driver, [&] { first = driver.label("Verdict"); });
        setParameter(driver, "STRIDE", 8);
        driver.settle();
        QVERIFY2(first.startsWith("Reading s[tx] takes 1 wavefront"), qPrintable(first));
    }

    void drawsTheSelectedOfManyAccessesFirst()
    {
        WindowDriver driver(kTile + QString("tile[ty][tx];\n").repeated(400));
        const auto badges = [&] {
            return QString("%1, lines %2 and %3").arg(driver.badge(), driver.badgeOn(6), driver.badgeOn(400));
        };
        QStringList seen;
        connect(
            &driver.session(), &Session::shownChanged, &driver.window(),
            [&] { seen = {badges(), driver.label("Verdict").left(7)}; }, Qt::SingleShotConnection);
        onNextResult(driver, [&] { seen.append(badges()); });
        setParameter(driver, "PAD", 2);
        driver.settle();
        QCOMPARE(seen, QStringList({"2-way, lines 32-way and clean", "Reading", "2-way, lines 2-way and …"}));
        QCOMPARE(badges(), "2-way, lines 2-way and clean");
    }

    void showsResultsDuringADragThatOutrunsThem()
    {
        WindowDriver driver(kTile);
        QStringList badges;
        connect(&driver.session(), &Session::resultChanged, this, [&] { badges.append(driver.badge()); });
        driver.session().document().beginGesture();
        // A look that has ended is delivered before the timer that gives up on it.
        for (const int pad : {2, 3, 4})
            setParameter(driver, "PAD", pad);
        waitForWorkers();
        driver.settle();
        QCOMPARE(badges, QStringList({"2-way", "4-way"}));
        QVERIFY(driver.session().isCurrent());
        driver.session().disconnect(this);
    }

    void loadsASlidersNearbyValuesAhead()
    {
        const auto isBroken = std::make_shared<std::atomic<bool>>();
        // A directive that reads the value leaves no way but the loader.
        WindowDriver driver(kTile + "#if PAD\n#endif\n", [isBroken](const Source& source) -> Expected<Kernel> {
            return *isBroken ? failure({}, "it was not loaded ahead") : loadKernel(source);
        });
        auto& slider = driver.find<QSlider>("PAD");
        const auto moveTo = [&](int value) {
            slider.setValue(value);
            driver.settle();
            waitForWorkers();
            QCoreApplication::processEvents();
        };
        QEvent enter(QEvent::Enter);
        QCoreApplication::sendEvent(&slider, &enter);
        moveTo(0);
        *isBroken = true;
        moveTo(2);
        QCOMPARE(driver.badge(), "2-way");
        *isBroken = false;
        moveTo(1);
        *isBroken = true;
        moveTo(8);
        QCOMPARE(driver.badge(), "8-way");
        moveTo(0);
        QCOMPARE(driver.badge(), "32-way");
        driver.type(" ");
        driver.settle();
        QVERIFY(driver.session().error());
    }

    void keepsTheFormulaOpenWhileItIsNoAccess()
    {
        WindowDriver driver(kTile);
        driver.press("F2");
        for (const QChar letter : QString("tx][0"))
            driver.type(letter);
        QVERIFY(driver.shows("Formula"));
        driver.press("Return");
        QCOMPARE(driver.text(), QString(kTile).replace("[tx][ty]", "[tx][0]"));
        QVERIFY(driver.label("Verdict").startsWith("Reading tile[tx][0]"));
    }

    void underlinesAfterWideCharacters()
    {
        WindowDriver driver("// größe 𝄞\n__shared__ float s[8];\n/* é𝄞 */ s[tx] = 1;\n");
        QCOMPARE(driver.window().editor().extraSelections().value(0).cursor.selectedText(), "s[tx]");
    }

    void keepsItsTextInStepWithAnyEdit()
    {
        Document document;
        document.reset("a é\nb 𝄞\n", "Test");
        for (const TextEdit& edit :
             {TextEdit{0, 1, "x\r\ny\rz"}, TextEdit{0, 2, ""}, TextEdit{0, 0, "𝄞\u2029\u00a0"}}) {
            document.apply(edit);
            QCOMPARE(QString::fromStdString(document.text()), document.plainText());
        }
    }

    void drawsTogetherOnlyCellsThatAreAlike()
    {
        WindowDriver driver("//@ block 64\n__shared__ half s[20][100 + 3];\ns[tx / 2 - 3][tx % 5 * 7];\n");
        const Picture& array = *driver.window().stage().arrayView().picture();
        const int buffer = array.scene().access().buffer;
        int longest = 0;
        for (const Mark& mark : {Mark(), Mark{.bank = 3}, Mark{.bytes = Mark::Bytes{buffer, 500, 532}}}) {
            Highlight highlight;
            highlight.mark = mark;
            const auto lookAt = [&](QPoint at) {
                const Cell cell = array.cellAt(at, highlight);
                return std::tuple(cell.look, cell.fill, cell.isMarked);
            };
            const int columns = array.frame().columns.count;
            for (int index = 0; index < columns * array.frame().rows.count; ++index) {
                const QPoint at(index % columns, index / columns);
                const int run = array.runAt(at, highlight);
                QVERIFY(run >= 1 && at.x() + run <= columns);
                QVERIFY(lookAt(at) == lookAt(at + QPoint(run - 1, 0)));
                longest = std::max(longest, run);
            }
        }
        QVERIFY(longest > 32);
    }

    void keepsTheNumbersInASmallWindow()
    {
        WindowDriver driver(kTile, {}, {1280, 720});
        Stage& stage = driver.window().stage();
        for (const GridView* view : {&stage.requestView(), &stage.threadsView(), &stage.arrayView()}) {
            QVERIFY(hasRoomForText(view->cellRect({0, 0}).size()));
            QVERIFY(view->rect().contains(view->cellRect({31, 2})));
        }
    }
};

QTEST_MAIN(FollowingTest)
#include "FollowingTest.moc"
