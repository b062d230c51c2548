// The checks that need a real GPU. Their limits are those of Hopper, where the rules were measured.

#include "core/load/Load.h"
#include "gpu/Measurer.h"
#include "gpu/driver/Driver.h"
#include "gpu/emit/ProgramCode.h"
#include "tests/cli/Cli.h"
#include "tests/gpu/Texts.h"
#include "tests/support/MeasuredRequests.h"
#include "tests/support/Sketches.h"

#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>
#include <fmt/ranges.h>

#include <future>

using namespace warplens;
using namespace warplens::measuring;
using namespace warplens::test;

namespace {

Expected<Kernel> loadSketch(const Source& source)
{
    return loadKernel(source);
}

std::string statementFor(const MeasuredRequest& row)
{
    const std::map<int, std::string> types{{1, "char"}, {2, "short"}, {4, "int"}, {8, "int2"}, {16, "int4"}};
    const std::map<std::string, std::string> statements{
        {"shared_load", "*({type}*)&s[at[lane]];"},
        {"shared_store", "*({type}*)&s[at[lane]] = anything;"},
        {"constant_load", "*(const int*)&c[at[lane]];"},
        {"ldmatrix", "ldmatrix_x{width}(&s[at[lane]]);"},
        {"ldmatrix_trans", "ldmatrix_x{width}_trans(&s[at[lane]]);"},
        {"stmatrix", "stmatrix_x{width}(&s[at[lane]]);"},
        {"shared_atomic_add", "atomicAdd((unsigned*)&s[at[lane]], lane + 2);"},
        {"shared_atomic_add_one", "atomicAdd((unsigned*)&s[at[lane]], 1);"},
        {"shared_atomic_exch", "atomicExch((unsigned*)&s[at[lane]], lane);"}};
    return fmt::format("{{ const int at[32] = {{{}}}; if ({:#x}u >> lane & 1) {} }}\n",
                       fmt::join(std::span(row.request.address).first(32), ","), row.mask,
                       fmt::format(fmt::runtime(statements.at(row.kind)), fmt::arg("type", types.at(row.width)),
                                   fmt::arg("width", row.width)));
}

/// The sum of the figures in Nsight Compute's raw page whose names match.
std::int64_t counter(const QByteArray& page, const QString& names)
{
    const QRegularExpression line(R"(^\s*)" + names + R"(\s.*?([\d,]+)\s*$)", QRegularExpression::MultilineOption);
    std::int64_t sum = 0;
    for (const QRegularExpressionMatch& match : line.globalMatch(QString::fromUtf8(page)))
        sum += match.captured(1).remove(',').toLongLong();
    return sum;
}

QStringList programSketches()
{
    return sketchesIn("resources/examples") + sketchesIn("tests/gpu/sketches");
}

} // namespace

class DeviceTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        const auto devices = findDevices();
        if (!devices)
            QSKIP(devices.error().message.c_str());
        if (devices->front().capability != 90)
            QSKIP("These figures are those of an H100 or H200");
    }

    void cyclesAreAsPredictedForEveryRequestOfTheTable()
    {
        std::vector<MeasuredRequest> rows = measuredRequests();
        std::erase_if(rows, [](const MeasuredRequest& row) { return !row.cycles; });
        std::string text = "__shared__ __align__(128) char s[32768]; __constant__ __align__(16) char c[2048];\n";
        for (const MeasuredRequest& row : rows)
            text += statementFor(row);
        const Measurement measurement = measure(text, {.runsKernel = false});
        QCOMPARE(measurement.accesses.size(), rows.size());

        std::map<std::string, std::pair<int, double>> worst;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Reading& reading = measurement.accesses[i].value();
            auto& [count, error] = worst[rows[i].kind];
            error = std::max(error, std::abs(reading.cycles - reading.predictedCycles));
            ++count;
        }
        for (const auto& [kind, figures] : worst)
            qInfo("%s: %d requests, at most %.3f cycles from the prediction", kind.c_str(), figures.first,
                  figures.second);
        for (const auto& [kind, figures] : worst)
            QVERIFY2(figures.second <= (kind == "constant_load" ? 0.3 : 0.15), kind.c_str());
    }

    void stridedLoadsSlowDownWithTheirSectors()
    {
        std::map<std::string, Reading> loads;
        for (const char* index : {"tx", "tx + 1", "tx * 2", "tx * 4", "tx * 8", "tx * 16", "tx * 32"}) {
            const Measurement measurement =
                measure(fmt::format("float* g; g[{0}]; g[{0}] = 1;", index), {.runsKernel = false});
            const Reading& load = loads[index] = measurement.accesses[0].value();
            qInfo("g[%s]: a load takes %.0f ps beyond L2 and %.0f in it, a store %.0f beyond", index,
                  load.beyondL2.picoseconds, load.inL2.picoseconds, measurement.accesses[1]->beyondL2.picoseconds);
            QVERIFY(load.inL2.picoseconds < load.beyondL2.picoseconds);
        }
        QVERIFY(loads["tx + 1"].beyondL2.slowdown() < 1.3);
        for (const int stride : {2, 4, 8, 16}) {
            const double slowdown = loads[fmt::format("tx * {}", stride)].beyondL2.slowdown();
            QVERIFY2(slowdown > 0.7 * stride && slowdown < 1.2 * stride, qPrintable(QString::number(stride)));
        }
        QVERIFY(loads["tx * 32"].beyondL2.slowdown() > loads["tx * 16"].beyondL2.slowdown());
    }

    void paddingSpeedsUpTheTranspose()
    {
        const std::string text = R"(//@ block 32 8
            //@ grid 128 128
            float *in, *out;
            __shared__ float tile[32][32 + PAD];
            for (int j = 0; j < 32; j += 8) tile[ty + j][tx] = in[(by * 32 + ty + j) * 4096 + bx * 32 + tx];
            __syncthreads();
            for (int j = 0; j < 32; j += 8) out[(bx * 32 + ty + j) * 4096 + by * 32 + tx] = tile[tx][ty + j];)";
        const Measurement plain = measure("//@ set PAD = 0\n" + text);
        if (!plain.wholeKernel)
            QSKIP(plain.kernelNote.c_str());
        const KernelTiming padded = measure("//@ set PAD = 1\n" + text).wholeKernel.value();
        qInfo("4096 x 4096 floats: %.1f us, padded %.1f us", plain.wholeKernel->median, padded.median);
        QVERIFY(padded.upperQuartile < 0.8 * plain.wholeKernel->lowerQuartile);
    }

    void measuresEverySketch_data() { addRowsFor(programSketches()); }

    void measuresEverySketch()
    {
        QFETCH(QByteArray, text);
        const auto measurement = m_measurer.measure(loadSketch({text.toStdString()}).value());
        if (!measurement) {
            QVERIFY2(measurement.error().message.starts_with("not run on the GPU"),
                     measurement.error().message.c_str());
            return;
        }
        QVERIFY2(measurement->wholeKernel, measurement->kernelNote.c_str());
        for (const auto& reading : measurement->accesses) {
            if (reading && reading->space == Space::Shared)
                QVERIFY2(!reading->disagrees,
                         qPrintable(QString("%1 for %2").arg(reading->cycles).arg(reading->predictedCycles)));
        }
    }

    void nextMeasurementWorksAfter_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("message");
        QTest::newRow("too little memory")
            << QByteArray("float* g; g[tx * 10000000000ll] = 1;") << QByteArray("too little GPU memory");
        QTest::newRow("a kernel that takes too long")
            << QByteArray("//@ block 1024\n//@ grid 100000\n__shared__ int s[1024];\nfor (int i = 0; i < 1000; ++i) "
                          "s[lane * 32];")
            << QByteArray("did not end within");
        // Each block is analysed alone, so the analysis cannot see that the second one gets another ticket.
        QTest::newRow("a fault") << QByteArray("//@ block 1\n//@ grid 2\n//@ data n[1] = 0\nint *n, "
                                               "*g;\ng[atomicAdd(&n[0], 1) * 100000000000ll] = 1;")
                                 << QByteArray("fault");
    }

    void nextMeasurementWorksAfter()
    {
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, message);
        const CliRun failed = runCli({"measure", "-", "--time-limit", "0.2"}, text);
        QVERIFY2((failed.output + failed.errors).contains(message), failed.output + failed.errors);
        QCOMPARE(runCli({"measure", "-"}, "__shared__ int s[32]; s[tx];").status, 0);
    }

    void profilerCountsWhatWasPredicted_data()
    {
        addRowsFor(programSketches());
        for (const char* tool : {"nvcc", "ncu", "compute-sanitizer"}) {
            if (toolkitProgram(tool).isEmpty())
                QSKIP("This needs nvcc, Nsight Compute and compute-sanitizer");
        }
        // The programs are built and sanitised side by side, while the profiler takes them one at a time.
        for (const QString& path : programSketches()) {
            const QString program = m_folder.filePath(QFileInfo(path).baseName());
            const Analysed run = analysed(contentsOf(path).toStdString(), {.gpu = "sm_90"});
            const Expected<std::string> code = matching::writeProgram(run.kernel, run.analysis);
            if (!code || std::ranges::any_of(run.analysis.findings, &Finding::isError))
                continue;
            writeTo(program + ".cu", QByteArray::fromStdString(*code));
            m_checks[program] = std::async(std::launch::async, [program] {
                const ProgramRun build =
                    runProgram(toolkitProgram("nvcc"), {"-arch=sm_90", "-o", program, program + ".cu"});
                return build.succeeded
                           ? runProgram(toolkitProgram("compute-sanitizer"), {"--error-exitcode", "1", program})
                           : build;
            });
        }
        for (const auto& [program, check] : m_checks)
            check.wait();
    }

    void profilerCountsWhatWasPredicted()
    {
        QFETCH(QByteArray, text);
        const QString program = m_folder.filePath(QTest::currentDataTag());
        if (!m_checks.contains(program))
            QSKIP("It has a finding or unknown addresses");
        const ProgramRun sanitised = m_checks[program].get();
        QVERIFY2(sanitised.succeeded, sanitised.output);

        QString metrics = "memory_l1_wavefronts_shared";
        for (const char* unit : {"requests", "sectors"}) {
            for (const char* operation : {"ld", "st", "atom", "red"})
                metrics += QString(",l1tex__t_%1_pipe_lsu_mem_global_op_%2.sum").arg(unit, operation);
        }
        const ProgramRun profile = runProgram(toolkitProgram("ncu"), {"--launch-count", "1", "--clock-control", "none",
                                                                      "--page", "raw", "--metrics", metrics, program});
        QVERIFY2(profile.succeeded, profile.output);
        const Analysis analysis = analysed(text.toStdString(), {.gpu = "sm_90"}).analysis;
        QCOMPARE(counter(profile.output, "memory_l1_wavefronts_shared"), analysis.total(Space::Shared).transactions);
        QCOMPARE(counter(profile.output, R"(l1tex__t_requests\S+\.sum)"), analysis.total(Space::Global).requests);
        QCOMPARE(counter(profile.output, R"(l1tex__t_sectors\S+\.sum)"), analysis.total(Space::Global).transactions);
    }

private:
    Measurement measure(const std::string& text, const MeasureOptions& options = {})
    {
        auto measurement =
            loadSketch({text}).and_then([&](const Kernel& kernel) { return m_measurer.measure(kernel, options); });
        if (!measurement)
            throw std::runtime_error(measurement.error().message);
        return std::move(*measurement);
    }

    Measurer m_measurer{loadSketch};
    QTemporaryDir m_folder;
    std::map<QString, std::future<ProgramRun>> m_checks;
};

QTEST_GUILESS_MAIN(DeviceTest)
#include "DeviceTest.moc"
