#include "core/lessons/Goal.h"
#include "core/lessons/Reader.h"

#include <QTest>

using namespace warplens;
using namespace warplens::lessons;

namespace {

const QString kTranspose = "//@ block 32 32\n//@ set PAD = 0 in 0..4\nfloat *in, *out;\n"
                           "__shared__ float t[32][32 + PAD];\n"
                           "t[ty][tx] = in[tid];\n__syncthreads();\nout[tid] = t[tx][ty];\n";
const QString kSum = "//@ block 64\nfloat *in, *out;\n__shared__ float s[64];\ns[tx] = in[tx];\n"
                     "for (int n = 32; n > 0; n /= 2) {\n__syncthreads();\nint a = 64 / n * tx, b = a + 32 / n;\n"
                     "if (tx < n) s[a] += s[b];\n}\nif (tx == 0) out[0] = s[0];\n";
const QString kMatrix = "//@ block 64\nuint4* in;\n__shared__ uint4 a[8][8];\na[tx / 8][tx % 8] = in[tx];\n"
                        "__syncthreads();\nldmatrix_x1(&a[lane % 8][0]);\n";

const QString kBySlider = "@goal no conflicts\n@solution PAD = 1";
const QString kByEdit = "@goal no conflicts, no extra memory\n@solution //@ block => //@  block";

Step stepOf(const QString& code, const QString& goal)
{
    return readLesson(("@lesson 1\n# T\n## S\n```\n" + code + "```\n" + goal).toStdString()).value().steps.front();
}

} // namespace

class GoalTest : public QObject {
    Q_OBJECT

private slots:
    void judgesAnAttempt_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("goal");
        QTest::addColumn<QStringList>("edits"); // Old and new, by turns.
        QTest::addColumn<QString>("outcome");   // "met", "unmet", or words of the objection.
        const auto row = [](const char* name, const QString& code, const QString& goal, const QStringList& edits,
                            const QString& outcome) { QTest::newRow(name) << code << goal << edits << outcome; };

        row("untouched", kTranspose, kBySlider, {}, "unmet");
        row("slider", kTranspose, kBySlider, {"= 0", "= 3"}, "met");
        row("slider, with a comment", kTranspose, kBySlider, {"= 0", "= 1", "float *", "// mine\nfloat  *"}, "met");
        row("slider, not far enough", kTranspose, kBySlider, {"= 0", "= 2"}, "unmet");
        row("range widened", kTranspose, kBySlider, {"= 0 in 0..4", "= 5 in 0..9"}, "from 0 to 4");
        row("edit in place of a slider", kTranspose, kBySlider, {"[tx][ty]", "[ty][tx]"}, "sliders alone");
        row("bound on a slider", kTranspose, "@goal no conflicts, PAD < 3\n@solution PAD = 1", {"= 0", "= 3"}, "unmet");
        row("bound on a figure", kTranspose, "@goal ways of load t <= 2\n@solution PAD = 1", {"= 0", "= 2"}, "met");

        row("swizzle", kTranspose, kByEdit, {"[ty][tx]", "[ty][tx ^ ty]", "[tx][ty]", "[tx][ty ^ tx]"}, "met");
        row("rotation", kTranspose, kByEdit, {"[ty][tx]", "[ty][(tx + ty) % 32]", "[tx][ty]", "[tx][(tx + ty) % 32]"},
            "met");
        row("padding", kTranspose, kByEdit, {"= 0", "= 1"}, "unmet");
        row("half a swizzle", kTranspose, kByEdit, {"[tx][ty]", "[tx][ty ^ tx]"}, "other results");
        row("no transpose", kTranspose, kByEdit, {"[tx][ty]", "[ty][tx]"}, "other results");
        row("access deleted", kTranspose, kByEdit, {"out[tid] = t[tx][ty];", ""}, "as much as");
        row("access never runs", kTranspose, kByEdit, {"out[tid]", "if (tid < 0) out[tid]"}, "as much as");
        row("one lane", kTranspose, kByEdit, {"out[tid]", "if (tx == 0) out[tid]"}, "as much as");
        row("tile bypassed", kTranspose, kByEdit, {"= t[tx][ty]", "= in[tx * 32 + ty]"}, "as much as");
        row("cost moved to global", kTranspose, kByEdit, {"[tx][ty]", "[ty][tx]", "in[tid]", "in[tx * 32 + ty]"},
            "only moved");
        row("a lane at a time", kTranspose, kByEdit, {"out[tid]", "for (int i = 0; i < 32; ++i) if (tx == i) out[tid]"},
            "only moved");
        row("smaller block", kTranspose, kByEdit, {"block 32 32", "block 1 1"}, "must stay");
        row("other GPU", kTranspose, kByEdit, {"//@ set", "//@ gpu sm_35\n//@ set"}, "must stay");
        row("all inputs equal", kTranspose, kByEdit,
            {"//@ set", "//@ data in[1024] = 0\n//@ set", "[tx][ty]", "[ty][tx]"}, "must stay");
        row("barrier deleted", kTranspose, kByEdit, {"__syncthreads();", "", "= 0", "= 1"}, "fault");
        row("address unknown", kTranspose, kByEdit, {"[tx][ty]", "[(int)in[0]][ty]"}, "not known exactly");

        row("sum by halves", kSum, kByEdit, {"64 / n * tx, b = a + 32 / n", "tx, b = tx + n"}, "met");
        row("wrong sum", kSum, kByEdit, {"64 / n * tx, b = a + 32 / n", "tx, b = tx + 32"}, "other results");
        row("matrix swizzled", kMatrix, kByEdit, {"[tx % 8]", "[tx % 8 ^ tx / 8]", "[0]", "[lane % 8]"}, "met");
        row("other matrix", kMatrix, kByEdit, {"[0]", "[lane % 8]"}, "other results");
    }

    void judgesAnAttempt()
    {
        QFETCH(QString, code);
        QFETCH(QString, goal);
        QFETCH(QStringList, edits);
        QFETCH(QString, outcome);
        const Judge judge = Judge::forStep(stepOf(code, goal)).value();
        for (qsizetype at = 0; at < edits.size(); at += 2) {
            QCOMPARE(code.count(edits[at]), 1);
            code.replace(edits[at], edits[at + 1]);
        }
        const Attempt attempt = analyzeAttempt(code.toStdString()).value();
        const Progress progress = judge.assess(attempt.kernel, attempt.analysis).value();
        QCOMPARE(progress.isMet(), outcome == "met");
        if (outcome.endsWith("met"))
            QCOMPARE(QString::fromStdString(progress.objection), "");
        else
            QVERIFY2(QString::fromStdString(progress.objection).contains(outcome), progress.objection.c_str());
    }

    void refusesEditsThatCouldNotBeChecked()
    {
        QVERIFY(!Judge::forStep(stepOf("//@ block 32\n__shared__ float s[64];\ns[2 * tx] = 1;\n", kByEdit)));
        QVERIFY(!Judge::forStep(stepOf("//@ block 32\n//@ grid 1000000\nint* out;\nout[bx] = 1;\n", kByEdit)));
    }
};

QTEST_APPLESS_MAIN(GoalTest)
#include "GoalTest.moc"
