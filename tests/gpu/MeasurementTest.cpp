#include "gpu/measurement/Batch.h"
#include "gpu/measurement/Captions.h"
#include "gpu/measurement/Fingerprint.h"
#include "gpu/measurement/Safety.h"
#include "gpu/replay/Tiling.h"
#include "tests/support/Dice.h"
#include "tests/support/Sketches.h"

#include <QTest>

#include <set>

using namespace warplens;
using namespace warplens::measuring;
using namespace warplens::test;

namespace {

const Device kDevice{.name = "H", .capability = 90, .multiprocessors = 132, .l2Bytes = 1 << 20};

Sample lastSample(const std::string& text)
{
    const Analysed run = analysed(text);
    return sampleAccesses(run.kernel, run.analysis.accesses).value().back();
}

Pattern onlyPattern(const std::string& text)
{
    const Sample sample = lastSample(text);
    if (sample.entries.size() != 1)
        throw std::runtime_error("not one pattern: " + text);
    return sample.entries.front().pattern;
}

std::string shared(const std::string& statement)
{
    return "__shared__ float s[8192];\n" + statement;
}

} // namespace

class MeasurementTest : public QObject {
    Q_OBJECT

private slots:
    void timingBelongsToTheRequestsAndNotTheText()
    {
        const Pattern column = onlyPattern(shared("s[tx * 32];"));
        QVERIFY(column == onlyPattern("//@ block 32 8\n__shared__ int t[64][32]; // other\nint v = t[lane + ty][0];"));
        for (const char* other : {"s[tx * 33];", "s[tx * 32] = 1;", "s[tx * 32 + 1];", "if (tx != 7) s[tx * 32];",
                                  "*(float2*)&s[tx * 32];", "atomicAdd(&s[tx * 32], 1.0f);"})
            QVERIFY2(onlyPattern(shared(other)).key() != column.key(), other);
    }

    void instructionsThatCostDifferentlyHaveDifferentKeys()
    {
        std::set<std::string> keys;
        for (const char* statement :
             {"atomicAdd(&u[tx * 4], 1);", "atomicAdd(&u[tx * 4], tx);", "atomicExch(&u[tx * 4], tx);",
              "ldmatrix_x4(&u[tx * 4]);", "ldmatrix_x4_trans(&u[tx * 4]);", "cp_async(&u[tx * 4], g + tx * 4, 8);",
              "cp_async(&u[tx * 4], g + tx * 4, 16);"})
            QVERIFY2(
                keys.insert(onlyPattern(std::string("int* g; __shared__ unsigned u[128];\n") + statement).key()).second,
                statement);
    }

    void patternKeepsTheCostOfItsRequest()
    {
        const Analysed run = analysed("float* g; g[tx];");
        const PatternMaker patternOf(run.kernel.program, run.analysis.accesses.front());
        Dice dice(1);
        for (int trial = 0; trial < 500; ++trial) {
            Request request{.space = Space::Global, .active = (dice.bits() & firstLanes(32)) | 1};
            const std::uint64_t reach = std::uint64_t{1} << dice.between(3, 40);
            for (int lane = 0; lane < 32; ++lane)
                request.address[lane] = static_cast<std::int64_t>(addressOf(0, 0) + 4 * (dice.bits() % reach));
            const Pattern pattern = patternOf(request).value();
            QVERIFY(costOf(pattern.request(), defaultGpu()) == costOf(request, defaultGpu()));
            QVERIFY(pattern.end() < 130 << 20);
        }
    }

    void sampleSaysWhenItIsOne()
    {
        const auto coverage = [](const std::string& text) {
            const Analysed run = analysed(text);
            return describeCoverage({.requests = lastSample(text).requests()}, run.analysis.accesses.back());
        };
        QCOMPARE(coverage("//@ block 64\n//@ grid 16\n" + shared("s[tx];")), "all 32 requests");
        QCOMPARE(coverage("//@ block 64\n//@ grid 1000\n" + shared("s[tx];")), "a sample: 32 of 2,000 requests");
        QCOMPARE(coverage("float* g; for (int i = 1; i <= 100; ++i) g[tx * i];"), "a sample: 16 of 100 requests");
        QCOMPARE(coverage("//@ grid 1000\n" + shared("if (bx == 777) s[tx];")), "its one request");
    }

    void readingNeedsEveryRequestOfTheSample()
    {
        const Sample both = lastSample(shared("for (int i = 0; i < 4; ++i) s[tx * (i == 0 ? 8 : 1)];"));
        Recording recording{kDevice};
        recording.requests[onlyPattern(shared("s[tx];")).key()] = {.cycles = 1.02};
        QVERIFY(!readingOf(recording, both, 0));

        Timing& strided = recording.requests[onlyPattern(shared("s[tx * 8];")).key()] = {.cycles = 8.02};
        QCOMPARE(describe(readingOf(recording, both, 0).value()), "2.77 cycles a request, predicted 2.8 cycles.");
        strided.cycles = 9;
        QVERIFY(readingOf(recording, both, 0)->disagrees);
    }

    void predictionIsForTheGpuThatWasTimed()
    {
        const Sample sample = lastSample("//@ gpu sm_13\n__shared__ int s[1024]; s[tx * 32];");
        const Recording recording{kDevice, "", {{sample.entries.front().pattern.key(), {.cycles = 32.01}}}};
        QCOMPARE(readingOf(recording, sample, 0)->predictedCycles, 32.0);
        QVERIFY(describeOtherModel(kDevice, *findGpu("sm_13")).contains("prediction for sm_90"));
        QVERIFY(describeOtherModel(kDevice, *findGpu("sm_90")).empty());
    }

    void globalReadingStandsBesideACoalescedRun()
    {
        const Sample sample = lastSample("float* g; g[tx * 4];");
        Recording recording{kDevice};
        recording.requests[sample.entries.front().pattern.key()] = {.inL2 = 64, .beyondL2 = 128};
        QVERIFY(!readingOf(recording, sample, 0));
        recording.requests[onlyPattern("float* g; g[tx];").key()] = {.inL2 = 20, .beyondL2 = 32};
        QCOMPARE(describe(readingOf(recording, sample, 2 << 20).value()),
                 "128 ps a request, 1,000 GB/s useful: 4.0× the time of a coalesced run (32 ps, 4,000 GB/s). The data "
                 "does not fit in L2.");
        QCOMPARE(measuredFigure(readingOf(recording, sample, 1000).value()), "64 ps");
    }

    void footprintLeavesOutGapsAndRepeats()
    {
        QCOMPARE(footprintOf(analysed("float* g; g[tx * 1000000];").analysis), 32 * 128);
        QCOMPARE(footprintOf(analysed("//@ grid 1000\nfloat* g; g[tx];").analysis), 128);
    }

    void tilingNeverLetsSpreadCopiesShareALine()
    {
        const auto period = [](const char* index) {
            return tilingOf(onlyPattern(std::string("float* g; g[") + index + "];")).period;
        };
        QCOMPARE(period("tx"), 128);
        QCOMPARE(period("tx + 1"), 128);
        QCOMPARE(period("tx * 3"), 384);
        QCOMPARE(period("tx * 32"), 4096);
        QCOMPARE(period("tx * 4096"), 33 * 128);
    }

    void fingerprintFollowsWhatRuns()
    {
        const auto print = [](const std::string& text) { return fingerprintOf(analysed(text).kernel); };
        const std::string base = print("//@ data at[32] = i\nint* at; float* g; g[at[tx]] = 1;");
        QCOMPARE(print("// Renamed\n//@ data to[32] = i\nint* to;\nfloat* out;\n\nout[ to[tx] ] = 1;"), base);
        QVERIFY(print("//@ data at[32] = i * 2\nint* at; float* g; g[at[tx]] = 1;") != base);
        QVERIFY(print("//@ grid 2\n//@ data at[32] = i\nint* at; float* g; g[at[tx]] = 1;") != base);
    }

    void recordingsMergeAndSurviveAFile()
    {
        Device other = kDevice;
        other.name = "Other";
        Recordings recordings;
        merge(recordings,
              {kDevice, "2026-01-01", {{"a", {.cycles = 1}}, {"b", {.cycles = 2}}}, {{"k", {3, 2, 4, 21}}}});
        merge(recordings, {other, "2026-01-02", {{"a", {.cycles = 5}}}});
        merge(recordings, {kDevice, "2026-01-03", {{"b", {.cycles = 3}}, {"c", {.inL2 = 7, .beyondL2 = 9}}}});

        const Recordings read = readRecordings("\xEF\xBB\xBF" + writeRecordings(recordings)).value();
        QCOMPARE(read.size(), 2U);
        QCOMPARE(read[0].date, "2026-01-03");
        QCOMPARE(read[0].requests.at("a").cycles, 1.0);
        QCOMPARE(read[0].requests.at("b").cycles, 3.0);
        QCOMPARE(read[0].requests.at("c").beyondL2, 9.0);
        QCOMPARE(read[0].kernels.at("k").upperQuartile, 4.0);
        QCOMPARE(read[1].requests.at("a").cycles, 5.0);
    }

    void refusesADamagedFile_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        QTest::newRow("newer") << "\"version\": 1" << "\"version\": 2" << "format 2";
        QTest::newRow("other kind") << "warplens-timings" << "other" << "no file of WarpLens timings";
        QTest::newRow("no JSON") << "{" << "" << "parse error";
        QTest::newRow("negative") << "1.5" << "-1.5" << "impossible";
        QTest::newRow("a count past 64 bits") << "\"index\": 0" << "\"index\": 1e27" << "index is 1e+27";
        QTest::newRow("a count that wraps") << "\"version\": 1" << "\"version\": 4294967297" << "impossible";
        QTest::newRow("a fractional count") << "\"version\": 1" << "\"version\": 1.5" << "impossible";
        QTest::newRow("text for a number") << "1.5" << "\"x\"" << "must be number";
    }

    void refusesADamagedFile()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, message);
        QString text = QString::fromStdString(writeRecordings({{kDevice, "", {{"a", {.cycles = 1.5}}}}}));
        const auto read = readRecordings(text.replace(from, to).toStdString());
        QVERIFY(!read);
        QVERIFY2(QString::fromStdString(read.error().message).contains(message), read.error().message.c_str());
    }

    void batchCarriesEveryOverride()
    {
        const Source source{
            "s[tx]; // é", "a/b.warp", {"H100", Dim3{8, 4}, Dim3{2}, "k<1>", Mode::Written, {{"N", "3"}}}};
        const Moment moment{{1, 0, 0}, 2, 3};
        const Batch sent{acrossRange({source}, "PAD", {-1, 1}).value(), {false, RequestChoice{4, 5, moment}}, 1, 2.5};
        const Batch read = readBatch(writeBatch(sent)).value();
        QCOMPARE(writeBatch(read), writeBatch(sent));
        QCOMPARE(read.sources.size(), 3U);
        QCOMPARE(read.sources[0].overrides.values.at("PAD"), "-1");
        QCOMPARE(read.sources[2].text, source.text);
        QVERIFY(read.sources[2].overrides.block == source.overrides.block);
        QVERIFY(read.options.onlyRequest->moment == moment);
        QVERIFY(!acrossRange({source}, "PAD", {INT64_MIN, INT64_MAX}));
    }

    void refusesWhatCouldFault_data()
    {
        QTest::addColumn<QString>("statement");
        QTest::addColumn<bool>("isSafe");
        QTest::newRow("overrun") << "s[tx + 8190];" << false;
        QTest::newRow("overrun in a late block") << "if (bx == 99) s[tx + 8190];" << false;
        QTest::newRow("overrun from an assumed value") << "s[8192 + tx * pitch];" << false;
        QTest::newRow("negative offset") << "g[tx - 1];" << false;
        QTest::newRow("misaligned") << "*(float4*)&s[tx];" << false;
        QTest::newRow("barrier in a branch") << "if (tx < 5) __syncthreads();" << false;
        QTest::newRow("unknown address") << "s[g[tx]];" << false;
        QTest::newRow("unknown condition") << "if (g[tx] > 0) s[tx];" << false;
        QTest::newRow("race") << "s[0] = tx;" << true;
        QTest::newRow("assumed value") << "s[tx % pitch];" << true;
    }

    void refusesWhatCouldFault()
    {
        QFETCH(QString, statement);
        QFETCH(bool, isSafe);
        const Analysed run = analysed("//@ grid 100\nint* g; " + shared(statement.toStdString()));
        const Expected<void> safe = checkSafeToRun(run.kernel, run.analysis);
        QCOMPARE(safe.has_value(), isSafe);
        QVERIFY(isSafe || safe.error().span.line == 3);
    }

    void keepsAKernelThatMightHangOffTheGpu()
    {
        const auto runs = [](const std::string& statement) {
            const Analysed run = analysed("int* g; int x = g[tx];\n" + statement + "\ng[tx] = x;");
            return checkWholeKernel(run.kernel, run.analysis).has_value();
        };
        QVERIFY(runs("if (x < 0) x = -x;"));
        QVERIFY(!runs("while (x != 1) x = x % 2 ? 3 * x + 1 : x / 2;"));
        QVERIFY(!runs("for (;;) { if (x == 1) break; x /= 2; }"));
        QVERIFY(!runs("if (x < 0) __syncthreads();"));
    }
};

QTEST_GUILESS_MAIN(MeasurementTest)
#include "MeasurementTest.moc"
