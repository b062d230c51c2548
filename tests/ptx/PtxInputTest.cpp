#include "tests/ptx/Support.h"
#include "tests/support/Dice.h"

#include <QTest>

using namespace warplens;
using namespace warplens::test;

/// PTX as it may arrive: broken, huge, or saved on another system.
class PtxInputTest : public QObject {
    Q_OBJECT

private slots:
    void refusesWithTheLine_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("refusal");
        const auto add = [](const char* name, const QString& body, const char* refusal) {
            QTest::newRow(name) << body << QString(refusal);
        };
        add("misspelt", "addd.u32 %r1, %t, 1;", "line 4: 'addd.u32' is not a PTX instruction");
        add("no semicolon", "add.u32 %r1, %t, 1", "line 5: expected ';'");
        add("undeclared", "add.u32 %r32, %t, 1;", "line 4: '%r32' is not declared");
        add("no label", "bra AWAY;", "line 4: 'AWAY' is not declared");
        add("label twice", "L:\nL:", "line 5: 'L' is already defined");
        add("too few operands", "mad.lo.u32 %r1, %t;", "line 4: 'mad.lo.u32' needs more operands");
        add("bad number", "mov.u32 %r1, 09x;", "line 4: '09x' is not a number");
        add("deep blocks", QString(300, '{'), "line 4: blocks are nested more than 256 deep");
        add("deep brackets", "mov.b32 %r1, " + QString(300, '{'), "line 4: brackets are nested more than 256 deep");
        add("many tokens", QString(4'000'000, ';'), "line 4: the text has more than 4 million tokens");
        add("recursion", "call k;", "line 4: this call is recursive");
        add("a pointer's value", "st.global.u32 [%g], 0; cvta.to.global.u64 %d1, %g;\n//@ set param_7 = 1",
            "line 5: the kernel has no argument or constant 'param_7'");
        add("a value out of range", "\n//@ set param_1 = 5000000000",
            "line 5: the argument 'param_1' holds 0 to 4294967295");
        add("a formula", "\n//@ set param_1 = tid", "line 5: the argument 'param_1' needs a plain number");
    }

    void refusesWithTheLine()
    {
        QFETCH(QString, body);
        QFETCH(QString, refusal);
        QCOMPARE(QString::fromStdString(refusalOf(ptxKernel(body.toStdString()))).left(refusal.size()), refusal);
    }

    void refusesCallsThatMultiply()
    {
        Source source = ptxKernel("call f40;");
        source.text += ".func f0 { ret; }";
        for (int depth = 1; depth <= 40; ++depth)
            source.text += QString(".func f%1 { call f%2; call f%2; }").arg(depth).arg(depth - 1).toStdString();
        QVERIFY(refusalOf(source).contains("with its calls inlined"));
    }

    void readsWindowsText()
    {
        Source source = ptxTestFile("kernels/triton_transpose.ptx");
        const Counts clean = analysedAsCompiled(source).analysis.total(Space::Shared);
        source.text =
            "\xEF\xBB\xBF// Größe\r\n" + QString::fromStdString(source.text).replace("\n", "\r\n").toStdString();
        QCOMPARE(analysedAsCompiled(source).analysis.total(Space::Shared), clean);
    }

    void readsLoneCarriageReturns()
    {
        Source source = ptxKernel("// a remark\naddd.u32 %r1, %t, 1;");
        std::ranges::replace(source.text, '\n', '\r');
        QVERIFY(refusalOf(source).starts_with("line 5: 'addd.u32'"));
    }

    void choosesAmongEntries()
    {
        Source source{".entry _Z5firstv() { ret; }\n.entry _ZN2ns6secondEv() { ret; }", "two.ptx"};
        QCOMPARE(listKernels(source), (std::vector<std::string>{"first", "second"}));
        QVERIFY(refusalOf(source).contains("choose first or second"));
        source.overrides.kernel = "second";
        QCOMPARE(analysedAsCompiled(source).kernel.program.entry, "_ZN2ns6secondEv");
    }

    void readsOnlyTheChosenEntry()
    {
        Source source{".entry a() { { ? } // }\n/* } */ .pragma \"}\"; }\n.entry b() {\n addd.u32 %r, 1; }", "two.ptx"};
        QCOMPARE(listKernels(source), (std::vector<std::string>{"a", "b"}));
        source.overrides.kernel = "b";
        QVERIFY(refusalOf(source).starts_with("line 4: 'addd.u32'"));
        source.overrides.kernel = "a";
        QVERIFY(refusalOf(source).starts_with("line 1: expected an instruction"));
    }

    void survivesDamage()
    {
        Dice dice(7);
        int loaded = 0;
        int refused = 0;
        for (const char* name : {"kernels/triton_cumsum.ptx", "kernels/triton_matmul_narrow.ptx"}) {
            const Source whole = ptxTestFile(name);
            const auto anywhere = [&] { return dice.between(0, static_cast<int>(whole.text.size()) - 100); };
            for (int round = 0; round < 150; ++round) {
                Source source = whole;
                source.text.replace(anywhere(), dice.between(0, 8), whole.text.substr(anywhere(), dice.between(0, 8)));
                const Expected<Kernel> kernel = loadKernel(source, compileKernel);
                QVERIFY(kernel || !kernel.error().message.empty());
                ++(kernel ? loaded : refused);
            }
        }
        QVERIFY(loaded > 30 && refused > 30);
    }
};

QTEST_GUILESS_MAIN(PtxInputTest)
#include "PtxInputTest.moc"
