#include "tests/cli/Cli.h"
#include "tests/support/MeasuredRequests.h"
#include "tests/support/Sketches.h"

#include <QDir>
#include <QSet>
#include <QTest>

using namespace warplens;
using namespace warplens::test;

namespace {

/// A `//? [GPU] VERB WORDS...` comment, which speaks of the nearest other line above it.
struct Expectation {
    int line = 0;
    QString gpu;
    QString verb;
    QStringList words;
};

struct Case {
    QStringList lines;
    QList<Expectation> expectations;
};

Case readCase(const QString& name)
{
    Case result;
    for (const QString& line : QString::fromStdString(dataFile("cases/" + name.toStdString())).split('\n')) {
        QStringList words = line.simplified().split(' ');
        if (words.takeFirst() != "//?") {
            result.lines += line;
            continue;
        }
        const QString gpu = words[0].startsWith("sm_") || words[0].startsWith("gfx") ? words.takeFirst() : QString();
        const QString verb = words.takeFirst();
        result.expectations += {static_cast<int>(result.lines.size()), gpu, verb, words};
    }
    return result;
}

/// The sum of a figure over the accesses that have all the `keys`; for "worst" the greatest, for "status" the word.
QString figureOf(const QJsonObject& report, const QJsonObject& keys, const QString& figure)
{
    qint64 total = 0;
    QStringList words;
    for (const auto& entry : report["accesses"].toArray()) {
        const QJsonObject access = entry.toObject();
        if (!std::ranges::all_of(keys.keys(), [&](const QString& key) { return access[key] == keys[key]; }))
            continue;
        if (!access[figure].isDouble())
            words += access[figure].toString("null");
        total = figure == "worst" ? std::max(total, access[figure].toInteger()) : total + access[figure].toInteger();
    }
    words.removeDuplicates();
    return words.isEmpty() ? QString::number(total) : words.join('/');
}

bool hasFinding(const QJsonObject& report, const QString& kind, int line)
{
    const QJsonArray findings = report["findings"].toArray();
    return std::any_of(findings.begin(), findings.end(), [&](const QJsonValue& finding) {
        return finding["kind"] == kind && (finding["line"] == line || finding["other_line"] == line);
    });
}

QString statementFor(const MeasuredRequest& measured, const QString& at)
{
    const QString type =
        QMap<int, QString>{{1, "char"}, {2, "short"}, {4, "int"}, {8, "int2"}, {16, "int4"}}[measured.width];
    const Request& request = measured.request;
    const QString address = QString("&%1[%2]").arg(nameOf(request.space).front()).arg(at);
    switch (request.operation) {
    case Operation::Load: return QString("*(const %1*)%2;").arg(type, address);
    case Operation::Store: return QString("*(%1*)%2 = anything;").arg(type, address);
    case Operation::LoadMatrix:
        return QString("ldmatrix_x%1%2(%3);")
            .arg(measured.width)
            .arg(measured.kind.ends_with("trans") ? "_trans" : "", address);
    case Operation::StoreMatrix: return QString("stmatrix_x%1(%2);").arg(measured.width).arg(address);
    case Operation::AsyncCopy: return QString("cp_async(%1, g + lane * %2, %2);").arg(address).arg(measured.width);
    case Operation::AtomicIncrement: return QString("atomicAdd((int*)%1, 1);").arg(address);
    default:
        return QString("atomic%1((int*)%2, lane + 2);").arg(measured.kind.ends_with("exch") ? "Exch" : "Add", address);
    }
}

} // namespace

class CasesTest : public QObject {
    Q_OBJECT

private slots:
    void matchesRequestsMeasuredOnAnH200()
    {
        const std::vector<MeasuredRequest> all = measuredRequests();
        QCOMPARE(all.size(), 2064U);
        constexpr std::size_t kBatch = 48;
        for (std::size_t first = 0; first < all.size(); first += kBatch) {
            const auto batch = std::span(all).subspan(first, kBatch);
            QStringList lines{
                "__shared__ __align__(128) char s[32768]; __constant__ __align__(16) char c[2048]; char* g;"};
            for (const MeasuredRequest& measured : batch)
                lines += QString("{ const int at[32] = {%1}; if (%2u >> lane & 1) %3 }")
                             .arg(QString::fromStdString(measured.row).section('\t', -1))
                             .arg(measured.mask)
                             .arg(statementFor(measured, "at[lane]"));
            const CliRun run = runCli({"analyze", "-", "--json"}, lines.join('\n').toUtf8());
            QVERIFY2(run.status == 0, run.errors);
            const QJsonObject report = run.json();
            for (int line = 2; const MeasuredRequest& measured : batch) {
                const QJsonObject keys{{"line", line++},
                                       {"space", std::string(nameOf(measured.request.space)).c_str()}};
                for (const auto& [figure, value] : {std::pair("transactions", measured.transactions),
                                                    {"ideal", measured.ideal},
                                                    {"conflicts", measured.conflicts},
                                                    {"lines", measured.lines}})
                    QVERIFY2(!value || figureOf(report, keys, figure) == QString::number(*value), measured.row.c_str());
            }
        }
    }

    void meetsExpectations_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("gpu");
        for (const QString& name : QDir(WARPLENS_SOURCE_DIR "/tests/data/cases").entryList({"*.warp"})) {
            QStringList gpus;
            for (const Expectation& expectation : readCase(name).expectations)
                gpus += expectation.gpu;
            gpus.removeDuplicates();
            if (gpus.size() > 1)
                gpus.removeAll(QString());
            for (const QString& gpu : gpus)
                QTest::newRow(qPrintable(name + " " + gpu)) << name << gpu;
        }
    }

    void meetsExpectations()
    {
        QFETCH(QString, name);
        QFETCH(QString, gpu);
        const Case tested = readCase(name);
        const CliRun run =
            runCli(QStringList{"analyze", "-", "--json"} + (gpu.isEmpty() ? QStringList() : QStringList{"--gpu", gpu}),
                   tested.lines.join('\n').toUtf8());
        const QJsonObject report = run.json();
        QSet<QString> expectedFindings;
        for (const auto& [line, only, verb, words] : tested.expectations) {
            if (!only.isEmpty() && only != gpu)
                continue;
            QCOMPARE(run.status, verb == "error" ? 2 : 0);
            if (verb == "error") {
                QVERIFY2(run.errors.startsWith(QString("<stdin>:%1:").arg(line).toUtf8()), run.errors);
            } else if (verb == "finding") {
                QVERIFY2(hasFinding(report, words[0], line), run.output);
                expectedFindings += words[0];
            } else if (verb != "fix") {
                for (const QString& wanted : words.mid(1)) {
                    const QString figure = wanted.section('=', 0, 0);
                    QCOMPARE(figure + "=" +
                                 figureOf(report, {{"line", line}, {"op", verb}, {"array", words[0]}}, figure),
                             wanted);
                }
            }
        }
        for (const auto& entry : report["findings"].toArray()) {
            const QJsonObject finding = entry.toObject();
            QVERIFY2(finding["severity"] != "error" || expectedFindings.contains(finding["kind"].toString()),
                     qPrintable(finding["message"].toString()));
        }
    }
};

QTEST_GUILESS_MAIN(CasesTest)
#include "CasesTest.moc"
