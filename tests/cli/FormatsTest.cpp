#include "core/report/Csv.h"
#include "core/report/Markdown.h"
#include "tests/cli/Cli.h"

#include <QTest>

using namespace warplens;
using test::runCli;

namespace {

const QByteArray kSketch = "//@ set S = 2 in 1..4\n"
                           "__shared__ float s[256]; int* index;\n"
                           "s[S * tx | 0] = 1;\n"
                           "s[index[tx]];\n";

QStringList linesOf(const test::CliRun& run)
{
    return QString::fromUtf8(run.output).split("\r\n", Qt::SkipEmptyParts);
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    void csvKeepsTextAsText_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("field");
        const auto add = [](const char* text, const char* field) {
            QTest::newRow(QByteArray(text).toPercentEncoding()) << QByteArray(text) << QByteArray(field);
        };
        add("s[a - b]", "s[a - b]");
        add("s[at(x, y)]", "\"s[at(x, y)]\"");
        add("say \"é\"\n", "\"say \"\"é\"\"\n\"");
        add("=1+1", "'=1+1");
        add("  -x", "  '-x");
        add("++i[s]", "'++i[s]");
        add("@a", "'@a");
        add("\t=1", "\"'\t=1\"");
        add("a;=1", "\"a;'=1\"");
    }

    void csvKeepsTextAsText()
    {
        QFETCH(QByteArray, text);
        QTEST(QByteArray::fromStdString(csvField(text.toStdString())), "field");
    }

    void csvLeavesUnknownCountsEmpty()
    {
        const QStringList lines = linesOf(runCli({"analyze", "-", "--csv"}, kSketch));
        QCOMPARE(lines.size(), 4);
        QCOMPARE(lines[0], "gpu,line,column,array,text,space,op,width,status,basis,requests,transactions,ideal,worst,"
                           "conflicts,cycles,lines,bytes_used,bytes_moved");
        QCOMPARE(lines[1], "sm_90,3,1,s,s[S * tx | 0],shared,store,4,exact,measured,1,2,1,2,1,2,,,");
        QVERIFY(lines[3].endsWith("data-dependent,measured,,,,,,,,,"));
    }

    void csvHasARowForEachValueAndEachGpu()
    {
        const QByteArray sketch = "//@ set S = 2\n__shared__ float s[256];\ns[S * tx] = 1;";
        const QStringList sweep = linesOf(runCli({"sweep", "-", "S=-1,4", "--csv"}, sketch));
        QCOMPARE(sweep.size(), 3);
        QVERIFY(sweep[1].startsWith("S,-1,exact,") && sweep[1].contains("out-of-bounds"));
        QVERIFY(sweep[2].startsWith("S,4,exact,1,4,1,4,"));

        const QStringList gpus = linesOf(runCli({"compare", "-", "--block", "1024", "--set", "S=0", "--csv"}, sketch));
        QCOMPARE(gpus.filter("sm_90,3,store s[S * tx],exact,measured,32,32,").size(), 1);
        QVERIFY(gpus[1].contains(",,,") && gpus[1].contains("512"));
    }

    void markdownHoldsTheTextAndItsVerdict()
    {
        const QString summary =
            QString::fromUtf8(runCli({"analyze", "-", "--markdown", "--set", "S=4"}, kSketch).output);
        QVERIFY(summary.startsWith("```cpp\n" + kSketch + "```\n"));
        QVERIFY(
            summary.contains("| 3 | `store s[S * tx \\| 0]` | shared | **4-way** | 1 | 4 wavefronts | 1 | measured |"));
        QVERIFY(summary.endsWith("Predicted by WarpLens with S = 4.\n"));
    }

    void markdownKeepsTextAsText()
    {
        Markdown page;
        page.paragraph("<b>a</b> *b* [c](d)\n# e");
        page.code("// ```\r\nx;\ry;\r\n");
        page.table({{{"a"}}, {{"`b`|\n", Ink::Plain, true}}}, "l");
        QCOMPARE(QString::fromStdString(page.text()), "\\<b\\>a\\</b\\> \\*b\\* \\[c\\](d) \\# e\n\n"
                                                      "````cpp\n// ```\nx;\ny;\n````\n\n"
                                                      "| a |\n|---|\n| `` `b`\\| `` |\n");
    }

    void everyFormatMarksAnEstimate_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QByteArray>("mark");
        const auto add = [](const QString& command, const QByteArray& mark) {
            QTest::newRow(qPrintable(command)) << command.split(' ') << mark;
        };
        for (const QString command : {"analyze -", "compare -", "sweep - S=1..2"}) {
            add(command, "≈");
            add(command + " --markdown", "≈");
            add(command + " --csv", ",true");
        }
        add("analyze - --json", "\"covered\": 8");
        add("compare - --json", "\"estimated\": true");
        add("sweep - S=1..2 --json", "\"estimated\": true");
        add("fix -", "≈");
        add("fix - --json", "\"estimated\": true");
    }

    /// The counts also rest on an assumption, which takes the place of the estimate in their status.
    void everyFormatMarksAnEstimate()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QByteArray, mark);
        const QByteArray gather = "//@ grid 40\n//@ set S = 1\n//@ data at[1280] = random(0, 31)\nint* at;\n"
                                  "__shared__ float s[64][32];\nif (skip >= 0) s[at[bx * 32 + tx] * S][0] = 1;";
        const test::CliRun exact = runCli(arguments, gather);
        QCOMPARE(exact.status, 0);
        QVERIFY2(!exact.output.contains(mark), exact.output);
        const QByteArray sampled = runCli(arguments + QStringList{"--sample", "8"}, gather).output;
        QVERIFY2(sampled.contains(mark), sampled);
    }

    void reportsNameTheirAssumptions()
    {
        const QByteArray sketch = "float* g; g[tx * stride + skip];";
        QVERIFY(linesOf(runCli({"analyze", "-", "--csv"}, sketch)).at(0).endsWith(",assumptions"));
        QCOMPARE(runCli({"compare", "-", "--json"}, sketch).json()["assumptions"].toArray().size(), 2);
        for (const QStringList& format : {QStringList{}, {"--json"}, {"--csv"}}) {
            const QByteArray swept = runCli(QStringList{"sweep", "-", "skip=0..1"} + format, sketch).output;
            QVERIFY2(swept.contains("stride") && !swept.contains("skip has"), swept);
        }
    }

    void formatsExcludeEachOther()
    {
        QCOMPARE(runCli({"analyze", "-", "--csv", "--json"}, kSketch).status, 2);
        QCOMPARE(runCli({"analyze", "-", "--csv", "--fail-on", "conflicts"}, kSketch).status, 1);
    }
};

QTEST_GUILESS_MAIN(FormatsTest)
#include "FormatsTest.moc"
