#include "gpu/compile/Cache.h"
#include "tests/ptx/Support.h"

#include <QTest>

using namespace warplens;
using namespace warplens::test;

namespace {

Source cudaText(const QString& text)
{
    return {text.toStdString(), "kernel.cu"};
}

/// "line array text" for each row.
QStringList placesOf(const Analysed& result)
{
    QStringList places;
    for (const Access& access : result.analysis.accesses) {
        const Site& site = access.site(result.kernel.program);
        places.append(QString::number(site.span.line) +
                      QString::fromStdString(" " + access.arrayName(result.kernel.program) + ": " + site.text));
    }
    return places;
}

const Buffer& bufferNamed(const Analysed& result, std::string_view name)
{
    const auto found = std::ranges::find(result.kernel.program.buffers, name, &Buffer::name);
    return result.kernel.program.buffers.at(found - result.kernel.program.buffers.begin());
}

} // namespace

class CudaFilesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { SKIP_WITHOUT_NVRTC(); }

    void opensAProgramWithItsHeaders()
    {
        Source source = ptxTestFile("project/main.cu");
        QCOMPARE(listKernels(source), (std::vector<std::string>{"fill<4>", "scale"}));
        const Analysed result = analysedAsCompiled(source);
        QCOMPARE(placesOf(result),
                 QStringList({"23 tile: tile[threadIdx.x]", "25 tile: tile[0][0]",
                              "25 shape.cells: shape.cells[std::min<int>(threadIdx.x * STRIDE, shape.width)]"}));
        QCOMPARE(result.countsOn(23).transactions, 32);
        QCOMPARE(result.countsOn(25, "store").transactions, 8);

        source.overrides.values = {{"PAD", "1"}, {"kSide", "64"}, {"shape.width", "7"}};
        const Analysed padded = analysedAsCompiled(source);
        QCOMPARE(bufferNamed(padded, "tile").shape, (std::vector<std::int64_t>{64, 65}));
        QCOMPARE(padded.countsOn(23).transactions, 1);
        QCOMPARE(padded.countsOn(25, "store").transactions, 1);
    }

    void takesTemplateArgumentsFromALaunchOrASetting()
    {
        Source source = ptxTestFile("project/main.cu");
        source.overrides.kernel = "fill";
        QCOMPARE(analysedAsCompiled(source).kernel.program.name, "fill<4>");
        source.overrides.values["Step"] = "32";
        QCOMPARE(analysedAsCompiled(source).analysis.total(Space::Global).transactions, 32);
    }

    void leavesAnotherKernelsArgumentAlone()
    {
        const Source source = cudaText("//@ kernel b\n//@ set n = 8\n__global__ void a(int n) {}\n"
                                       "__global__ void b(int* p) { const int n = 2; p[threadIdx.x * n] = 0; }");
        QCOMPARE(analysedAsCompiled(source).analysis.total(Space::Global).transactions, 8);
    }

    void givesUnrolledCopiesOneRow()
    {
        const Analysed result = analysedAsCompiled(ptxTestFile("kernels/sgemm_tiled.cu"));
        QCOMPARE(placesOf(result),
                 QStringList({"11 a: a[row * n + k0 + tx]", "11 as: as[ty][tx]", "12 b: b[(k0 + ty) * n + col]",
                              "12 bs: bs[ty][tx]", "14 bs: bs[k][tx]", "14 as: as[ty][k]", "17 c: c[row * n + col]"}));
        const Site& merged = result.analysis.accesses[5].site(result.kernel.program);
        QCOMPARE(merged.note, "4 loads became one of 16 bytes");
        QCOMPARE(merged.formula.in(result.kernel.source.text), "[ty][k]");
    }

    void knowsTypesAndShapesBehindTemplates()
    {
        const Analysed result = analysedAsCompiled(ptxTestFile("kernels/transpose_double.cu"));
        const Buffer& tile = bufferNamed(result, "tile");
        QCOMPARE(tile.elementName, "double");
        QCOMPARE(tile.shape, (std::vector<std::int64_t>{16, 17}));
        QCOMPARE(tile.shapeSpans.at(1).in(result.kernel.source.text), "Tile + Pad");
        QCOMPARE(bufferNamed(result, "in").elementBytes, 8);
    }

    void compilesOnlyWhenTheCodeChanges()
    {
        Source source = ptxTestFile("kernels/transpose_naive.cu");
        const Analysed first = analysedAsCompiled(source);
        const int compilations = compile::compilationCount();
        source.text = QString::fromStdString("// A remark.\n\n" + source.text + "int main() {}\n")
                          .replace("n = 250", "n = 16")
                          .replace("block 32 8", "block 16")
                          .toStdString();
        const Analysed second = analysedAsCompiled(source);
        QCOMPARE(compile::compilationCount(), compilations);
        QCOMPARE(first.countsOn(7).requests, 4000);
        QCOMPARE(second.countsOn(9).requests, 32);
        source.text.replace(source.text.find("row < n"), 7, "row > n");
        analysedAsCompiled(source);
        QCOMPARE(compile::compilationCount(), compilations + 1);
    }

    void givesRegistersOnRequest()
    {
        const Source source = ptxTestFile("kernels/sgemm_registers.cu");
        const Analysed first = analysedAsCompiled(source);
        QVERIFY(!first.kernel.registers);
        const std::optional<int> registers = fetchRegisters(first.kernel);
        QVERIFY(registers > 64);
        QCOMPARE(analysedAsCompiled(source).kernel.registers, registers);
    }

    void usesTheNearestCodeForOtherGpus()
    {
        for (const char* gpu : {"sm_20", "gfx942"}) {
            Source source = ptxTestFile("kernels/transpose_tiled.cu");
            source.overrides.gpu = gpu;
            const Analysed result = analysedAsCompiled(source);
            QCOMPARE(result.countsOn(12, "load").worst, 32);
            QVERIFY(result.kernel.notes.at(0).contains("cannot compile for this GPU"));
        }
    }

    void readsWindowsText()
    {
        const Analysed result = analysedAsCompiled(cudaText("\uFEFF#define AT(i) \\\r\n\t(2 * (i))\r\n__global__ void "
                                                            "k(int* p) {\r\n\t/* é */ p[AT(threadIdx.x)] = 0;\r\n}"));
        const Span span = result.kernel.program.sites.at(0).span;
        QCOMPARE(std::pair(span.line, span.column), std::pair(4, 10));
        QCOMPARE(result.analysis.total(Space::Global).transactions, 8);
    }

    void reportsErrorsWhereTheyAre_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* name, const char* text, const char* place, const char* message) {
            QTest::newRow(name) << QString(text) << QString(place) << QString(message);
        };
        add("undefined", "int main() {}\n\n__global__ void k(int* p) { __shared__ int s[4]; p[0] = oops; }", "3 oops",
            "\"oops\" is undefined");
        add("no semicolon", "__global__ void k(int* p) {\n  p[0] = 1\n}", "3 }", "expected a \";\"");
        add("missing header", "#include \"sizes.h\"\n__global__ void k(int* p) { p[SIZE] = 0; }", "2 SIZE",
            "sizes.h, which could not be found");
        add("missing folder", "//@ include nowhere\n__global__ void k() {}", "1 nowhere", "there is no folder");
        add("several kernels", "__global__ void a() {}\n__global__ void b() {}", "1 a", "choose a or b");
        add("misspelt kernel", "//@ kernel scael\n__global__ void scale() {}", "1 scael", "did you mean 'scale'?");
        add("bare template", "template <int N> __global__ void k() {}", "1 k", "give its arguments <int N>");
        add("wrong arguments", "//@ kernel k<float>\ntemplate <int N> __global__ void k() {}", "1 k<float>", "");
        add("misspelt argument", "//@ set cuont = 1\n__global__ void k(int count) {}", "1 cuont",
            "did you mean 'count'?");
        add("a pointer's value", "//@ set p = 1\n__global__ void k(int* p) {}", "1 p", "is a pointer");
        add("data for a struct", "//@ data p[4] = i\nstruct S { int a; float b; };\n__global__ void k(S* p) {}", "1 p",
            "one kind of number");
        add("launch bounds", "//@ block 256\n__global__ void __launch_bounds__(128) k() {}", "1 256",
            "at most 128 threads");
        add("a fragment", "s[threadIdx.x] = 0;", "1 ", "analyse the text as written");
    }

    void reportsErrorsWhereTheyAre()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const Source source = cudaText(text);
        const Expected<Kernel> kernel = loadKernel(source, compileKernel);
        QVERIFY(!kernel);
        const Diagnostic& error = kernel.error();
        QVERIFY2(QString::fromStdString(error.message).contains(message), error.message.c_str());
        QTEST(QString::fromStdString(std::to_string(error.span.line) + " " + std::string(error.span.in(source.text))),
              "place");
    }
};

QTEST_GUILESS_MAIN(CudaFilesTest)
#include "CudaFilesTest.moc"
