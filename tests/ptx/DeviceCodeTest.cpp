#include "core/source/DeviceCode.h"
#include "core/source/AccessText.h"

#include <QTest>

using namespace warplens;

class DeviceCodeTest : public QObject {
    Q_OBJECT

private slots:
    void keepsOnlyWhatTheKernelNeeds_data()
    {
        QTest::addColumn<QString>("kept");
        const auto add = [](const char* code, const char* kept) {
            QTest::newRow(code) << QString(kept == nullptr ? code : kept);
        };
        add("int main() { if (x) { k<<<1, 2>>>(); } }", "");
        add("void used(int);", "");
        add("std::vector<int> used = {1, 2};", "");
        add("struct Timer { void start() { clock(); } };", "");
        add("using namespace std::chrono;", "");
        add("PYBIND11_MODULE(x, m) { m.def(\"f\", &f); }", "");
        add("__global__ void other() {}", "");
        add("template __global__ void k<4>(int);", "");
        add("Timer::Timer() : a{1}, b(2) { go(); }", "");
        add("struct used { int a; void print() const { std::cout << a; } __device__ int get() { return a; } };",
            "struct used { int a; __device__ int get() { return a; } };");
        add("namespace a { extern \"C\" { void f() {} } }", "namespace a { extern \"C\" { } }");
        add("const int base = 2, unused = 1; constexpr int used = base << 1; // why",
            "const int base = 2, unused = 1; constexpr int used = base << 1;");
        add("typedef struct { float x; } used;", nullptr);
        add("enum Side { left, used = 3 };", nullptr);
        add("template <int N = (1 > 2)> constexpr int used() { return N; }", nullptr);
        add("inline __host__ __device__ bool operator<(A a, A b) { return a.x < b.x; }", nullptr);
        add("__constant__ float taps[3] = {1, 2, 3};", nullptr);
        add("#define BOTH __host__ __device__\nBOTH int f() { return 1; }",
            "#define BOTH __host__ __device__ BOTH int f() { return 1; }");
        add("const int side = 4;\n#define used \\\r\n side", "const int side = 4; #define used \\ side");
        add("void f() {\n#define INNER 1\n}", "#define INNER 1");
    }

    void keepsOnlyWhatTheKernelNeeds()
    {
        const std::string kernel = "__global__ void k() { used; }";
        const std::string text = kernel + "\n" + QTest::currentDataTag();
        const Outline outline(text);
        const std::vector<WrittenKernel> kernels = findKernels(outline);
        const std::string blanked = DeviceCode({&outline}, &kernels.at(0), "k").blanked(outline);
        QVERIFY(blanked.starts_with(kernel));
        QCOMPARE(blanked.size(), text.size());
        QCOMPARE(std::ranges::count(blanked, '\n'), std::ranges::count(text, '\n'));
        QTEST(QString::fromStdString(blanked.substr(kernel.size())).simplified(), "kept");
    }

    void findsKernelsAndTheirArguments()
    {
        const Outline outline(
            "__global__ void declared(int);\n"
            "namespace a::b { template <class T, int N> static __global__ void __launch_bounds__(N * 2)\n"
            "sum(const T* __restrict__ in, Pair<T, 2> pair, float rows[][4], int (*tile)[8], unsigned, int n = 1 < 2) "
            "{} }\n"
            "void run() { a::b::sum<Vec<int>, 4><<<1, 1>>>(); }");
        const std::vector<WrittenKernel> kernels = findKernels(outline);
        QCOMPARE(kernels.size(), 1);
        QStringList names;
        for (const WrittenVariable& argument : kernels[0].arguments)
            names.append(QString::fromStdString(argument.name));
        QCOMPARE(names.join(','), "in,pair,rows,tile,,n");
        QCOMPARE(findInstances(outline, kernels[0]), std::vector<std::string>{"a::b::sum<Vec<int>, 4>"});
    }

    void findsTheAccessInItsStatement_data()
    {
        QTest::addColumn<QString>("load");
        QTest::addColumn<QString>("store");
        const auto add = [](const char* code, const char* load, const char* store) {
            QTest::newRow(code) << QString(load) << QString(store);
        };
        add("s[i][j] = s[j][i].x;", "s[j][i].x", "s[i][j]");
        add("s[i] += g[s[i]];", "s[i]", "s[i]");
        add("s[0] =\n s[1] + s[2];\ns[3];", "s[1] and 1 more", "s[0]");
        add("if (s[0])\n s[1] = 0;", "s[0]", "s[…]");
        add("*(int4*)(s + 4 * i) = v;", "s + 4 * i", "s + 4 * i");
        add("float* p = f(); p[i] = sums[i];", "s[…]", "p[i]");
    }

    void findsTheAccessInItsStatement()
    {
        const Outline outline(QTest::currentDataTag());
        const AccessFinder finder(outline, {"s", "g"});
        QTEST(QString::fromStdString(finder.find({.line = 1}, "s", Operation::Load).text), "load");
        QTEST(QString::fromStdString(finder.find({.line = 1}, "s", Operation::Store).text), "store");
    }
};

QTEST_GUILESS_MAIN(DeviceCodeTest)
#include "DeviceCodeTest.moc"
