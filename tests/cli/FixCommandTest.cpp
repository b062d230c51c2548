#include "tests/cli/Cli.h"

#include <QTest>

using namespace warplens::test;

namespace {

const QByteArray kTile = "//@ block 32 32\n"
                         "//@ set PAD = 0 in 0..16\n"
                         "__shared__ float tile[32][32 + PAD];\n"
                         "tile[tx][ty] = 0;\n"
                         "__syncthreads();\n"
                         "tile[ty][tx];\n";

} // namespace

class FixCommandTest : public QObject {
    Q_OBJECT

private slots:
    void applyPrintsTheSourceThatTheJsonPromises()
    {
        const QJsonArray fixes = runCli({"fix", "-", "--json"}, kTile).json()["fixes"].toArray();
        QCOMPARE(fixes.size(), 2);
        for (const auto& entry : fixes) {
            const QJsonObject fix = entry.toObject();
            const CliRun applied = runCli({"fix", "-", "--apply", QString::number(fix["number"].toInt())}, kTile);
            QCOMPARE(QString(applied.output), fix["source"].toString());
            QCOMPARE(fix["transactions_before"].toInt(), 1056);
            QCOMPARE(fix["transactions_after"].toInt(), 64);
            QCOMPARE(runCli({"analyze", "-", "--fail-on", "conflicts"}, applied.output).status, 0);
        }
    }

    void showsTheLinesThatChange()
    {
        const QByteArray output = runCli({"fix", "-"}, kTile).output;
        QVERIFY2(output.contains("1,056 → 64 wavefronts, no conflicts left, +128 B"), output);
        QVERIFY2(output.contains("2  //@ set PAD = 1 in 0..16"), output);
    }

    void numbersLinesWhateverEndsThem()
    {
        const QByteArray clean = runCli({"fix", "-"}, kTile).output;
        for (const char* ending : {"\r\n", "\r"})
            QCOMPARE(runCli({"fix", "-"}, QByteArray(kTile).replace("\n", ending)).output, clean);
    }

    void cutsALongListOfLinesShort()
    {
        const QByteArray output = runCli({"fix", "-"}, kTile + QByteArray("tile[ty][tx];\n").repeated(30)).output;
        QVERIFY2(output.contains("24  tile[ty][tx ^ (ty & 31)];\n        … and 12 more lines\n"), output);
    }

    void padsTheDeclarationWhenTheSettingIsOverridden()
    {
        QVERIFY(runCli({"fix", "-", "--set", "PAD=0", "--apply", "2"}, kTile).output.contains("[32 + PAD + 1]"));
    }

    void refusesAChangeThatDoesNotExist()
    {
        const CliRun run = runCli({"fix", "-", "--apply", "3"}, kTile);
        QCOMPARE(run.status, 2);
        QVERIFY(run.output.isEmpty() && run.errors.contains("only 2 changes"));
    }

    void sweeps()
    {
        const QJsonArray points = runCli({"sweep", "-", "PAD=0..2", "--json"}, kTile).json()["points"].toArray();
        QCOMPARE(points.size(), 3);
        QCOMPARE(points[2]["value"].toInt(), 2);
        QCOMPARE(points[2]["shared"]["transactions"].toInt(), 96);
        QVERIFY(runCli({"sweep", "-", "PAD=0..2"}, kTile).output.contains("Cheapest in shared memory: PAD = 1"));
        QCOMPARE(runCli({"sweep", "-", "PAD=0..1000000"}, kTile).status, 2);
    }

    void saysThatMeasuringNeedsAGpu()
    {
        qputenv("WARPLENS_CUDA_DRIVER", "/nonexistent");
        QCOMPARE(runCli({"sweep", "-", "PAD=0..2", "--measure", "--block", "32"}, kTile).status, 3);
    }
};

QTEST_GUILESS_MAIN(FixCommandTest)
#include "FixCommandTest.moc"
