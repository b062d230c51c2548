#include "core/analysis/Irregular.h"
#include "core/report/Reports.h"
#include "tests/support/Dice.h"
#include "tests/support/Sketches.h"

#include <QTest>
#include <fmt/format.h>

using namespace warplens;
using namespace warplens::test;

namespace {

/// Writes kernels whose addresses, conditions and data depend on blockIdx in many ways, regular and not.
class KernelWriter {
public:
    explicit KernelWriter(unsigned seed) : m_dice(seed) {}

    std::string kernel()
    {
        const std::string_view grid = m_dice.among({"40", "97", "12 9", "16 16", "5 4 6"});
        const char* oldGpu = grid == "5 4 6" ? "sm_20" : "sm_13";
        std::string text = fmt::format(
            "//@ gpu {}\n//@ block {}\n//@ grid {}\n//@ data table[4096] = i * 7 % 61\n"
            "const int* table; float* g; double* wide; int* notes; const int* opaque; __device__ char bounded[{}];\n"
            "__shared__ int s[512]; __constant__ float c[4096];\n"
            "int x = bx * blockDim.x + tx, y = by * blockDim.y + ty; int v = x; unsigned u = y; long long w = bz;\n",
            m_dice.among({"sm_90", "sm_90", oldGpu, "sm_20", "gfx942"}),
            m_dice.among({"32", "48", "16 4", "8 8", "64"}), grid, m_dice.among({500, 3000, 100'000}));
        for (int count = m_dice.between(1, 4); count > 0; --count)
            text += statement(2);
        return text;
    }

private:
    std::string number()
    {
        return std::to_string(m_dice.among({1, 2, 3, 4, 7, 8, 16, 31, 32, 33, 64, 100, 128, 1000, 4099}));
    }

    std::string expression(int depth)
    {
        if (depth == 0)
            return m_dice.among<std::string>(
                {"x", "x", "y", "v", "u", "w", "bx", "by", "tx", "lane", "blockIdx.x", number()});
        const std::string a = expression(depth - 1);
        const std::string b = expression(m_dice.between(0, depth - 1));
        switch (m_dice.between(0, 15)) {
        case 0: return fmt::format("({} {} {})", a, m_dice.among({"*", "-", "-", "^", "|", "&"}), b);
        case 1:
        case 2: return fmt::format("({} {} {})", a, m_dice.among({"/", "%", "&", "|", "^", "& ~", "^ ~"}), number());
        case 3: return fmt::format("({} {} {})", a, m_dice.among({"<<", ">>", ">>"}), m_dice.between(0, 7));
        case 4: return fmt::format("{}((int){}, (int){})", m_dice.among({"min", "max"}), a, b);
        case 5: return fmt::format("({} ? {} : {})", condition(depth - 1), a, b);
        case 6:
            return fmt::format("({}){}",
                               m_dice.among({"unsigned", "int", "short", "unsigned char", "size_t", "int)(float"}), a);
        case 7: return fmt::format("{}[{} & 511]", m_dice.among({"table", "s", "notes", "opaque"}), a);
        case 8: return fmt::format("({} * {})", a, m_dice.among({"1000003", "-32", "16777216", "2654435761u"}));
        case 9: return fmt::format("__shfl_xor_sync(~0u, {}, 1)", a);
        case 10:
        case 11: return fmt::format("({} + {})", a, b);
        default: return fmt::format("({} * {} + {})", a, number(), b);
        }
    }

    std::string condition(int depth)
    {
        const std::string a = expression(depth);
        const char* comparison = m_dice.among({"<", "<", "<=", ">", ">=", "==", "!="});
        return fmt::format("{} {} {}", a, comparison,
                           m_dice.oneIn(3) ? expression(depth) : std::to_string(m_dice.between(0, 300)));
    }

    std::string statement(int depth)
    {
        const std::string index = expression(m_dice.between(0, 2));
        const std::string value = expression(m_dice.between(0, 1));
        switch (m_dice.between(depth > 0 ? 0 : 4, 13)) {
        case 0:
        case 1: {
            const std::string test = condition(m_dice.between(0, 1));
            const std::string body = statement(depth - 1);
            return fmt::format("if ({}) {{\n{}}} else {{\n{}}}\n", test, body, statement(depth - 1));
        }
        case 2: return fmt::format("for (int k = x; k < 1500; k += 700) {{\nv = k;\n{}}}\n", statement(depth - 1));
        case 3: return fmt::format("if ({}) return;\n", condition(1));
        case 4: return fmt::format("{0} = {1};\ng[{0}];\n", m_dice.among({"v", "u", "w"}), index);
        case 5:
            return fmt::format("s[{}] = {};\n__syncthreads();\n",
                               m_dice.among<std::string>({"tid", "0", "tid % 32", index}), value);
        case 6: return fmt::format("notes[{}] = {};\ng[notes[tx]];\n", m_dice.among<std::string>({"tx", index}), value);
        default: return fmt::format("{}[{}];\n", m_dice.among({"g", "g", "wide", "bounded", "c"}), index);
        }
    }

    Dice m_dice;
};

/// Everything that a user can see of an analysis.
std::string reportOf(const Kernel& kernel, const Analysis& analysis)
{
    std::string report = analysisJson(kernel, analysis);
    for (const Extent& extent : analysis.extents)
        report += fmt::format("{}..{}\n", extent.begin, extent.end);
    for (const Access& access : analysis.accesses)
        report += fmt::format("{} {} {}\n", kernel.launch.grid.flatten(access.worstAt.block), access.worstAt.warp,
                              access.worstAt.step);
    return report;
}

} // namespace

class EquivalenceTest : public QObject {
    Q_OBJECT

private slots:
    void shortCutsGiveTheSameReportAsEveryBlock()
    {
        const int rounds =
            qEnvironmentVariableIsSet("WARPLENS_ROUNDS") ? qEnvironmentVariableIntValue("WARPLENS_ROUNDS") : 500;
        int provedWhole = 0;
        int parted = 0;
        for (int seed = 0; seed < rounds; ++seed) {
            const std::string text = KernelWriter(seed).kernel();
            const auto [kernel, analysis] = analysed(text);
            const Expected<Analysis> plain = analyze(kernel, {.provesEquivalence = false});
            if (reportOf(kernel, analysis) != reportOf(kernel, *plain))
                QFAIL(fmt::format("seed {}:\n{}", seed, text).c_str());
            provedWhole += analyze(kernel, {.sample = kernel.launch.grid.count() / 3})->isComplete() ? 1 : 0;
            parted += findIrregularSites(kernel, Places(kernel.program)).empty() ? 0 : 1;
        }
        QVERIFY2(provedWhole > rounds / 5 && parted > rounds / 50, "the kernels must exercise the proof");
    }

    void scatteredAccessesRunApartWithTheSameReport_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("overruns on one line") << "if (tx % 3 == 0) small[where[i]] = small[i];";
        QTest::newRow("a race beside it") << "s[tx / 2] = tx; g[where[i]]; g[i];";
        QTest::newRow("a race within it") << "s[tx] = 1; __syncthreads(); s[where[i] % 64] = tx; s[tx]; g[i];";
        QTest::newRow("an overflow in each") << "g[(where[i] * 3000000 & 63)]; g[(i + 1) * 1000000000 & 63];";
        QTest::newRow("both at one place") << "\n#define BOTH g[i] + g[where[i]]\nBOTH;";
        QTest::newRow("through memory") << "s[tx] = where[i]; __syncthreads(); g[s[63 - tx]] = g[i];";
    }

    void scatteredAccessesRunApartWithTheSameReport()
    {
        QFETCH(QString, text);
        const auto [kernel, analysis] = analysed(
            "//@ block 64\n//@ grid 500\n//@ data where[32000] = random(0, 1000)\nconst int* where; float* g;\n"
            "__device__ float small[999]; __shared__ int s[64]; int i = bx * 64 + tx;\n" +
            text.toStdString());
        QVERIFY(!findIrregularSites(kernel, Places(kernel.program)).empty());
        QCOMPARE(reportOf(kernel, analysis), reportOf(kernel, *analyze(kernel, {.provesEquivalence = false})));
    }

    void provesRegularLaunchesInFewRuns_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("edges") << "int x = bx * 32 + tx, y = by * 8 + ty; if (x < 31001 && y < 7003) g[y * 31001 + x];";
        QTest::newRow("clamped") << "g[min(max(by * 8 + ty - 1, 0), 7999) * 32000 + min(bx * 32 + tx + 1, 31999)];";
        QTest::newRow("flattened") << "int i = (by * gridDim.x + bx) * 256 + tid; g[i / 4 * 8 + i % 4];";
        QTest::newRow("parity") << "if (bx % 2 == 0) g[by * 64 + (tx << (by & 1))];";
        QTest::newRow("grid-stride") << "for (size_t i = bx * 32 + tx; i < 1000003; i += 32 * gridDim.x) g[i];";
    }
    void provesRegularLaunchesInFewRuns()
    {
        QFETCH(QString, text);
        const Analysed result =
            analysed("//@ block 32 8\n//@ grid 1000 1000\nfloat* g;\n" + text.toStdString(), {}, {.sample = 200});
        QVERIFY(result.analysis.isComplete());
    }
};

QTEST_APPLESS_MAIN(EquivalenceTest)
#include "EquivalenceTest.moc"
