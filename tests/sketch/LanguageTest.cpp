#include "core/load/Load.h"
#include "core/sketch/Vocabulary.h"
#include "tests/sketch/Cases.h"
#include "tests/support/Sketches.h"

#include <QTest>

using namespace warplens;
using namespace warplens::test;

namespace {

std::vector<SketchCase> allCases()
{
    std::vector<SketchCase> all;
    for (const char* topic : {"builtins", "control", "errors", "fragments", "functions", "kernels", "macros", "memory",
                              "settings", "types"}) {
        for (const auto& [name, text] : sketchCases(std::string(topic) + ".txt"))
            all.push_back({topic + (": " + name), text});
    }
    return all;
}

QString textAt(const Analysed& result, Span span)
{
    return QString::fromUtf8(span.in(result.kernel.source.text));
}

} // namespace

class LanguageTest : public QObject {
    Q_OBJECT

private slots:
    void meetsExpectations_data()
    {
        QTest::addColumn<QString>("text");
        for (const auto& [name, text] : allCases())
            QTest::newRow(name.c_str()) << QString::fromStdString(text);
    }

    void meetsExpectations()
    {
        QFETCH(QString, text);
        const std::string faults = faultsOf(text.toStdString());
        QVERIFY2(faults.empty(), faults.c_str());
        const QString asWindowsSavesIt = QChar(QChar::ByteOrderMark) + text.replace("\n", "\r\n");
        QCOMPARE(QString::fromStdString(faultsOf(asWindowsSavesIt.toStdString())), "");
    }

    void everyPrefixGivesAProgramOrAMessage()
    {
        // Other lengths are other runs of the same code, and all of them would take a minute.
        constexpr std::size_t kStep = 7;
        for (std::size_t start = 0; const auto& [name, text] : allCases()) {
            for (std::size_t length = start++ % kStep; length < text.size(); length += kStep) {
                const Expected<Kernel> kernel = loadKernel({.text = text.substr(0, length)});
                QVERIFY2(kernel || (kernel.error().span.isValid() && kernel.error().span.end <= length),
                         (kernel ? "" : kernel.error().message + "\n" + text.substr(0, length)).c_str());
            }
        }
    }

    void describesSites()
    {
        const Analysed result =
            analysed("#define AT(i) tile[i][0]\n"
                     "typedef float real; __shared__ real tile[32][32 + 1];\n"
                     "for (int j = 0, k = 1; j < 2; ++j)\n"
                     "  for (int m = 0; m < 2; m++) /* é */ k = *(int*)&tile[tx] [j +\n m] + AT(j);\n");
        const Program& program = result.kernel.program;
        QCOMPARE(program.sites.size(), 2U);
        const Site& written = program.sites[0];
        QCOMPARE(written.text, "*(int*)&tile[tx] [j + m]");
        QCOMPARE(std::pair(written.span.line, written.span.column), std::pair(4, 43));
        QCOMPARE(textAt(result, written.formula), "[tx] [j +\n m]");
        QCOMPARE(written.loopVariables.size(), 2U);
        QCOMPARE(written.loopVariables[0].name + written.loopVariables[1].name, "jm");
        QCOMPARE(program.sites[1].text, "AT(j)");
        QVERIFY(!program.sites[1].formula.isValid());

        const Buffer& tile = program.buffers[written.buffer];
        QCOMPARE(tile.elementName, "real");
        QCOMPARE(tile.shape, (std::vector<std::int64_t>{32, 33}));
        QCOMPARE(textAt(result, tile.span), "tile");
        QCOMPARE(textAt(result, tile.shapeSpans[1]), "32 + 1");
        QCOMPARE(program.conditions[1].text, "m < 2");
    }

    void describesArguments()
    {
        const Analysed result =
            analysed("//@ set n = 7\n__global__ void scale(double* out, unsigned n) { out[n] = 0; }");
        const std::vector<Argument>& arguments = result.kernel.program.arguments;
        QCOMPARE(result.kernel.program.name, "scale");
        QCOMPARE(arguments.size(), 2U);
        QCOMPARE(arguments[0].typeName, "double*");
        QCOMPARE(result.kernel.program.buffers[arguments[0].buffer].name, "out");
        QCOMPARE(arguments[1].type, Type::U32);
        QCOMPARE(arguments[1].bits, 7U);
    }

    void overridesWinAndMustMatch()
    {
        const std::string text = "#define PITCH 32\n__shared__ float s[2048];\ns[tx * PITCH];";
        QCOMPARE(analysed(text, {.values = {{"PITCH", "33"}}}).countsOn(3).transactions, 1);
        const auto misspelt = loadKernel({.text = text, .overrides = {.values = {{"pitch", "33"}}}});
        QVERIFY(!misspelt && misspelt.error().message.ends_with("did you mean 'PITCH'?"));
    }

    void listsWords()
    {
        const std::vector<SketchWord>& words = sketchWords();
        QVERIFY(std::ranges::adjacent_find(words, {}, &SketchWord::word) == words.end());
        QCOMPARE(std::ranges::find(words, "swizzle", &SketchWord::word)->signature, "swizzle(B, M, S, offset)");
        QCOMPARE(std::ranges::find(words, "float4", &SketchWord::word)->kind, SketchWord::Kind::Type);
    }
};

QTEST_GUILESS_MAIN(LanguageTest)
#include "LanguageTest.moc"
