#include "app/window/editor/Editor.h"
#include "app/window/frame/FileCommands.h"
#include "gpu/compile/Cache.h"
#include "tests/ptx/Support.h"
#include "tests/window/WindowDriver.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTextBlock>

using namespace warplens;
using namespace warplens::test;

namespace {

const QString kTwoKernels = R"(//@ mode compiled
#include <vector>
__global__ void strided(float* out, const int* where, int stride) {
  out[threadIdx.x * stride] = 1;
  out[where[threadIdx.x]] = 2;
}
__global__ void sums(float* out) {
  __shared__ float s[128];
  for (int i = 0; i < 4; ++i) s[32 * i + threadIdx.x] = out[i];
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < 4; ++i) sum += s[4 * threadIdx.x + i];
  out[threadIdx.x] = sum;
}
int main() { std::vector<int> unused; }
)";

Expected<Kernel> load(const Source& source)
{
    return loadKernel(source, compileKernel);
}

int lineOf(WindowDriver& driver, const QString& code)
{
    return static_cast<int>(driver.text().left(driver.text().indexOf(code)).count('\n')) + 1;
}

QRgb backgroundOf(WindowDriver& driver, const QString& code)
{
    ui::Editor& editor = driver.window().editor();
    const QTextCursor start(editor.document()->findBlockByNumber(lineOf(driver, code) - 1));
    return editor.viewport()->grab().toImage().pixel(editor.cursorRect(start).center() + QPoint(6, 0));
}

void clickAccess(WindowDriver& driver, const QString& text)
{
    const ui::Result& result = *driver.session().result();
    const auto access = std::ranges::find(result.analysis().accesses, text.toStdString(), [&](const Access& other) {
        return other.site(result.kernel().program).text;
    });
    auto& list = driver.find<QAbstractItemView>("Table of accesses");
    driver.click(*list.viewport(),
                 list.visualRect(list.model()->index(static_cast<int>(access - result.analysis().accesses.begin()), 0))
                     .center());
}

} // namespace

class CompiledModeTest : public QObject {
    Q_OBJECT

private slots:
    void choosesAKernelAndChangesItsArguments()
    {
        SKIP_WITHOUT_NVRTC();
        WindowDriver driver(kTwoKernels, load);
        QTRY_VERIFY(driver.shows("strided"));
        driver.click("strided");
        QVERIFY(driver.text().contains("//@ kernel strided\n"));
        QCOMPARE(driver.find<QLineEdit>("Argument stride").placeholderText(), "assumed 1");
        QVERIFY(driver.find<QLineEdit>("Argument where").placeholderText().startsWith("data needed"));

        QTRY_VERIFY_WITH_TIMEOUT(driver.session().result()->kernel().registers, 30'000);
        const int compilations = compile::compilationCount();
        driver.enter("Argument stride", "8");
        QCOMPARE(driver.badgeOn(lineOf(driver, "* stride]")), "32 sectors");
        driver.enter("Argument where", "i * 4");
        QVERIFY(driver.text().contains("//@ data where[32] = i * 4\n"));
        QCOMPARE(driver.badgeOn(lineOf(driver, "out[where")), "16 sectors");
        driver.enter("Block x", "16");
        QCOMPARE(compile::compilationCount(), compilations);

        driver.click("Argument where");
        driver.press("Ctrl+A, Del, Return");
        QVERIFY(!driver.text().contains("//@ data"));
    }

    void followsAMergedAccessToItsLineAndItsPtx()
    {
        SKIP_WITHOUT_NVRTC();
        WindowDriver driver("//@ kernel strided\n" + kTwoKernels, load);
        auto& kernels = driver.find<QComboBox>("Kernels");
        QTRY_COMPARE(kernels.count(), 2);
        QTest::keyClick(&kernels, Qt::Key_Down);
        driver.settle();
        clickAccess(driver, "s[4 * threadIdx.x + i]");
        QCOMPARE(driver.session().result()->scene.site().span.line, lineOf(driver, "sum += s"));
        QVERIFY(backgroundOf(driver, "sum += s") != backgroundOf(driver, "= out[i]"));
        driver.click("Show PTX");
        QVERIFY(driver.label("PTX note").contains("4 loads became one of 16 bytes"));
        QCOMPARE(driver.find<QPlainTextEdit>("PTX of the access").toPlainText().count("ld.shared.f32"), 4);

        driver.click("As written");
        QCOMPARE(driver.badgeOn(lineOf(driver, "sum += s")), "4-way");
        QVERIFY(!driver.shows("PTX of the access"));
    }

    void showsTheCompilersErrorAndKeepsThePicture()
    {
        SKIP_WITHOUT_NVRTC();
        WindowDriver driver("//@ kernel sums\n" + kTwoKernels, load);
        const std::size_t at = driver.session().document().text().find("= sum;");
        driver.session().document().apply({at + 2, at + 5, "summ"});
        driver.settle();
        QCOMPARE(driver.session().error().value().span.in(driver.session().document().text()), "summ");
        QVERIFY(driver.label("Summary").startsWith("Stale"));
    }

    void offersCompiledModeForWhatASketchCannotSay()
    {
        SKIP_WITHOUT_NVRTC();
        WindowDriver driver("__global__ void k(float* out) {\n  auto twice = [](int i) { return 2 * i; };\n  "
                            "out[twice(threadIdx.x)] = 0;\n}\n",
                            load);
        driver.click("Analyse as compiled");
        QCOMPARE(driver.badgeOn(lineOf(driver, "out[twice")), "8 sectors");
    }

    void offersWrittenModeWithoutACompiler()
    {
        const auto noCompiler = [](const Source& source) { return loadKernel(source); };
        WindowDriver driver("//@ kernel sums\n" + kTwoKernels, noCompiler);
        driver.click("Analyse as written");
        QCOMPARE(driver.badgeOn(lineOf(driver, "sum += s")), "4-way");
    }

    void opensPtx()
    {
        WindowDriver driver({}, load);
        QVERIFY(driver.window().files().open(WARPLENS_SOURCE_DIR "/tests/ptx/kernels/triton_softmax.ptx"));
        driver.settle();
        driver.click("Arguments");
        QCOMPARE(driver.find<QLineEdit>("Argument param_2").text(), "781");
        QVERIFY(!driver.find("As written").isEnabled());
        QVERIFY(driver.label("Summary").contains("1,422 sectors"));
    }
};

QTEST_MAIN(CompiledModeTest)
#include "CompiledModeTest.moc"
