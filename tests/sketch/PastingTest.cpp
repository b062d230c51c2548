#include "core/sketch/Pasting.h"
#include "core/base/Wording.h"
#include "core/load/Load.h"
#include "core/sketch/Declaring.h"
#include "core/sketch/StatedLaunch.h"
#include "tests/sketch/Cases.h"
#include "tests/support/Sketches.h"

#include <QTemporaryDir>
#include <QTest>

#include <fstream>

using namespace warplens;
using namespace warplens::test;

class PastingTest : public QObject {
    Q_OBJECT

private slots:
    void readsPosts_data()
    {
        QTest::addColumn<QString>("post");
        for (const auto& [name, text] : sketchCases("posts.txt"))
            QTest::newRow(name.c_str()) << QString::fromStdString(text);
    }

    /// The expectations hold once the block that the post states is taken.
    void readsPosts()
    {
        QFETCH(QString, post);
        std::string text = postAsSketch(post.toStdString());
        QCOMPARE(postAsSketch(text), text);
        if (const std::optional<Dim3> block = launchStatedIn(text).block)
            text = applyEdits(text, {editSetting(text, "block", shapeSetting(*block))});
        const std::string faults = faultsOf(text);
        QVERIFY2(faults.empty(), (faults + "\n" + text).c_str());
    }

    void leavesCodeUnchanged()
    {
        for (const char* file :
             {"builtins.txt", "control.txt", "functions.txt", "kernels.txt", "memory.txt", "types.txt"}) {
            for (const auto& [name, text] : sketchCases(file))
                QCOMPARE(QString::fromStdString(postAsSketch(text)), QString::fromStdString(text));
        }
    }

    void findsTheLaunch_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("launch");
        const auto row = [](const char* text, const char* launch) { QTest::newRow(text) << text << launch; };
        row("k<<<4, 256>>>(a);", "256/4");
        row("#define T 16\nconst int n = 100;\ndim3 threads(T, T / 2), grid((n + T - 1) / T, 2);\nk<8><<<grid, "
            "threads, 0>>>();",
            "16 8/7 2");
        row("dim3 b = dim3(8, 8, 8); k<<<blocks, b>>>();", "8 8 8/");
        row("k<<<dim3(2, 2), dim3{32, 4}>>>();", "32 4/2 2");
        row("dim3 dimBlock(32, 8); dim3 numBlocks(3);", "32 8/3");
        row("int a = b, b = a; k<<<a, b>>>();", "/");
        row("// I launch 40 blocks with 128 threads per block.", "128/");
        row("// The block size is 16x16.", "16 16/");
        row("// A warp has 32 threads, and I use blocks of 32 x 8 threads", "32 8/");
        row("// blockDim = (8, 64)", "8 64/");
        row("// In block 3, 16 threads read 64 bytes", "/");
    }

    void findsTheLaunch()
    {
        QFETCH(QString, text);
        const StatedLaunch stated = launchStatedIn(text.toStdString());
        const auto shown = [](std::optional<Dim3> shape) { return shape ? shapeSetting(*shape) : ""; };
        QTEST(QString::fromStdString(shown(stated.block) + "/" + shown(stated.grid)), "launch");
    }

    void declarationsSettleAssumptions()
    {
        std::string text = "//@ block 32 2\r\n// A note\r\n  tile[tx][ty] = ((word*)in)[tid];\r\n";
        const auto declare = [&](std::string_view name, Space space, std::string_view type) {
            const Analysed result = analysed(text);
            const std::vector<Buffer>& buffers = result.kernel.program.buffers;
            const auto buffer = std::ranges::find(buffers, name, &Buffer::name);
            text = applyEdits(
                text, {declareArray(text, *buffer, space, type, result.analysis.extents[buffer - buffers.begin()].end)
                           .value()});
        };
        declare("tile", Space::Shared, "double");
        declare("in", Space::Global, "char");
        text = applyEdits(text, {declareType(text, "word", "short")});
        QCOMPARE(text, "//@ block 32 2\r\n// A note\r\ntypedef short word;\r\nchar* in;\r\n"
                       "__shared__ double tile[32][tile_pitch];\r\n  tile[tx][ty] = ((word*)in)[tid];\r\n");
        QCOMPARE(analysed(text).kernel.program.assumptions.size(), 1U);
        text = applyEdits(text, {editParameter(text, "tile_pitch", "33")});
        QVERIFY(analysed(text).kernel.program.assumptions.empty());
    }

    void readsDataFiles_data()
    {
        QTest::addColumn<QByteArray>("contents");
        QTest::addColumn<QString>("refusal");
        const auto row = [](const char* name, const char* contents, const char* refusal = "") {
            QTest::newRow(name) << QByteArray(contents) << refusal;
        };
        row("a column", "1\n2\n3\n4");
        row("a spreadsheet", "\uFEFF\"first\";\"second\"\r\n\"1\";\"2\"\r\n;\r\n3; 4;\r\n");
        row("spaces and a title", "Indices of run 7\n\n  1   2\n# more\n+3 4.0\n");
        row("tabs", "1\t2\t3\t0x4\n");
        row("a word", "1\n2\nthree\n4", "line 3: 'three' is not a number");
        row("a gap", "1,2\n3,,4", "line 2: a value is missing");
        row("a decimal comma", "1;2\n3;4,0", "line 2: '4,0' is not a number");
        row("a fraction", "1,2,3,4.5", "'4.5' does not fit");
        row("too large", "1,2,3,256", "'256' does not fit");
    }

    void readsDataFiles()
    {
        QFETCH(QByteArray, contents);
        QFETCH(QString, refusal);
        const QTemporaryDir folder;
        std::ofstream(folder.filePath("données.csv").toStdString(), std::ios::binary) << contents.toStdString();
        const auto kernel = loadKernel({.text = "//@ data a[4] = file(\"données.csv\")\nunsigned char* a;",
                                        .path = folder.filePath("x.warp").toStdString()});
        QCOMPARE(kernel.has_value(), refusal.isEmpty());
        if (kernel)
            QCOMPARE(*std::get<StoredData>(kernel->program.buffers[0].contents->source),
                     (std::vector<std::uint8_t>{1, 2, 3, 4}));
        else
            QVERIFY2(QString::fromStdString(kernel.error().message).contains(refusal), kernel.error().message.c_str());
    }

    void doubtsCommasUnlessTheLengthSettlesThem()
    {
        const QTemporaryDir folder;
        const auto loads = [&](const char* contents, const std::string& type, const std::string& length = "") {
            std::ofstream(folder.filePath("a.csv").toStdString()) << contents;
            return loadKernel({.text = "//@ data a" + length + " = file(\"a.csv\")\n" + type + "* a;",
                               .path = folder.filePath("x.warp").toStdString()})
                .has_value();
        };
        QVERIFY(!loads("1,5\n0,25\n", "float"));
        QVERIFY(!loads("998\n1,024\n", "int"));
        QVERIFY(loads("1,5\n0,25\n", "float", "[4]"));
        QVERIFY(loads("1,5\n0,25\n7\n", "int"));
        QVERIFY(loads("1,5\n0.5,25\n", "float"));
    }
};

QTEST_GUILESS_MAIN(PastingTest)
#include "PastingTest.moc"
