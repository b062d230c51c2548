#include "core/analysis/Inspection.h"
#include "core/load/Load.h"
#include "tests/support/Sketches.h"

#include <QTest>
#include <fmt/format.h>

using namespace warplens;
using namespace warplens::test;

namespace {

const std::string kPrelude = "//@ block 64\nfloat *g, *probe; const int* unknown; __shared__ int s[256];\n";

/// The status, requests and sectors of the accesses to `probe`, then the kinds of error.
QString outcomeOf(const std::string& text)
{
    const auto [kernel, analysis] = analysed(kPrelude + text);
    QStringList words;
    for (const Access& access : analysis.accesses)
        if (access.arrayName(kernel.program) == "probe")
            words += fmt::format("{} {} {}", nameOf(access.status), access.counts.requests, access.counts.transactions)
                         .c_str();
    for (const Finding& finding : analysis.findings)
        words += std::string(nameOf(finding.kind)).c_str() + QString(finding.isError ? "" : "?");
    return words.join(", ");
}

} // namespace

class ExecutorTest : public QObject {
    Q_OBJECT

private slots:
    void runs_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("outcome");
        const auto row = [](const char* name, const char* text, const char* outcome) {
            QTest::newRow(name) << text << outcome;
        };
        row("lanes meet after if", "int i = 0; if (tx & 1) i = tx; else i = tx; probe[i];", "exact 2 8");
        row("lanes meet after loops of different lengths", "int n = 0; while (n < tx % 5) n++; probe[tx];",
            "exact 2 8");
        row("lanes meet in a loop despite a break",
            "for (int k = 0; k < 2; k++) { if (tx & 1) { if (tx > 99) break; g[0]; } probe[tx]; }", "exact 4 16");
        row("continue", "for (int k = 0; k < 4; k++) { if (tx % 4 != k) continue; probe[tx]; }", "exact 8 32");
        row("fall through", "switch (tx & 1) { case 0: g[0]; case 1: probe[tx]; }", "exact 2 8");
        row("never", "if (tx > 64) probe[0];", "never-executed 0 0");
        row("values cross a barrier", "s[tx] = 8 * tx; __syncthreads(); probe[s[63 - tx]];", "exact 2 64");
        row("values cross types", "s[tx] = __float_as_int(tx * 8.f); probe[(int)((float*)s)[tx]];", "exact 2 64");
        row("a warp waits for another",
            "volatile int* f = s; if (tx == 0) *f = 0; __syncthreads(); if (tx == 32) atomicExch(s, 1); "
            "while (*f == 0) {} probe[tx];",
            "exact 2 8, race");
        row("unknown lanes alone", "int i = tx < 32 ? tx : unknown[tx]; if (warp == 0) probe[i];", "exact 1 4");
        row("after an unknown branch", "if (unknown[tx]) g[0] = 1; probe[tx];", "exact 2 8");
        row("written in an unknown branch", "int i = tx; if (unknown[tx]) i = 0; probe[i];", "data-dependent 0 0");
        row("stored in an unknown branch", "s[tx] = 0; if (unknown[tx]) s[tx] = 1; probe[s[tx]];",
            "data-dependent 0 0");
        row("after an unknown return", "if (unknown[tx]) return; probe[tx];", "data-dependent 0 0");
        row("after an unknown loop", "for (int k = 0; k < unknown[tx]; k++) g[k]; probe[tx];", "exact 2 8");
        row("no finding from an unknown branch", "if (unknown[tx]) { s[999] = 1 / (tx - tx); __syncthreads(); }", "");
        row("a skipped barrier orders", "s[tx] = 0; for (int k = 0; k < unknown[0]; k++) __syncthreads(); s[63 - tx];",
            "");
        row("a warp misses a barrier", "if (warp == 0) __syncthreads();", "divergent-barrier");
        row("two barriers", "if (tx & 1) __syncthreads(); else __syncthreads();", "divergent-barrier");
        row("return before a barrier", "if (tx < 9) { __syncthreads(); } else { g[0]; return; }", "");
        row("halves of a warp meet apart", "s[tx] = tx; __syncwarp(lane < 16 ? 0xffffu : 0xffff0000u); s[tx ^ 1];", "");
        row("negative offset", "probe[tx - 1];", "exact 2 10, out-of-bounds");
        row("overflow", "probe[tx * 2147483647];", "data-dependent 0 0, undefined-arithmetic");
        row("division by zero", "probe[5 / tx];", "data-dependent 0 0, undefined-arithmetic");
        row("unwritten", "s[tx];", "uninitialized-read?");
        row("an assumption demotes errors", "s[tx + 300 * big] = 0;", "out-of-bounds?");
        row("an assumed guard", "if (tx >= n) return; probe[tx];", "assumed 2 8");
        row("the order of atomics", "if (tx == 0) s[0] = 0; __syncthreads(); probe[atomicAdd(s, 1)];", "assumed 2 8");
        row("atomics hand a value on", "s[tx] = 0; __syncthreads(); probe[8 * atomicAdd(s + tx / 2 % 2, 1)];",
            "assumed 2 32");
        row("atomics up to an unknown operand",
            "s[tx] = 0; __syncthreads(); int old = atomicOr(s + tx / 32, lane == 5 ? unknown[0] : 1 << lane); "
            "if (lane <= 5) probe[8 * old];",
            "assumed 2 12");
        row("atomics past an unknown operand",
            "s[tx] = 0; __syncthreads(); int old = atomicOr(s + tx / 32, lane == 5 ? unknown[0] : 1 << lane); "
            "if (lane == 6) probe[old];",
            "data-dependent 0 0");
        row("a shuffle from an idle lane", "if (lane < 9) probe[__shfl_sync(0x1ff, tx, 20)];", "data-dependent 0 0");
        row("a value from two stores", "s[tx] = 0; ((char*)s)[4 * tx + 1] = lane / 8; probe[s[tx]];", "exact 2 8");
        row("one unknown byte", "s[tx] = 0; ((char*)s)[4 * tx + 1] = unknown[0]; probe[s[tx]];", "data-dependent 0 0");
        row("a rewritten row", "s[tx] = 0; s[tx] = 8 * tx; __syncwarp(); probe[s[tx ^ 1]];", "exact 2 64");
        row("a whole row over unknown bytes", "s[tx] = 0; s[tx] = unknown[0]; s[tx] = 8 * tx; probe[s[tx]];",
            "exact 2 64");
        row("a whole row with one unknown word", "s[tx] = 0; s[tx] = tx == 3 ? unknown[0] : tx; probe[s[tx]];",
            "data-dependent 0 0");
        row("a row written backwards",
            "s[tx ^ 31] = lane < 8 ? 8 * lane : 0; __syncwarp(); if (lane >= 24) probe[s[tx]];", "exact 2 16");
        row("a whole row read in order", "s[tx ^ 31] = lane; __syncwarp(); probe[8 * (s[tx] + lane)];", "exact 2 2");
        row("a value across two rows of storage",
            "char* c = (char*)g + 256 * tx; *(int*)(c + 126) = 8 * tx << 16; probe[*(short*)(c + 128)];",
            "exact 2 64, misaligned");
        row("a block forgets beyond 32 MiB",
            "g[tx] = 0; for (int k = 1; k < 4200; k++) g[(64 * k + tx) * 32] = 0; probe[(int)g[tx]];",
            "data-dependent 0 0");
        row("a long wait that ends",
            "volatile int* f = s; f[tx] = 0; __syncthreads(); if (warp == 0) { while (f[32] < 300000) {} } "
            "else { while (f[tx] < 300000) f[tx] += 1; } probe[tx];",
            "exact 2 8, race");
        row("a long loop that only memory ends",
            "s[tx] = 0; for (long k = 0;; k++) { if (++s[tx] == 200000) return; if (k == 7) probe[tx]; }", "exact 2 8");
        row("a long loop that other lanes end",
            "s[tx] = 0; if (s[tx]) return; for (int k = 0; k < 300000; k++) g[tx]; "
            "while (__ballot_sync(~0u, 1) != ~0u) {} probe[tx];",
            "exact 2 8");
        row("swapped pointers",
            "float *a = g, *b = probe; for (int k = 0; k < 3; k++) { a[tx]; float* t = a; a = b; b = t; }",
            "exact 2 8");
    }
    void runs()
    {
        QFETCH(QString, text);
        QFETCH(QString, outcome);
        QCOMPARE(outcomeOf(text.toStdString()), outcome);
    }

    void refusesEndlessLoops_data()
    {
        QTest::addColumn<QString>("loop");
        QTest::newRow("plain") << "while (1) s[tx] = 1;";
        QTest::newRow("counting") << "for (unsigned i = 0; i != 1; i += 2) { s[tx] = i; __syncthreads(); }";
        QTest::newRow("waiting") << "while (s[0] == 1) {}";
        QTest::newRow("sorting") << "for (unsigned i = 0; i != 1; i += 2) if (s[tx] > i % 3) s[tx] += 1;";
        QTest::newRow("locking") << "while (atomicCAS(s, 0, 1) != 0) {}";
    }
    void refusesEndlessLoops()
    {
        QFETCH(QString, loop);
        const auto result = analyze(*loadKernel({kPrelude + "s[tx] = 1; __syncthreads();\n" + loop.toStdString()}));
        QVERIFY(!result);
        QCOMPARE(result.error().span.line, 4);
        QVERIFY(result.error().message.contains("limit of 100,000,000"));
    }

    void countsDivergence()
    {
        const Analysis analysis = analysed(kPrelude + "if (tx < 40) g[tx];").analysis;
        QCOMPARE(analysis.divergence.at(0).evaluations, 2);
        QCOMPARE(analysis.divergence.at(0).splits, 1);
    }

    void saysHowMuchDynamicMemoryItNeeds()
    {
        const Analysis analysis =
            analysed("__shared__ char a[5]; extern __shared__ float d[]; d[2 * tx] = 0;").analysis;
        QCOMPARE(*analysis.dynamicBytesNeeded, 252);
        QCOMPARE(analysis.sharedBytes, 16 + 252);
    }

    void inspectsAStep()
    {
        const auto [kernel, analysis] = analysed(kPrelude + "for (int k = 1; k < 5; k++) s[tx % 32 * k] = 0;");
        const Access& access = analysis.accesses.at(0);
        QCOMPARE(access.worstAt.step, 3);
        const Inspection inspection = *inspect(kernel, access, {.warp = 1, .step = 99});
        QCOMPARE(inspection.at.step, 3);
        QCOMPARE(inspection.selected().cost.worst, 4);
        QCOMPARE(inspection.selected().offsets[5], 5 * 4 * 4);
        QCOMPARE(inspection.selected().loopValues.at(0).second, "4");
    }

    void aGlimpseShowsEveryWarpAndFindsNothingFalse()
    {
        const std::string text = kPrelude + "for (int k = 0; k < 1000; k++) { s[tx] = k; __syncthreads();\n"
                                            "if (warp == 0) for (int j = 0; j < 9; j++) g[j];\n"
                                            "g[s[63 - tx]]; __syncthreads(); }\nprobe[tx];";
        const auto [kernel, analysis] = analysed(text, {}, {.glimpse = Glimpse{500}});
        QVERIFY(analysis.isCutShort() && !analysis.isComplete());
        QVERIFY(analysis.findings.empty());
        for (const Access& access : analysis.accesses)
            QCOMPARE(access.status, Status::Estimated);
        QCOMPARE(analysis.accesses.back().counts.requests, 0);

        const Inspection inspection = *inspect(kernel, analysis.accesses[0], {}, {}, analysis.cutBy);
        QVERIFY(inspection.isCutShort && inspection.warps[1].steps > 1);
        QCOMPARE(inspection.warps[0].steps + inspection.warps[1].steps, analysis.accesses[0].counts.requests);
        QVERIFY(analysed(text, {}, {.glimpse = Glimpse{1'000'000}}).analysis.isComplete());
    }

    void stopsOnRequest()
    {
        const Kernel kernel = *loadKernel({"//@ grid 1000000000\nfloat* g; g[bx ^ bx >> 3];"});
        std::stop_source stop;
        const auto result =
            analyze(kernel, {.stop = stop.get_token(), .progress = [&](auto, auto) { stop.request_stop(); }});
        QVERIFY(!result && result.error().kind == Diagnostic::Kind::Cancelled);
    }
};

QTEST_APPLESS_MAIN(ExecutorTest)
#include "ExecutorTest.moc"
