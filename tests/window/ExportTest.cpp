#include "app/window/export/Exports.h"
#include "app/window/theme/Theme.h"
#include "app/window/views/Stage.h"
#include "tests/support/Files.h"
#include "tests/window/WindowDriver.h"

#include <QClipboard>
#include <QMenu>
#include <QProcess>
#include <QSvgRenderer>
#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace warplens;
using test::contentsOf;
using test::WindowDriver;

namespace {

const QByteArray kTile = "//@ block 16 16\n"
                         "//@ set PAD = 0 in 0..4\n"
                         "float *in, *out; __shared__ float tile[16][16 + PAD];\n"
                         "tile[ty][tx] = in[tid];\n"
                         "__syncthreads();\n"
                         "out[tid] = tile[tx][ty];\n";

/// Its words; null if it is not well-formed.
QString wordsOf(const QByteArray& svg)
{
    QStringList words;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::Characters)
            words << reader.text().toString();
    }
    return reader.hasError() ? QString() : words.join(' ').simplified();
}

int pixelsOf(const QImage& image, const QColor& colour)
{
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
    return count;
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

    /// Runs a program in the folder, with no display and a home of its own, and returns its exit status.
    int run(const QString& arguments, const QString& program = WARPLENS_WINDOW)
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        environment.insert("XDG_CONFIG_HOME", path("home"));
        environment.insert("XDG_DATA_HOME", path("home"));
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder.path());
        process.start(program, QProcess::splitCommand(arguments));
        process.waitForFinished(120000);
        m_errors = QString::fromUtf8(process.readAllStandardError());
        return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }

    QString path(const QString& name) const { return m_folder.filePath(name); }

    QTemporaryDir m_folder;
    QString m_errors;

private slots:
    void initTestCase()
    {
        test::writeTo(path("tile.warp"), kTile);
        test::writeTo(path("notes.md"), kTile);
        test::writeTo(path("broken.warp"), "float* g;\ng[tx +];");
        test::writeTo(path("global.warp"), "float* g;\ng[tx];");
    }

    void drawsEveryView()
    {
        WindowDriver driver;
        QVERIFY(QFile::copy(WARPLENS_SOURCE_DIR "/resources/examples/01-transpose.warp", path("timed.warp")));
        QVERIFY(QFile::copy(WARPLENS_SOURCE_DIR "/tests/gpu/transpose.warptimes", path("timed.warptimes")));
        QVERIFY(driver.session().document().open(path("timed.warp")));
        driver.choose("Compare GPUs");
        for (const ui::Export& view : ui::allExports()) {
            QTRY_VERIFY2_WITH_TIMEOUT(isAvailable(view, driver.window()), qPrintable(view.name), 60000);
            const ui::Figure figure = view.picture(driver.window(), {});
            const QImage image = imageOf(figure, 1);
            QVERIFY2(pixelsOf(image, ui::theme().page) < image.width() * image.height() * 0.99, qPrintable(view.name));
            QCOMPARE(QSvgRenderer(svgOf(figure, 1)).defaultSize().isEmpty(), false);
            QVERIFY2(!view.table || view.table(driver.window()).ends_with("\r\n"), qPrintable(view.name));
        }
    }

    void svgAndPngShowTheSameCells()
    {
        WindowDriver driver(kTile);
        const ui::Figure figure = ui::findExport("banks")->picture(driver.window(), {});
        QSvgRenderer svg(svgOf(figure));
        const QImage fromSvg =
            ui::imageOf({{}, figure.size, [&](QPainter& painter) { svg.render(&painter, QRect({}, figure.size)); }}, 1);
        const int cells = pixelsOf(imageOf(figure, 1), ui::costColour(8));
        QVERIFY(cells > 32 * 200);
        QVERIFY(std::abs(pixelsOf(fromSvg, ui::costColour(8)) - cells) < cells / 20);
    }

    void aPictureStatesWhatItRestsOn()
    {
        WindowDriver driver("__shared__ float s[4096];\ns[n * tx /* </text><b>&\x01 */ + (tx < 3)];");
        const QString words = wordsOf(svgOf(ui::findExport("banks")->picture(driver.window(), {})));
        QVERIFY(words.contains("(tx < 3)"));
        QVERIFY(words.contains("sm_90") && words.contains("Assumption:"));
    }

    void aPictureSaysWhenItIsCut()
    {
        WindowDriver driver("__shared__ float s[32][32];\ns[tx][0];");
        const ui::Export& banks = *ui::findExport("banks");
        QVERIFY(!wordsOf(svgOf(banks.picture(driver.window(), {}))).contains("Only"));
        QVERIFY(wordsOf(svgOf(banks.picture(driver.window(), {900, 300}))).contains("of 32 rows fit"));
    }

    void aTableSaysWhenItIsCut()
    {
        const auto warningPixels = [](int accesses) {
            WindowDriver driver("float* g;\n" + QString("g[tx];\n").repeated(accesses));
            return pixelsOf(imageOf(ui::findExport("accesses")->picture(driver.window(), {})), ui::theme().warning);
        };
        QCOMPARE(warningPixels(20), 0);
        QVERIFY(warningPixels(160) > 0);
    }

    void onlyAPictureOfCostsHasTheirLegend()
    {
        WindowDriver driver(kTile);
        QVERIFY(wordsOf(svgOf(ui::findExport("threads")->picture(driver.window(), {}))).contains("32×"));
        QVERIFY(!wordsOf(svgOf(ui::findExport("writers")->picture(driver.window(), {}))).contains("32×"));
    }

    void theFixesAreCurrentAndHaveNoButtons()
    {
        WindowDriver driver(kTile);
        const ui::Export& fixes = *ui::findExport("fixes");
        QTRY_VERIFY_WITH_TIMEOUT(isAvailable(fixes, driver.window()), 60000);
        driver.settle();
        QVERIFY(pixelsOf(imageOf(ui::figureOf(driver.find("Fixes"), {})), ui::theme().accent) > 0);
        QCOMPARE(pixelsOf(imageOf(fixes.picture(driver.window(), {})), ui::theme().accent), 0);

        bool wasOfferedStale = false;
        connect(
            &driver.session(), &ui::Session::resultChanged, this,
            [&] { wasOfferedStale = isAvailable(fixes, driver.window()); }, Qt::SingleShotConnection);
        driver.drag("PAD", 1);
        QVERIFY(!wasOfferedStale);
    }

    void copiesAndSavesFromTheMenus()
    {
        WindowDriver driver(kTile);
        driver.press("Ctrl+Shift+C");
        QVERIFY(pixelsOf(QApplication::clipboard()->image(), ui::costColour(8)) > 0);
        driver.press("Ctrl+Shift+D");
        QVERIFY(QApplication::clipboard()->text().contains("**8-way**"));
        driver.nameNextFile(path("menu.svg"));
        driver.press("Ctrl+E");
        QTRY_VERIFY(wordsOf(contentsOf(path("menu.svg"))).contains(driver.label("Verdict")));
        driver.nameNextFile(path("menu.png"));
        driver.press("Ctrl+E");
        QTRY_VERIFY(pixelsOf(QImage(path("menu.png")), ui::costColour(8)) > 0);

        QWidget& threads = driver.window().stage().threadsView();
        QContextMenuEvent click(QContextMenuEvent::Mouse, {50, 50}, threads.mapToGlobal(QPoint(50, 50)));
        QApplication::sendEvent(&threads, &click);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu != nullptr);
        menu->actions()[2]->trigger();
        menu->close();
        QVERIFY(QApplication::clipboard()->text().contains("\r\n0,4,4,0,0,tile[4][0],256,0,3\r\n"));
    }

    void neverExportsAStaleResult()
    {
        WindowDriver driver(kTile);
        driver.type("s[;");
        QApplication::clipboard()->setText("before");
        driver.press("Ctrl+Shift+D");
        QCOMPARE(QApplication::clipboard()->text(), "before");
    }

    void choosesFromTheCommandLine_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("words");
        QTest::newRow("the worst") << "tile.warp --export out.svg" << "8-way";
        QTest::newRow("an example") << "--example transpose --export out.svg" << "Banks";
        QTest::newRow("a line") << "tile.warp --export out.svg --line 4 --view Segments --warp 3" << "Line 4 · warp 3";
        QTest::newRow("a value") << "tile.warp --export out.svg --set PAD=1 --line 6:12 --gpu A100" << "PAD = 1";
        QTest::newRow("a table") << "tile.warp --export out.csv --set PAD=2" << "shared,load,4,exact,measured,8,8,";
        QTest::newRow("the summary") << "tile.warp --export out.md" << "**8-way**";
    }

    void choosesFromTheCommandLine()
    {
        QFETCH(QString, arguments);
        QFETCH(QString, words);
        QVERIFY2(run(arguments) == 0, qPrintable(m_errors));
        const QString name = arguments.split(' ').filter("out.").front();
        const QByteArray contents = contentsOf(path(name));
        QVERIFY((name.endsWith("svg") ? wordsOf(contents) : QString::fromUtf8(contents)).contains(words));
    }

    void exportsTheWindowAndLeavesNoTrace()
    {
        QCOMPARE(run("tile.warp --export window.PNG --view window --size 1280x720 --scale 1.5 --theme dark"), 0);
        const QImage image(path("window.PNG"));
        QCOMPARE(image.size(), QSize(1920, 1080));
        QVERIFY(pixelsOf(image, ui::Theme::dark().page) > 1920 * 1080 / 3);
        QVERIFY(pixelsOf(image, ui::costColour(8)) > 10000);
        QVERIFY(!QFile::exists(path("home")));
    }

    void refuses_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* arguments, const char* message) {
            QTest::newRow(arguments) << arguments << message;
        };
        add("broken.warp --export no.png", "broken.warp:2:7: ");
        add("missing.warp --export no.png", "Cannot open missing.warp");
        add("global.warp --export no.png --view banks", "there is no access to shared");
        add("tile.warp --export no.png --line 5", "try 4:");
        add("tile.warp --export no.png --warp 8", "8 warps");
        add("tile.warp --export no.png --set PADS=1", "PAD");
        add("tile.warp --export no.png --view bank", "choose request, banks");
        add("tile.warp --export no.csv --view banks", "for a table");
        add("tile.warp --export no.png --size 99999x1", "8192");
        add("tile.warp --export no.gif", "must end in");
        add("tile.warp --export folder/no.png", "cannot write");
        add("notes.md --export notes.md", "would replace");
        add("--export no.png", "needs a file");
        add("tile.warp --export no.png --colour", "Unknown option");
    }

    void refuses()
    {
        QFETCH(QString, arguments);
        QFETCH(QString, message);
        QCOMPARE(run(arguments), 2);
        QVERIFY2(m_errors.contains(message), qPrintable(m_errors));
        QVERIFY(QDir(m_folder.path()).entryList({"no.*"}).isEmpty());
    }

    void runsWhereItIsInstalled()
    {
        QCOMPARE(run("--install \"" WARPLENS_BINARY_DIR "\" --prefix prefix", WARPLENS_CMAKE), 0);
        QCOMPARE(
            run("prefix/share/warplens/examples/01-transpose.warp --export installed.png", path("prefix/bin/warplens")),
            0);
        QVERIFY(!QImage(path("installed.png")).isNull());
    }
};

QTEST_MAIN(ExportTest)
#include "ExportTest.moc"
