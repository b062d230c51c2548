#include "gpu/measurement/Batch.h"
#include "tests/cli/Cli.h"
#include "tests/gpu/Texts.h"

#include <QTemporaryDir>
#include <QTest>

using namespace warplens;
using namespace warplens::measuring;
using namespace warplens::test;

namespace {

/// The mock driver takes 3 cycles for every shared request.
const QByteArray kText =
    "//@ block 64\n//@ set N = 3 in 1..5\n__shared__ int s[128];\ns[tx % N * 32];\ns[tx];\nfloat* g; g[tx * 2];\n";

QJsonObject measured(const CliRun& run, int access)
{
    return run.json()["accesses"].toArray().at(access).toObject().value("measured").toObject();
}

} // namespace

class MeasureCommandTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        qputenv("WARPLENS_CUDA_DRIVER", WARPLENS_MOCK_DRIVER);
        qputenv("WARPLENS_NVRTC", "/nonexistent");
        qunsetenv("WARPLENS_MOCK_GPU");
    }

    void comparesAndFlagsDisagreement()
    {
        const CliRun run = runCli({"measure", "-", "--json"}, kText);
        QCOMPARE(run.status, 0);
        QCOMPARE(run.json()["device"].toObject()["name"], "Mock H");
        QCOMPARE(measured(run, 0)["measured_cycles"], 3);
        QCOMPARE(measured(run, 0)["agrees"], true);
        QCOMPARE(measured(run, 1)["predicted_cycles"], 1);
        QCOMPARE(measured(run, 1)["agrees"], false);
        QCOMPARE(measured(run, 2)["predicted_sectors"], 8);
        QCOMPARE(measured(run, 2)["fits_in_l2"], true);

        const QByteArray text = runCli({"measure", "-"}, kText).output;
        for (const char* expected : {"Measured on Mock H", "3.0 cycles", "DISAGREES", "all 2 requests", "fits in L2"})
            QVERIFY2(text.contains(expected), text);
    }

    void replaysWithoutNvrtcAndSaysWhatIsLeftOut()
    {
        const QJsonObject report = runCli({"measure", "-", "--json"}, kText).json();
        QVERIFY(report["whole_kernel"].isNull());
        QVERIFY(report["whole_kernel_note"].toString().contains("NVRTC"));
    }

    void timesTheWholeKernel()
    {
        qunsetenv("WARPLENS_NVRTC");
        const QJsonObject report = runCli({"measure", "-", "--json"}, kText).json();
        if (report["whole_kernel_note"].toString().contains("NVRTC"))
            QSKIP("NVRTC is not installed");
        QCOMPARE(report["whole_kernel"].toObject()["runs"], 21);
    }

    void measuresOneRequest()
    {
        const CliRun run = runCli({"measure", "-", "--json", "--request", "4", "--warp", "1"}, kText);
        QCOMPARE(measured(run, 0)["requests_timed"], 1);
        QVERIFY(measured(run, 1).isEmpty());
        QCOMPARE(runCli({"measure", "-", "--request", "3"}, kText).status, 2);
        QCOMPARE(runCli({"measure", "-", "--request", "4", "--warp", "2"}, kText).status, 2);
    }

    void predictsForTheGpuThatIsPresent()
    {
        qputenv("WARPLENS_MOCK_GPU", "two");
        const CliRun run = runCli({"measure", "-", "--json", "--gpu", "gfx942", "--device", "1"}, kText);
        QCOMPARE(run.json()["chosen_gpu"], "gfx942");
        QCOMPARE(run.json()["gpu"], "sm_80");
        QCOMPARE(measured(run, 0)["requests_timed"], 2);
        QVERIFY(runCli({"measure", "-", "--gpu", "sm_13"}, kText).output.contains("is not the chosen sm_13"));
        QCOMPARE(runCli({"devices", "--json"}).json()["devices"].toArray().size(), 2);

        const CliRun lacking = runCli({"measure", "-", "--device", "1"}, "__shared__ int4 s[32]; stmatrix_x4(&s[tx]);");
        QVERIFY2(lacking.errors.contains("not run on the GPU"), lacking.errors);
    }

    void saysWhatWentWrong_data()
    {
        QTest::addColumn<QByteArray>("scenario");
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("message");
        QTest::newRow("no GPU") << QByteArray("none") << 3 << QByteArray("No NVIDIA GPU");
        QTest::newRow("broken driver") << QByteArray("mismatch") << 3 << QByteArray("driver does not start");
        QTest::newRow("no memory") << QByteArray("full") << 2 << QByteArray("too little GPU memory");
        QTest::newRow("fault") << QByteArray("fault") << 2 << QByteArray("fault: an illegal memory access");
        QTest::newRow("hang") << QByteArray("hang") << 2 << QByteArray("did not end within 0.05 s");
    }

    void saysWhatWentWrong()
    {
        QFETCH(QByteArray, scenario);
        QFETCH(int, status);
        QFETCH(QByteArray, message);
        qputenv("WARPLENS_MOCK_GPU", scenario);
        const CliRun run = runCli({"measure", "-", "--time-limit", "0.05"}, kText);
        QCOMPARE(run.status, status);
        QVERIFY2(run.errors.contains(message), run.errors);
    }

    void refusesAnUnsafeTextBeforeLookingForAGpu()
    {
        qputenv("WARPLENS_CUDA_DRIVER", "/nonexistent");
        const CliRun unsafe = runCli({"measure", "-"}, "__shared__ int s[8];\ns[tx];");
        QCOMPARE(unsafe.status, 2);
        QVERIFY2(unsafe.errors.contains("<stdin>:2:1: not run on the GPU"), unsafe.errors);
        const CliRun safe = runCli({"measure", "-"}, kText);
        QCOMPARE(safe.status, 3);
        QVERIFY(safe.errors.contains("No NVIDIA driver"));
        QCOMPARE(runCli({"emit", "-"}, kText).status, 0);
    }

    void recordsASlidersRangeIntoOneFile()
    {
        const QTemporaryDir folder;
        const QString file = folder.filePath("a.warptimes");
        const CliRun run = runCli({"measure", "-", "--each", "N", "--save", file}, kText);
        QVERIFY2(run.output.contains("N=5") && run.output.contains("Measured 4 of 5 positions"),
                 run.output + run.errors);
        const auto timed = [&] {
            return readRecordings(contentsOf(file).toStdString()).value().front().requests.size();
        };
        const std::size_t before = timed();
        QCOMPARE(runCli({"measure", "-", "--save", file}, "__shared__ int s[64]; s[2 * tx];").status, 0);
        QCOMPARE(timed(), before + 1);

        QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner);
        QCOMPARE(runCli({"measure", "-", "--save", file}, kText).status, 0);
        QVERIFY(!QFile::permissions(file).testFlag(QFile::ReadOther));

        writeTo(file, "my notes");
        QCOMPARE(runCli({"measure", "-", "--save", file}, kText).status, 2);
        QCOMPARE(contentsOf(file), "my notes");
    }
};

QTEST_GUILESS_MAIN(MeasureCommandTest)
#include "MeasureCommandTest.moc"
