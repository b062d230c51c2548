#include "tests/cli/Cli.h"

#include <QTest>

using namespace warplens::test;

namespace {

const QByteArray kColumn = "//@ set PAD = 0\n__shared__ float tile[32][32 + PAD];\ntile[tx][0] = 1;\n";

QJsonObject firstAccess(const CliRun& run)
{
    return run.json().value("accesses").toArray().at(0).toObject();
}

} // namespace

class AnalyzeTest : public QObject {
    Q_OBJECT

private slots:
    void explainsInText()
    {
        const CliRun run = runCli({"analyze", "-"}, kColumn);
        QCOMPARE(run.status, 0);
        for (const char* expected :
             {"sm_90", "32-way", "Writing tile[tx][0] takes 32 wavefronts where 1 would do", "a row is 32 floats"})
            QVERIFY2(run.output.contains(expected), run.output);
        QVERIFY(!run.output.contains('\033'));
    }

    void optionsWinOverSettings()
    {
        QCOMPARE(firstAccess(runCli({"analyze", "--set", "PAD=1", "-", "--json"}, kColumn))["worst"], 1);
        QCOMPARE(firstAccess(runCli({"analyze", "-", "--json", "--gpu", "GTX 280"}, kColumn))["worst"], 16);
        QCOMPARE(
            firstAccess(runCli({"analyze", "-", "--json", "--block", "4", "--grid", "3x2"}, kColumn))["transactions"],
            24);
    }

    void failsOnRequest_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("holds");
        QTest::newRow("conflicts") << kColumn << "conflicts";
        QTest::newRow("uncoalesced") << QByteArray("float* g; g[2 * tx];") << "uncoalesced";
        QTest::newRow("errors") << QByteArray("__shared__ int s[8]; s[tx] = 0;") << "errors";
        QTest::newRow("assumed") << QByteArray("float* g; g[tx + 32 * skip];") << "unknown";
        QTest::newRow("data-dependent") << QByteArray("int* g; g[g[tx]];") << "unknown";
    }
    void failsOnRequest()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, holds);
        QStringList others{"conflicts", "uncoalesced", "errors", "unknown"};
        QCOMPARE(runCli({"analyze", "-", "--fail-on", others.join(',')}, text).status, 1);
        others.removeOne(holds);
        QCOMPARE(runCli({"analyze", "--fail-on", others.join(','), "-"}, text).status, 0);
    }

    void refusesBadInput_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const char* name, const QStringList& options, const QByteArray& text,
                            const QByteArray& message) { QTest::newRow(name) << options << text << message; };
        row("caret", {}, "float* g;\n\tg[(tx];", "   g[(tx];\n        ^");
        row("GPU", {}, "//@ gpu H1000\n", "did you mean H100?");
        row("shape", {"--block", "wide"}, kColumn, "--block wide");
        row("value", {"--set", "PAD"}, kColumn, "NAME=VALUE");
        row("condition", {"--fail-on", "conflict"}, kColumn, "conflicts");
        row("Latin-1", {}, "\n// caf\xE9\n", "<stdin>:2:7: this is not UTF-8");
        row("UTF-16", {}, QByteArray("\xFF\xFEs\0", 4), "not UTF-8");
        row("file size", {}, QByteArray((16 << 20) + 1, ' '), "limit of 16 MiB");
        row("static shared", {}, "__shared__ float s[20000];", "limit of 48 KiB");
        row("dynamic shared", {}, "//@ shared 300000\n", "limit of 227 KiB");
        row("grid", {}, "//@ grid 1 70000\n", "65,535");
        row("counts", {}, "//@ grid 2147483647 65535 65535\nfloat* g; g[tx];", "64 bits");
    }
    void refusesBadInput()
    {
        QFETCH(QStringList, options);
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, message);
        const CliRun run = runCli(QStringList{"analyze", "-"} + options, text);
        QCOMPARE(run.status, 2);
        QVERIFY2(run.errors.contains(message), run.errors);
        QVERIFY(run.output.isEmpty());
    }

    void namesAMissingFile()
    {
        const CliRun run = runCli({"analyze", "absent.warp"});
        QCOMPARE(run.status, 2);
        QVERIFY(run.errors.startsWith("absent.warp: cannot be read"));
    }

    void marksASampleAsAnEstimate()
    {
        const QByteArray gather =
            "//@ grid 1000\n//@ data at[32000] = random(0, 9999)\nint* at; float* g; g[at[bx * 32 + tx]];";
        const CliRun sampled = runCli({"analyze", "-", "--json", "--sample", "50"}, gather);
        QCOMPARE(sampled.json().value("blocks"), (QJsonObject{{"total", 1000}, {"covered", 50}}));
        QCOMPARE(firstAccess(sampled)["status"], "estimated");
        QCOMPARE(firstAccess(sampled)["requests"], 1000);
        QVERIFY(runCli({"analyze", "-", "--sample"}, gather).output.contains("Estimated from 256 of 1,000 blocks"));
        QCOMPARE(firstAccess(runCli({"analyze", "-", "--json"}, gather))["status"], "exact");
    }

    void comparesGenerations()
    {
        QMap<QString, int> worst;
        for (const auto& gpu : runCli({"compare", "-", "--json"}, kColumn).json().value("gpus").toArray())
            worst[gpu[u"gpu"].toString()] = gpu[u"accesses"][0]["worst"].toInt();
        QCOMPARE(worst["sm_13"], 16);
        QCOMPARE(worst["sm_35"], 16);
        QCOMPARE(worst["sm_90"], 32);
        QVERIFY(runCli({"compare", "-", "--block", "1024"}, "float* g; g[tx];").output.contains("cannot run"));
    }

    void listsGpus()
    {
        QVERIFY(runCli({"gpus"}).output.contains("H100, H200"));
        QCOMPARE(runCli({"gpus", "--json"}).json().value("gpus").toArray().at(0)["banks"], 16);
    }
};

QTEST_GUILESS_MAIN(AnalyzeTest)
#include "AnalyzeTest.moc"
