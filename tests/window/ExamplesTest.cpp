#include "app/window/model/Examples.h"
#include "app/window/builder/Pattern.h"
#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "app/window/views/PicturePainter.h"
#include "app/window/views/Pictures.h"
#include "app/window/views/Stage.h"
#include "core/analysis/Comparison.h"
#include "core/load/Load.h"
#include "tests/window/WindowDriver.h"

#include <QPainter>

using namespace warplens;
using namespace warplens::ui;
using test::WindowDriver;

namespace {

/// The comment under the title, as one line.
QString promiseOf(const Example& example)
{
    return example.text.section("//@", 0, 0).section('\n', 1).remove("//").simplified();
}

QStringList findingsOf(const Analysis& analysis)
{
    QStringList kinds;
    for (const Finding& finding : analysis.findings)
        kinds.append(qt(nameOf(finding.kind)));
    kinds.removeDuplicates();
    return kinds;
}

/// The lanes that the cells of a picture of the request stand for.
LaneMask lanesDrawnIn(const Picture& picture)
{
    LaneMask lanes = 0;
    for (int row = 0; row < picture.frame().rows.count; ++row) {
        for (int column = 0; column < picture.frame().columns.count; ++column) {
            const std::optional<Pointed> pointed = picture.pointAt({column, row});
            for (int lane = 0; pointed && lane < picture.scene().lanes(); ++lane)
                lanes |= pointed->mark.threads[picture.scene().threadOf(lane)] ? laneBit(lane) : 0;
        }
    }
    return lanes;
}

} // namespace

class ExamplesTest : public QObject {
    Q_OBJECT

private slots:
    void eachOpensOnTheVerdictThatItPromises()
    {
        const QMap<QString, QStringList> findings{{"race", {"race"}}, {"second-block", {"out-of-bounds"}}};
        WindowDriver driver;
        QVERIFY(allExamples().size() >= 20);
        for (const Example& example : allExamples()) {
            driver.choose(example.title);
            const QString shown =
                example.name + ": " + driver.badge() + "; " + driver.label("Reason") + "\n" + driver.remarks();
            QVERIFY2(promiseOf(example).contains(QRegularExpression("\\b" + driver.badge() + "\\b")),
                     qPrintable(shown));
            QVERIFY2(findingsOf(driver.session().result()->analysis()) == findings.value(example.name),
                     qPrintable(shown));
            QVERIFY2(driver.session().result()->kernel().program.assumptions.empty(), qPrintable(shown));
        }
    }

    void theirAdviceWorks_data()
    {
        QTest::addColumn<QString>("title");
        QTest::addColumn<QString>("box");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("badge");
        QTest::newRow("transpose") << "Tiled transpose" << "PAD value" << "2" << "clean";
        QTest::newRow("stride") << "Strides" << "STRIDE value" << "33" << "clean";
        QTest::newRow("large transpose") << "32 x 32 transpose" << "PAD value" << "1" << "clean";
        QTest::newRow("naive transpose") << "Transpose without a tile" << "Block x" << "4" << "4 sectors";
        QTest::newRow("pitch") << "Row pitch" << "PITCH value" << "1008" << "4 sectors";
        QTest::newRow("stencil") << "Stencil with a halo" << "PITCH value" << "48" << "clean";
        QTest::newRow("tensor tile") << "Tensor-core tile" << "BITS value" << "3" << "clean";
        QTest::newRow("AMD") << "AMD's scattered phases" << "MASK value" << "7" << "clean";
        QTest::newRow("Kepler") << "Kepler's 8-byte banks" << "PITCH value" << "16" << "clean";
    }

    void theirAdviceWorks()
    {
        QFETCH(QString, title);
        QFETCH(QString, box);
        QFETCH(QString, value);
        WindowDriver driver;
        driver.choose(title);
        driver.enter(box, value);
        QTEST(driver.badge(), "badge");
    }

    void everyBuiltPatternIsExactAndInBounds()
    {
        const std::pair<std::string, Dim3> texts[] = {
            {"//@ block 64", {64}},
            {"//@ block 4 4 4\n", {4, 4, 4}},
            {"//@ block 16 8\n__global__ void k(float* g) {\n  if (tx) { g[tx] = 0; } // }\n}\nint main() {}\n",
             {16, 8}}};
        const std::pair<std::string, int> types[] = {
            {"char", 1}, {"half", 2}, {"double", 8}, {"float3", 12}, {"float4", 16}};
        for (int variant = 0; variant < 3 * 5 * 7 * 4; ++variant) {
            const auto& [text, block] = texts[variant % 3];
            const auto& [type, bytes] = types[variant % 5];
            ui::Pattern pattern{.space = variant % 2 == 0 ? Space::Shared : Space::Global,
                                .isStore = variant % 4 < 2,
                                .type = type,
                                .typeBytes = bytes,
                                .shape = static_cast<ui::Pattern::Shape>(variant % 7)};
            const Amount amount = amountOf(pattern, {.block = block}, 48 << 10);
            pattern.amount = amount.high;
            const WrittenPattern written = withPattern(text, pattern, {.block = block}, amount);
            const Expected<Kernel> kernel = loadKernel({.text = written.text});
            QVERIFY2(kernel, (written.text + kernel.error_or({}).message).c_str());
            const Analysis analysis = analyze(*kernel).value();
            QCOMPARE(analysis.accesses.back().site(kernel->program).span.line, written.line);
            QVERIFY2(analysis.accesses.back().status == Status::Exact, written.text.c_str());
            QVERIFY2(!findingsOf(analysis).contains("out-of-bounds"), written.text.c_str());
        }
    }

    void picturesAgreeWithTheCountOnEveryGpu()
    {
        const std::string text =
            "//@ block 7 7 2\nfloat4* g; char* bytes; __shared__ double s[512]; __constant__ int c[8];\n"
            "if (tid % 5 != 0) g[3 * tid];\nbytes[3 * tid + 1];\ns[tid * 2 % 64];\ns[tid * 4] = 0;\nc[tid % 3];";
        WindowDriver driver;
        for (const Gpu* gpu : generations(defaultGpu())) {
            driver.session().document().replaceText("//@ gpu " + std::string(gpu->id) + "\n" + text);
            driver.settle();
            QVERIFY2(!driver.session().error(), qPrintable(driver.label("Reason")));
            for (int access = 0; access < 5; ++access) {
                driver.session().selectAccess(access);
                driver.settle();
                const Scene& scene = driver.session().result()->scene;
                const Picture& request = *driver.window().stage().requestView().picture();
                QCOMPARE(lanesDrawnIn(request), scene.step().request.active);
                if (scene.isOnChip())
                    QCOMPARE(request.frame().rows.count, scene.step().cost.transactions);
                QCOMPARE(driver.cellTexts(driver.window().stage().threadsView()).size(), access == 0 ? 78 : 98);
            }
        }
    }

    void aPictureDrawsWithoutAWidget()
    {
        WindowDriver driver("__shared__ float s[1024];\ns[32 * tx];");
        const auto picture = banksPicture(driver.session().result()->scene);
        QImage image(QSize(800, naturalHeight(*picture, 800)), QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        paintPicture(painter, image.size(), *picture);
        const QRect lastCell = layOut(*picture, image.size()).cellRect({0, 31});
        QCOMPARE(image.pixelColor(lastCell.topLeft() + QPoint(3, 3)), costColour(32));
    }
};

QTEST_MAIN(ExamplesTest)
#include "ExamplesTest.moc"
