#include "core/analysis/Explanation.h"
#include "tests/support/Sketches.h"

#include <QTest>

using namespace warplens;
using namespace warplens::test;

class ExplanationTest : public QObject {
    Q_OBJECT

private slots:
    void namesTheCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("cause");
        QTest::addColumn<QString>("badge");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* text, Cause cause, const char* badge, const char* words) {
            QTest::newRow(words) << text << static_cast<int>(cause) << badge << words;
        };
        row("__shared__ float s[64]; s[tx];", Cause::None, "clean", "clashes with L1 traffic");
        row("__shared__ float s[64]; s[tx / 4];", Cause::Broadcast, "clean", "lanes 0–3 at once");
        row("__shared__ float s[256]; s[6 * tx];", Cause::Stride, "2-way",
            "6 words shares the factor 2 with the 32 banks");
        row("//@ block 16 16\n__shared__ float t[16][16]; t[tx][ty];", Cause::RowPitch, "8-way",
            "lanes 0, 2, 4 … 14 each need a different word from bank 0");
        row("//@ block 16 16\n__shared__ float t[16][17]; t[ty][tx];", Cause::WarpSpansRows, "2-way",
            "17 floats apart: lanes 0 and 31");
        row("struct P { float x, y; }; __shared__ P p[32]; p[tx].x;", Cause::StructFields, "2-way",
            "Each P is 8 bytes");
        row("__shared__ float4 s[32]; s[tx];", Cause::WidePhases, "clean", "8 lanes at a time");
        row("__shared__ float4 s[32]; s[tx / 2];", Cause::Pairing, "clean", "16 lanes fit in a phase");
        row("__shared__ half a[16][16]; ldmatrix_x4(&a[lane % 16][lane / 16 * 8]);", Cause::RowPitch, "2-way",
            "16 halves");
        row("__shared__ int s[8]; atomicAdd(&s[tx % 8], 2);", Cause::SameWordAtomics, "4-way",
            "the same word in bank 0");
        row("//@ gpu sm_13\n__shared__ float s[64]; s[tx / 8];", Cause::OneBroadcastAStep, "2-way",
            "only one word a step");
        row("//@ gpu sm_13\n__shared__ double s[64]; s[tx];", Cause::WidePhases, "2-way", "separate words");
        row("__shared__ float s[2048]; s[tx * tx];", Cause::Scattered, "8-way", "multiple of 128 bytes");
        row("__constant__ float c[8]; c[tx % 4];", Cause::Scattered, "4 passes", "4 different ones");
        row("float* g; g[tx];", Cause::None, "4 sectors", "nothing to fix");
        row("float* g; g[tx + 1];", Cause::MisalignedStart, "5 sectors", "4 bytes past a 32-byte boundary");
        row("float* g; g[2 * tx];", Cause::Stride, "8 sectors", "128 of the 256 bytes");
        row("float* g; g[1024 * tx];", Cause::RowPitch, "32 sectors", "1,024 floats apart");
        row("float3* g; g[tx].y;", Cause::StructFields, "12 sectors", "Each float3 is 12 bytes");
        row("//@ block 4 8\nfloat* g; g[ty * 100 + tx];", Cause::WarpSpansRows, "8 sectors", "spans 8 of its rows");
        row("//@ gpu sm_11\nfloat* g; g[tx ^ 1];", Cause::Order, "32 transactions", "lane k takes element k");
        row("int* at; float* g; g[at[tx]];", Cause::Unknown, "unknown", "what is in at");
        row("__shared__ float s[4096]; s[tx + 0 * pitch];", Cause::None, "1-way?", "if the assumptions hold");
        row("float* g; if (tx > 99) g[0];", Cause::NoRequest, "never runs", "No thread");
    }
    void namesTheCause()
    {
        QFETCH(QString, text);
        QFETCH(int, cause);
        QFETCH(QString, badge);
        QFETCH(QString, words);
        const auto [kernel, analysis] = analysed(text.toStdString());
        const Access& access = analysis.accesses.back();
        const Explanation explanation = explain(kernel, access, *inspect(kernel, access, access.worstAt));
        const std::string all = explanation.verdict + ". " + explanation.reason + " " + explanation.remark;
        QVERIFY2(QString::fromStdString(all).contains(words), all.c_str());
        QCOMPARE(static_cast<int>(explanation.cause), cause);
        QCOMPARE(explanation.badge.text, badge.toStdString());
    }

    void tracesAThreadToItsBank()
    {
        const auto [kernel, analysis] =
            analysed("//@ block 16 16\n__shared__ float t[16][16]; t[ty][tx] = 0; __syncthreads(); t[tx][ty];");
        const Access& load = analysis.accesses.back();
        const std::vector<std::string> expected{"lane 4 of warp 0 · thread (4, 0)", "t[tx][ty] → t[4][0]",
                                                "byte 256 → word 64 → bank 64 % 32 = 0", "written by thread (0, 4)"};
        QCOMPARE(traceThread(kernel, load, *inspect(kernel, load, {}), 4), expected);
    }
};

QTEST_APPLESS_MAIN(ExplanationTest)
#include "ExplanationTest.moc"
