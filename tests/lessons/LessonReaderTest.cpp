#include "core/lessons/Check.h"
#include "core/lessons/Reader.h"
#include "tests/support/Dice.h"

#include <QTest>

using namespace warplens;
using namespace warplens::lessons;

namespace {

/// Ten lines, up to the end of the first step's code.
const QString kStart = "@lesson 1\n# Größen\nA summary.\n## First\n```c\n//@ set N = 2 in 1..4\n"
                       "__shared__ float s[128];\ns[N * tx] = 1;\nfloat* out; out[tx] = s[N * tx];\n```\n";
const QString kWhole = kStart + "@show load s\nIt is {2 | ways}-way,\nand **bold** `a{0}`.\n\nOr {4 | ways at N = 4}.\n"
                                "@ask How many?\n- [ ] 1\n- [x] {16 | banks}\n@then So.\n"
                                "## Second\n@set N = 4\n@goal no conflicts, N >= 2\n@hint Odd.\n@solution N = 3\n"
                                "@then\nNow {1 | wavefronts of store s}.\n## Third\nIn {3 | bank of lane 1}.\n";

/// "12: why" for the first error or fault; empty if there is none.
QString firstComplaint(const QByteArray& text)
{
    const auto faults =
        readLesson(text.toStdString()).and_then([](const Lesson& lesson) { return checkLesson(lesson); });
    if (faults && faults->empty())
        return {};
    const Diagnostic& first = faults ? faults->front() : faults.error();
    return QString("%1: %2").arg(first.span.line).arg(QString::fromStdString(first.message));
}

} // namespace

class LessonReaderTest : public QObject {
    Q_OBJECT

private slots:
    void readsALesson_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("clean") << kWhole;
        QTest::newRow("CRLF and BOM") << QChar(QChar::ByteOrderMark) + QString(kWhole).replace("\n", "\r\n");
        QTest::newRow("CR") << QString(kWhole).replace('\n', '\r');
        QTest::newRow("non-breaking spaces") << QString(kWhole)
                                                    .replace("## ", "##\u00A0")
                                                    .replace("@goal no ", "@goal\u00A0no\u00A0")
                                                    .replace(" at ", "\u00A0at\u00A0");
        QTest::newRow("capitals and tabs") << QString(kWhole)
                                                  .replace("@goal no conflicts", "\t@Goal\tNo  Conflicts ")
                                                  .replace("[x]", "[X]")
                                                  .replace("ways at", "Ways\tAT");
    }

    void readsALesson()
    {
        QFETCH(QString, text);
        QCOMPARE(firstComplaint(text.toUtf8()), "");
        const Lesson lesson = readLesson(text.toStdString()).value();
        QCOMPARE(lesson.title, "Größen");
        QCOMPARE(plainText(lesson.summary), "A summary.");
        QCOMPARE(lesson.steps.size(), 3);
        const Step& first = lesson.steps[0];
        QCOMPARE(first.text.size(), 2);
        QCOMPARE(plainText(first.text[0]), "It is 2-way, and bold a{0}.");
        QCOMPARE(first.text[0][1].style, Run::Style::Strong);
        QCOMPARE(first.question->rightChoice, 1);
        QCOMPARE(first.claims.size(), 3);
        QVERIFY(lesson.steps[1].code.starts_with("//@ set N = 4 in 1..4\n"));
        QCOMPARE(lesson.steps[2].code, lesson.steps[1].goal->solution);
    }

    void namesTheLineOfAMistake_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("words");
        const auto row = [](const QString& text, int line, const char* words) {
            QTest::newRow(words) << text.toUtf8() << line << words;
        };
        row("", 1, "starts with");
        row("\n@lesson 2", 2, "newer");
        row("@lesson 1\n## Step", 2, "# Title");
        row("@lesson 1\n# T", 2, "no step");
        row("@lesson 1\n# T\n## S\nText", 3, "needs its code");
        row("@lesson 1\n# T\n## S\n```\ns[tx];", 4, "no closing ```");
        row("@lesson 1\n# T\n@timings ../secret", 3, "own folder");
        row(kStart + "@gaol no conflicts", 11, "did you mean `@goal`");
        row(kStart + "@goal no conflict", 11, "did you mean `no conflicts`");
        row(kStart + "@goal no conflicts", 11, "needs a @solution");
        row(kStart + "@goal no conflicts\n@solution N => 1", 12, "exactly once");
        row(kStart + "@goal no conflicts\n@solution N = 1\nText", 13, "needs a @then");
        row(kStart + "@hint Look", 11, "after a @goal");
        row(kStart + "@set M = 1", 11, "no slider M");
        row(kStart + "@set N = 5", 11, "from 1 to 4");
        row(kStart + "@ask Why?\n- [ ] a\n- [ ] b", 4, "at least two choices");
        row(kStart + "@ask Why?\n- [x] a\n- [x] b", 13, "only one choice");
        row(kStart + "{2 | ways", 11, "no closing }");
        row(kStart + "{two | ways}", 11, "not a number");
        row(kStart + "{2 | bank of lane 64}", 11, "lane below");
        row(kStart + QString("## Again\n").repeated(kMaxSteps), 10 + kMaxSteps, "at most");
        row(kStart + QString(kMaxLessonBytes, 'a'), 11, "limit");
        QTest::newRow("Latin-1") << kStart.toLatin1() << 2 << "UTF-8";

        row(QString(kStart).replace("= 1;", "= (1;"), 8, "");
        row(kStart + "@show load t", 4, "no such access");
        row(kStart + "\n{3 | ways}", 12, "says 3 for `ways`, but it is 2");
        row(kStart + "{2 | wavefornts}", 11, "did you mean `wavefronts`");
        row(kStart + "{2 | sectors}", 11, "figure of global memory");
        row(kStart + "{2 | recorded cycles}", 11, "no recording");
        row(QString(kStart).replace("float* out;", "float* out = (float*)4096;") +
                "@goal no conflicts\n@solution s[N * tx] = 1 => s[tx] = 1",
            11, "");
        row(kStart + "@goal ways <= 2\n@solution N = 1", 11, "met before");
        row(kStart + "@goal no conflicts\n@solution N = 4", 11, "does not reach");
    }

    void namesTheLineOfAMistake()
    {
        QFETCH(QByteArray, text);
        QFETCH(int, line);
        QFETCH(QString, words);
        const QString complaint = firstComplaint(text);
        QVERIFY2(complaint.startsWith(QString("%1: ").arg(line)) && complaint.contains(words), qPrintable(complaint));
    }

    void survivesAnyInput()
    {
        test::Dice dice(1);
        const QByteArray whole = kWhole.toUtf8();
        const auto below = [&](qsizetype limit) { return dice.between(0, static_cast<int>(limit) - 1); };
        int refused = 0;
        for (int round = 0; round < 1500; ++round) {
            QByteArray text = whole;
            for (int edits = 1 + below(3); edits > 0; --edits)
                text.replace(below(text.size()), below(12), whole.mid(below(whole.size()), below(12)));
            const QString complaint = firstComplaint(text);
            const int line = complaint.section(':', 0, 0).toInt();
            QVERIFY2(complaint.isEmpty() || (line >= 1 && line <= text.count('\n') + 1), text.constData());
            refused += complaint.isEmpty() ? 0 : 1;
        }
        QVERIFY(refused > 0 && refused < 1500);
    }
};

QTEST_APPLESS_MAIN(LessonReaderTest)
#include "LessonReaderTest.moc"
