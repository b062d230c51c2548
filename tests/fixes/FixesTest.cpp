#include "tests/fixes/Reviewed.h"
#include "tests/support/Files.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

using namespace warplens;
using namespace warplens::fixes;
using namespace warplens::test;

namespace {

const std::string kTranspose = "//@ block 32 32\n"
                               "__shared__ float tile[32][32]; // the tile\n"
                               "tile[ty][tx] = 1;\n"
                               "__syncthreads();\n"
                               "float v = tile[ tx ][ /* row */ ty ];\n";

const std::string kHalfTile = "//@ block 128\n"
                              "__shared__ __align__(128) half a[64][64];\n"
                              "ldmatrix_x4(&a[warp * 16 + lane % 16][lane / 16 * 8]);\n";

QString sourceOf(const Revision& revision)
{
    return QString::fromStdString(revision.kernel->source.text);
}

const Fix& fixOfKind(const Review& review, std::string_view kind)
{
    return review.shared.fixes.at(
        std::ranges::find(review.shared.fixes, kind, [](const Fix& fix) { return fix.text.kind; }) -
        review.shared.fixes.begin());
}

} // namespace

class FixesTest : public QObject {
    Q_OBJECT

private slots:
    /// In a case, `//? fix` gives what one fix must reach, and each `//>` what some fix must write.
    void removesConflicts_data()
    {
        QTest::addColumn<QString>("text");
        for (const QFileInfo& info : QDir(WARPLENS_SOURCE_DIR "/tests/fixes/cases").entryInfoList({"*.warp"}))
            QTest::newRow(qPrintable(info.baseName())) << QString::fromUtf8(contentsOf(info.filePath()));
    }

    void removesConflicts()
    {
        QFETCH(QString, text);
        static const QRegularExpression kWritten("^//> (.*)\n", QRegularExpression::MultilineOption);
        const int extraBytes = QRegularExpression("extra_bytes=(-?\\d+)").match(text).captured(1).toInt();
        const Reviewed before(QString(text).remove(kWritten).toStdString());
        const std::vector<Fix> fixes = before.review().shared.fixes;
        QVERIFY(!fixes.empty());
        QString sources;
        for (const Fix& fix : fixes) {
            QVERIFY2(faultOf(before, fix).empty(),
                     (faultOf(before, fix) + "\n" + fix.revision.kernel->source.text).c_str());
            sources += sourceOf(fix.revision);
        }
        QCOMPARE(fixes.front().after.conflicts, 0);
        QVERIFY2(fixes.front().extraBytes <= extraBytes, qPrintable(sources));
        for (const QRegularExpressionMatch& written : kWritten.globalMatch(text))
            QVERIFY2(sources.contains(written.captured(1)), qPrintable(written.captured(1) + "\n" + sources));
    }

    void ranksByConflictsAndThenMemory()
    {
        const Review review =
            Reviewed(
                "//@ block 16 16\n__shared__ float tile[16][16];\ntile[ty][tx] = 1;\n__syncthreads();\ntile[tx][ty];")
                .review();
        QStringList codes;
        for (const Fix& fix : review.shared.fixes)
            codes << QString("%1 %2").arg(fix.text.code.c_str()).arg(fix.after.transactions / 8);
        QCOMPARE(codes, QStringList(
                            {"tile[r][c ^ (r & 14)] 2", "tile[i + i / 32 * 2] 2", "tile[16][18] 3", "tile[16][17] 4"}));
    }

    void keepsCommentsAndLineEndings()
    {
        const Review review =
            Reviewed("\xEF\xBB\xBF// Größe\r\n\t__shared__ float s[1024];\r\n\ts[ tx * 32 /* column */ ] = 0;\r\n")
                .review();
        QCOMPARE(fixOfKind(review, "swizzle").revision.kernel->source.text,
                 "\xEF\xBB\xBF\t__device__ inline int s_at(int i) { return i ^ ((i >> 5) & 31); }\r\n"
                 "// Größe\r\n\t__shared__ float s[1024];\r\n\ts[ s_at(tx * 32) /* column */ ] = 0;\r\n");
        QVERIFY(sourceOf(fixOfKind(Reviewed(kTranspose).review(), "swizzle").revision)
                    .endsWith("tile[ tx ][ /* row */ ty ^ (tx & 31) ];\n"));
    }

    void namesTheCuteSwizzleAndTheTmaMode()
    {
        const LayoutText text = fixOfKind(Reviewed(kHalfTile).review(), "swizzle").text;
        QCOMPARE(text.cute, "cute::Swizzle<3, 3, 3> // in half elements of 2 bytes; in bytes it is Swizzle<3, 4, 3>");
        QVERIFY(text.tma.starts_with("CU_TENSOR_MAP_SWIZZLE_128B"));
        QVERIFY(fixOfKind(Reviewed(kTranspose).review(), "swizzle").text.tma.empty());
    }

    void copiedCodeGivesTheSameLayout()
    {
        const Reviewed pasted("//@ block 32 32\n" + fixOfKind(Reviewed(kTranspose).review(), "swizzle").text.cpp +
                              "\ntile[tile_at(ty, tx)] = 1;\n__syncthreads();\ntile[tile_at(tx, ty)];");
        QCOMPARE(pasted.analysis.total(Space::Shared).transactions, 64);
        QVERIFY(pasted.analysis.findings.empty());
    }

    void showsTheEffectOnOccupancy()
    {
        const Reviewed before("//@ gpu sm_75\n//@ block 128\n__shared__ float tile[128][32];\ntile[tx][0] = 0;");
        QCOMPARE(priceText(before.analysis, *fixOfKind(before.review(), "padding").revision.analysis),
                 "+512 B, occupancy 50% → 38%");
    }

    void saysWhyNothingHelps_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("reason");
        QTest::newRow("atomics") << "__shared__ int n[8];\natomicAdd(&n[tx % 8], tx);" << "the same word";
        QTest::newRow("overrun") << "__shared__ int s[64];\ns[32 * tx] = 0;" << "line 2 is out of bounds";
        QTest::newRow("widths") << "__shared__ float4 s[32];\nfloat4 v = s[tx];\ns[tx].x;" << "must stay whole";
        QTest::newRow("old doubles") << "//@ gpu sm_13\n__shared__ double d[32];\nd[tx] = 0;" << "one word at a time";
    }

    void saysWhyNothingHelps()
    {
        QFETCH(QString, text);
        QFETCH(QString, reason);
        const FixReport report = Reviewed(text.toStdString()).review().shared;
        QVERIFY(report.fixes.empty());
        QCOMPARE(report.obstacles.size(), 1);
        QVERIFY2(report.obstacles[0].reason.contains(reason.toStdString()), report.obstacles[0].reason.c_str());
    }

    void leavesAloneWhatIsNotModelled()
    {
        Reviewed tile(kTranspose);
        tile.analysis.accesses.front().status = Status::NotModelled;
        const FixReport report = tile.review().shared;
        QVERIFY(report.fixes.empty() && report.suggestions.empty());
        QVERIFY(report.obstacles.at(0).reason.contains("not modelled"));
    }

    void onlySuggestsWhatItCannotProve()
    {
        // The helper also serves global memory, whose elements must stay where they are.
        const FixReport report =
            Reviewed("__device__ float at(const float* p, int i) { return p[i * 32]; }\n"
                     "__global__ void k(float* g) { __shared__ float s[1024]; at(s, tx) + at(g, tx); }")
                .review()
                .shared;
        QVERIFY(report.fixes.empty());
        QVERIFY(report.suggestions.at(0).expectsNoConflicts);
    }

    void holdsInBlocksThatItDoesNotRun_data()
    {
        QTest::addColumn<int>("blocks");
        QTest::newRow("all can be run") << 200;
        QTest::newRow("too many to run") << 100'000;
    }

    /// In one block a column passes the end of its row, so a new pitch in the formulas would read other elements.
    void holdsInBlocksThatItDoesNotRun()
    {
        QFETCH(int, blocks);
        const auto sketch = [&](const char* column) {
            return QString("//@ block 32 8\n//@ grid %1\n__shared__ float s[1088];\n"
                           "for (int j = 0; j < 32; j += 8) s[(ty + j) * 32 + tx] = tx;\n__syncthreads();\n"
                           "s[tx * 32 + %2];")
                .arg(blocks)
                .arg(column)
                .toStdString();
        };
        const auto padded = [&](const char* column) {
            return sourceOf(fixOfKind(Reviewed(sketch(column)).review(), "periodic-padding").revision);
        };
        QVERIFY(padded("ty").contains("s[tx * 33 + ty]"));
        QVERIFY(padded("ty + (bx == 77 ? 30 : 0)").contains("s[s_at(tx * 32 + ty + (bx == 77 ? 30 : 0))]"));
    }

    void followsAnArrayThroughNestedMacros()
    {
        const Reviewed before("#define AT(r, c) t[r][c]\n#define COLUMN AT(tx, 0)\n#define UNUSED t[0][tx]\n"
                              "__shared__ float t[32][32];\nCOLUMN = 1;");
        const QString source = sourceOf(fixOfKind(before.review(), "swizzle").revision);
        QVERIFY2(source.startsWith("#define AT(r, c) t[t_at(r, c)]") && source.contains("UNUSED t[0][tx]"),
                 qPrintable(source));
    }

    void writesALayoutOfTheUsersChoice()
    {
        const Reviewed tile(kTranspose);
        const Fix fix = orRefuse(fixWithLayout(tile.original(), 0, {XorMap{{Swizzle{3, 0, 5}.term()}}, 4}));
        QCOMPARE(fix.after.worst, 4);
        QCOMPARE(faultOf(tile, fix), "");
        QCOMPARE(fixWithLayout(tile.original(), 0, {XorMap{{Swizzle{2, 0, 0}.term()}}, 4}).error().message,
                 "This is not one-to-one: tile[0][0] and tile[0][1] would lie in the same place.");
        QCOMPARE(fixWithLayout(Reviewed(kHalfTile).original(), 0, {RowPadding{{64, 64}, {0, 1}}, 2}).error().message,
                 "This would split or misalign the 16-byte accesses.");
    }

    void reportsASwizzleThatIsNotOneToOne()
    {
        const auto lostWith = [](const std::string& key) {
            return Reviewed("__shared__ int t[32][32];\nfor (int c = 0; c < 32; ++c) t[tx][c ^ " + key + "] = c;")
                .review()
                .lostWrites;
        };
        QVERIFY(lostWith("tx").empty());
        QCOMPARE(lostWith("(c & 1)").at(0).message,
                 "t[tx][c ^ (c & 1)] is not one-to-one: thread 0 writes t[0][0] twice before anything reads it.");
    }

    void advisesOnGlobalMemory_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<int>("after");
        QTest::addColumn<QString>("written");
        const QString plane = "float* g;\nint x = bx * blockDim.x + tx, y = by * blockDim.y + ty;\n";
        const QString body = "struct Body { float x, y, z, mass; };\nconst Body* all;\n";
        QTest::newRow("swap") << "//@ block 16 16\n//@ grid 4 4\n" + plane + "g[x * 64 + y] = 0;" << "swap-xy" << 512
                              << "x = by * blockDim.y + ty";
        QTest::newRow("shape") << "//@ block 2 128\n//@ grid 64 1\n" + plane + "g[y * 128 + x] = 0;" << "block-shape"
                               << 2048 << "//@ block 32 8\n//@ grid 4 16";
        QTest::newRow("pitch") << "//@ block 32 8\n//@ set n = 250\nfloat* g;\ng[ty * n + tx] = 0;" << "padded-pitch"
                               << 32 << "";
        QTest::newRow("aligned") << body + "Body b = all[tx];" << "aligned-struct" << 16 << "struct __align__(16) Body";
        QTest::newRow("split") << body + "all[tx].mass;" << "struct-of-arrays" << 4 << "";
        QTest::newRow("wider") << "float* g;\nfor (int i = 0; i < 4; ++i) g[4 * tx + i] = 0;" << "wider-accesses" << 16
                               << "";
        QTest::newRow("staged") << "//@ block 32 32\nfloat *in, *out;\nout[tx * 32 + ty] = in[ty * 32 + tx];"
                                << "stage-through-shared" << 256 << "";
    }

    void advisesOnGlobalMemory()
    {
        QFETCH(QString, text);
        QFETCH(QString, kind);
        QFETCH(int, after);
        QFETCH(QString, written);
        const std::vector<Advice> all = Reviewed(text.toStdString()).review().advice;
        const auto advice = std::ranges::find(all, kind.toStdString(), &Advice::kind);
        QVERIFY(advice != all.end());
        QCOMPARE(advice->after, after);
        QCOMPARE(advice->revision.has_value(), !written.isEmpty());
        if (advice->revision) {
            QVERIFY2(sourceOf(*advice->revision).contains(written), qPrintable(sourceOf(*advice->revision)));
            QCOMPARE(Reviewed(advice->revision->kernel->source.text).analysis.total(Space::Global).transactions, after);
        }
    }

    void keepsTheBlockShapeThatTheTextReliesOn()
    {
        const Review review =
            Reviewed("//@ block 2 128\n//@ grid 64 1\nfloat* g;\ng[ty * 128 + bx * 2 + tx] = 0;").review();
        QCOMPARE(std::ranges::count(review.advice, "block-shape", &Advice::kind), 0);
        QVERIFY(Reviewed("float* g;\ng[tx] = 0;").review().advice.empty());
    }

    void advisesOnEachOfManyBuffers()
    {
        QString text = "//@ grid 100\n";
        for (int buffer = 0; buffer < 20; ++buffer)
            text += QString("float4* g%1; g%1[bx * 32 + tx].x;\n").arg(buffer);
        const std::vector<Advice> advice = Reviewed(text.toStdString()).review().advice;
        QCOMPARE(std::ranges::count(advice, "struct-of-arrays", &Advice::kind), 20);
        QCOMPARE(advice.at(0).before - advice.at(0).after, 100 * (16 - 4));
    }

    void saysWhereTheWorkWasComparedOnlyInPart()
    {
        const auto swapFor = [](const std::string& grid) {
            const Review review = Reviewed("//@ block 16 16\n//@ grid " + grid +
                                           "\nfloat* g;\ng[(bx * 16 + tx) * 512 + by * 16 + ty] = 0;")
                                      .review();
            return QString::fromStdString(std::ranges::find(review.advice, "swap-xy", &Advice::kind)->description);
        };
        QVERIFY(!swapFor("2 2").contains("corner"));
        QVERIFY(swapFor("32 32").contains("a corner of the grid only"));
    }

    void stopsWhenAsked()
    {
        const Reviewed tile(kTranspose);
        std::stop_source stop;
        stop.request_stop();
        const Original original{tile.kernel, tile.analysis, kSketchLoader, {.stop = stop.get_token()}};
        QCOMPARE(review(original).error().kind, Diagnostic::Kind::Cancelled);
    }
};

QTEST_APPLESS_MAIN(FixesTest)
#include "FixesTest.moc"
