#include "core/analysis/Inspection.h"
#include "tests/ptx/Support.h"

#include <QTest>

using namespace warplens;
using namespace warplens::test;

namespace {

/// %r1 is the address of s[stride * t].
QString at(int stride)
{
    return QString("mad.lo.u32 %r1, %t, ") + QString::number(4 * stride) + ", %s; ";
}

/// Loads from offsets of %r1, whose values are all used.
QString loads(std::initializer_list<int> offsets, const QString& type = "u32")
{
    QString text;
    for (const int offset : offsets)
        text += "ld.shared." + type + " %r2, [%r1+" + QString::number(offset) + "]; st.global.u32 [%g], %r2;\n";
    return text;
}

QString stores(std::initializer_list<int> offsets)
{
    QString text;
    for (const int offset : offsets)
        text += "st.shared.u32 [%r1+" + QString::number(offset) + "], %t;\n";
    return text;
}

Analysed analysedBody(const QString& body, const std::string& settings = {})
{
    return analysedAsCompiled(ptxKernel(body.toStdString(), settings));
}

QString findingsOf(const Analysed& result)
{
    QStringList kinds;
    for (const Finding& finding : result.analysis.findings)
        if (finding.isError)
            kinds.append(QString::fromStdString(std::string(nameOf(finding.kind))));
    return kinds.join(' ');
}

} // namespace

class PtxTest : public QObject {
    Q_OBJECT

private slots:
    void computesAsTheGpuDoes_data()
    {
        QTest::addColumn<quint32>("checksum");
        for (const auto& row : ptxTestTable("instructions.tsv"))
            QTest::newRow(row[0].c_str()) << static_cast<quint32>(std::stoul(row[1]));
    }

    void computesAsTheGpuDoes()
    {
        Source source = ptxTestFile("harness/instruction.ptx");
        source.text = QString::fromStdString(source.text)
                          .replace("INSTRUCTIONS", QTest::currentDataTag())
                          .replace("ENDING", "mad.wide.u32 %address, %r, 1, %address; st.global.u8 [%address], 0;")
                          .toStdString();
        const Analysed result = analysedAsCompiled(source);
        QCOMPARE(result.analysis.accesses.back().status, Status::Exact);
        const Inspection inspection = inspect(result.kernel, result.analysis.accesses.back(), {}).value();
        quint32 checksum = 0;
        for (int lane = 0; lane < 32; ++lane)
            checksum = checksum * 1'000'003 + static_cast<quint32>(inspection.selected().offsets[lane]);
        QTEST(checksum, "checksum");
    }

    void mergesAsPtxasDoes_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("rows");
        const auto add = [](const char* name, const QString& body, const char* rows) {
            QTest::newRow(name) << body << QString(rows);
        };
        add("four in any order", at(4) + loads({8, 0, 12, 4}), "load 16 x1");
        add("three of four", at(4) + loads({4, 8, 12}), "load 16 x1");
        add("two that are no aligned pair", at(4) + loads({4, 8}), "load 4 x1, load 4 x1");
        add("aligned to eight", at(6) + loads({0, 4, 8, 12}), "load 8 x1, load 8 x1");
        add("stride unknown to the compiler", "mul.lo.u32 %r1, %t, %n; mad.lo.u32 %r1, %r1, 4, %s;" + loads({0, 4}),
            "load 4 x1, load 4 x1");
        add("block size unknown to the compiler", "mov.u32 %r1, %ntid.x; mad.lo.u32 %r1, %r1, 4, %s;" + loads({0, 4}),
            "load 4 x1, load 4 x1");
        add("shorts stop at eight bytes", at(4) + loads({0, 2, 4, 6, 8, 10, 12, 14}, "u16"), "load 8 x1, load 8 x1");
        add("never bytes", at(1) + loads({0, 1}, "u8"), "load 1 x1, load 1 x1");
        add("never volatile", at(2) + loads({0, 4}, "volatile.u32"), "load 4 x1, load 4 x1");
        add("the same twice", at(1) + loads({0, 0}), "load 4 x1");
        add("not across a store", at(2) + loads({0}) + stores({512}) + loads({4}), "load 4 x1, store 4 x1, load 4 x1");
        add("not across a barrier", at(2) + loads({0}) + "bar.sync 0;" + loads({4}), "load 4 x1, load 4 x1");
        add("not across a division", at(2) + loads({0}) + "div.rn.f32 %r3, %r2, %t;" + loads({4}),
            "load 4 x1, load 4 x1");
        add("from a later branch",
            at(2) + loads({0}) + "setp.gt.u32 %p1, %t, 3; @%p1 bra END;" + loads({4}) + "END:", "load 8 x1");
        add("not from an earlier branch",
            at(2) + "setp.gt.u32 %p1, %t, 3; @%p1 bra JOIN;" + loads({0}) + "JOIN:" + loads({4}),
            "load 4 x1, load 4 x1");
        add("unused parts go",
            at(4) + "ld.shared.v4.u32 {%r2, %r3, %r4, %r5}, [%r1]; st.global.v2.u32 [%g], {%r4, %r5};", "load 8 x1");
        add("four stores", at(4) + stores({4, 0, 12, 8}), "store 16 x1");
        add("three stores", at(4) + stores({0, 4, 8}), "store 8 x1, store 4 x1");
        add("interleaved stores", at(2) + stores({0, 512, 4, 516}), "store 4 x1, store 4 x1, store 4 x1, store 4 x1");
    }

    void mergesAsPtxasDoes()
    {
        QFETCH(QString, body);
        QTEST(QString::fromStdString(rowsOf(analysedBody(body, "//@ set param_1 = 4"), Space::Shared)), "rows");
    }

    void mergedAccessesKeepTheirValues()
    {
        const Analysed result =
            analysedBody(at(2) + "mov.u32 %r2, 0; st.shared.u32 [%r1], %r2; mul.lo.u32 %r2, %t, 32; st.shared.u32 "
                                 "[%r1+4], %r2; bar.sync 0;\n"
                                 "ld.shared.u32 %r3, [%r1]; mad.wide.u32 %d1, %r3, 1, %g; st.global.u8 [%d1], 0;\n"
                                 "ld.shared.u32 %r3, [%r1+4]; mad.wide.u32 %d1, %r3, 1, %g; st.global.u8 [%d1], 0;");
        QCOMPARE(rowsOf(result, Space::Shared), "store 8 x1, load 8 x1");
        QCOMPARE(result.countsOn(kFirstBodyLine + 1, "store").transactions, 1);
        QCOMPARE(result.countsOn(kFirstBodyLine + 2, "store").transactions, 32);
        const Site& load = result.analysis.accesses[1].site(result.kernel.program);
        QCOMPARE(load.note, "2 loads became one of 8 bytes");
        QCOMPARE(load.code, "ld.shared.u32 %r3, [%r1];\nld.shared.u32 %r3, [%r1+4];");
    }

    void lanesMeetAgain_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("rows");
        const auto add = [](const char* name, const QString& body, const char* rows) {
            QTest::newRow(name) << QString(body).replace("TOUCH", "st.global.u32 [%g], 0;\n") << QString(rows);
        };
        add("a join that stands before its branches",
            "setp.lt.u32 %p1, %t, 5; @%p1 bra A; bra B; JOIN: TOUCH ret; A: TOUCH bra JOIN; B: TOUCH bra JOIN;",
            "store 4 x1, store 4 x1, store 4 x1");
        add("two jumps back",
            "mov.u32 %r1, 0; TOP: TOUCH add.u32 %r1, %r1, 1; setp.eq.u32 %p1, %r1, 3; @%p1 bra OUT; setp.lt.u32 %p2, "
            "%t, 9; @%p2 bra TOP; TOUCH bra TOP; OUT: TOUCH",
            "store 4 x3, store 4 x2, store 4 x1");
        add("a jump into a loop",
            "mov.u32 %r1, 0; setp.lt.u32 %p1, %t, 9; @%p1 bra IN; TOP: TOUCH IN: add.u32 %r1, %r1, 1; setp.lt.u32 %p2, "
            "%r1, 1; @%p2 bra TOP; TOUCH",
            "store 4 x1, store 4 x1");
        add("a table of jumps",
            "rem.u32 %r1, %t, 3; T: .branchtargets A, B, A; brx.idx %r1, T; A: TOUCH bra C; B: TOUCH C: TOUCH",
            "store 4 x1, store 4 x1, store 4 x1");
        add("labels of inner scopes", "{ bra L; TOUCH L: } { bra L; TOUCH L: } TOUCH", "store 4 x1");
        add("the code before a break runs at once",
            "mov.u32 %r1, 0; TOP: setp.eq.u32 %p1, %r1, %t; @%p1 bra FOUND; add.u32 %r1, %r1, 1; setp.lt.u32 %p2, %r1, "
            "5; @%p2 bra TOP; bra JOIN; FOUND: TOUCH JOIN: TOUCH",
            "store 4 x5, store 4 x1");
        const QString counted =
            "and.b32 %r1, %t, 1; TOP: PRAGMA TOUCH add.s32 %r1, %r1, 1; setp.lt.s32 %p1, %r1, 4; @%p1 bra TOP;";
        add("unrolling parts lanes with 4 and 3 to go", QString(counted).replace("PRAGMA", ""), "store 4 x7");
        add("unless it is forbidden", QString(counted).replace("PRAGMA", ".pragma \"nounroll\";"), "store 4 x4");
        add("a branch on unknown data",
            "ld.global.u32 %r1, [%g];\nsetp.eq.u32 %p1, %r1, 0; @%p1 bra JOIN; TOUCH JOIN: TOUCH",
            "load 4 x1, store data-dependent, store 4 x1");
        add("an approximate result is unknown",
            "ex2.approx.f32 %r1, %t; mad.wide.u32 %d1, %r1, 4, %g; st.global.u32 [%d1], 0;", "store data-dependent");
    }

    void lanesMeetAgain()
    {
        QFETCH(QString, body);
        QTEST(QString::fromStdString(rowsOf(analysedBody(body), Space::Global)), "rows");
    }

    void findsFaultsAndNoOthers_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("findings");
        const auto add = [](const char* name, const QString& body, const char* kinds) {
            QTest::newRow(name) << body << QString(kinds);
        };
        add("a race", at(1) + stores({0}) + loads({128}), "race");
        add("an overrun", at(1) + stores({4000}), "out-of-bounds");
        add("a barrier that some pass by", "setp.lt.u32 %p1, %t, 32; @%p1 bar.sync 0; st.global.u32 [%g], 0;",
            "divergent-barrier");
        add("a return before a barrier",
            "setp.lt.u32 %p1, %t, 40; @%p1 bra ON; st.global.u32 [%g], 0; bra END; ON: bar.sync 0; END:", "");
        add("wrapping arithmetic",
            "mul.lo.s32 %r1, %t, 0x7FFFFFFF; shl.b32 %r1, %r1, 40; add.u32 %r1, %r1, %s; ld.shared.u32 %r2, [%r1]; "
            "st.global.u32 [%g], %r2;",
            "");
        add("the spare bytes of a widened load",
            at(4) + stores({12}) + "xor.b32 %r3, %t, 32; mad.lo.u32 %r1, %r3, 16, %s;" + loads({0, 4, 8}), "");
        add("a copy that is not modelled",
            at(1) + stores({0}) +
                "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%s], [%g], 256, [%s+1024];\n" +
                loads({128}),
            "");
    }

    void findsFaultsAndNoOthers()
    {
        QFETCH(QString, body);
        QTEST(findingsOf(analysedBody(body, "//@ block 64")), "findings");
    }

    void listsWhatItDoesNotModel_data()
    {
        QTest::addColumn<QString>("shared");
        QTest::addColumn<QString>("global");
        const auto add = [](const char* body, const char* shared, const char* global) {
            QTest::newRow(body) << QString(shared) << QString(global);
        };
        add("cp.async.bulk.global.shared::cta.bulk_group [%g], [%s], 256; cp.async.bulk.commit_group;",
            "load not-modelled", "store not-modelled");
        add("cvt.u64.u32 %d1, %s; wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%r1, %r2, %r3, %r4}, %d1, %d1, 1, "
            "1, 1, 0, 0;",
            "load not-modelled", "");
        add("tex.1d.v4.u32.s32 {%r1, %r2, %r3, %r4}, [%g, {%t}];", "", "load not-modelled");
        add("st.shared::cluster.u32 [%s], %t;", "store not-modelled", "");
        add("WAIT: mbarrier.try_wait.parity.shared.b64 %p1, [%s], 0; @!%p1 bra WAIT; st.global.u32 [%g], 0;",
            "store not-modelled", "store 4 x1");
    }

    void listsWhatItDoesNotModel()
    {
        const Analysed result = analysedBody(QTest::currentDataTag());
        QTEST(QString::fromStdString(rowsOf(result, Space::Shared)), "shared");
        QTEST(QString::fromStdString(rowsOf(result, Space::Global)), "global");
    }

    void followsPointersThroughCalls()
    {
        Source source = ptxKernel(
            "cvt.u64.u32 %d1, %s; cvta.shared.u64 %d1, %d1;\n"
            "{ .param .b64 p; .param .b32 r; st.param.b64 [p], %d1; call (r), put, (p); ld.param.b32 %r1, [r]; }\n"
            "mad.wide.u32 %d2, %r1, 1, %g; { .param .b64 p; .param .b32 r; st.param.b64 [p], %d2; call (r), put, (p); "
            "}");
        source.text += ".func (.param .b32 r) put(.param .b64 p) { .reg .b64 %a; .reg .b32 %i; ld.param.b64 %a, [p]; "
                       "mov.u32 %i, %tid.x;"
                       "mad.wide.u32 %a, %i, 8, %a; st.u32 [%a], 0; shl.b32 %i, %i, 7; st.param.b32 [r], %i; ret; }";
        const Analysed result = analysedAsCompiled(source);
        QCOMPARE(result.analysis.total(Space::Shared).transactions, 2);
        QCOMPARE(result.analysis.total(Space::Global).transactions, 32);
    }

    void takesItsBlockAndArgumentsFromThePtx()
    {
        Source source = ptxTestFile("kernels/triton_softmax.ptx");
        const Analysed result = analysedAsCompiled(source);
        QCOMPARE(result.kernel.launch.block.count(), 128);
        QCOMPARE(result.kernel.program.arguments[2].bits, 781);
        QCOMPARE(result.kernel.program.buffers[result.kernel.program.arguments[1].buffer].name, "param_1");
        source.overrides.block = Dim3{64};
        QVERIFY(refusalOf(source).contains("exactly 128 threads"));
    }

    void assumesOnlyTheArgumentsThatMatter()
    {
        QVERIFY(analysedBody("st.global.u32 [%g], %n;").kernel.program.assumptions.empty());
        const Analysed result = analysedBody("setp.lt.u32 %p1, %t, %n; @%p1 st.global.u32 [%g], 0;");
        QCOMPARE(result.kernel.program.assumptions.at(0).name, "param_1");
        QCOMPARE(result.analysis.accesses.at(0).status, Status::Assumed);
    }
};

QTEST_GUILESS_MAIN(PtxTest)
#include "PtxTest.moc"
