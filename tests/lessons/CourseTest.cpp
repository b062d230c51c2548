#include "core/lessons/Check.h"
#include "core/lessons/Goal.h"
#include "core/lessons/Reader.h"
#include "gpu/measurement/RecordedTimes.h"
#include "tests/support/Files.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

using namespace warplens;
using namespace warplens::lessons;

namespace {

const QDir kFolder(WARPLENS_SOURCE_DIR "/resources/lessons");

std::string lessonFile(const QString& name)
{
    return test::contentsOf(kFolder.filePath(name)).toStdString();
}

RecordedTimes timesOf(const Lesson& lesson)
{
    if (!lesson.timings)
        return {};
    return measuring::recordedTimesIn(
        measuring::readRecordings(lessonFile(QString::fromStdString(lesson.timings->value))).value());
}

} // namespace

/// The lessons that come with the program.
class CourseTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("name");
        const QStringList names = kFolder.entryList({"*.warplesson"});
        QVERIFY(names.size() >= 10);
        for (const QString& name : names)
            QTest::newRow(qPrintable(name)) << name;
    }

    void init()
    {
        QFETCH_GLOBAL(QString, name);
        m_text = lessonFile(name);
        const Expected<Lesson> lesson = readLesson(m_text);
        QVERIFY2(lesson, lesson.error_or({}).message.c_str());
        m_lesson = *lesson;
    }

    void figuresAndGoalsAgreeWithTheEngine()
    {
        const std::vector<Diagnostic> faults = checkLesson(m_lesson, timesOf(m_lesson)).value();
        for (const Diagnostic& fault : faults)
            qWarning("line %d: %s", fault.span.line, fault.message.c_str());
        QVERIFY(faults.empty());
    }

    void everyCostInTheTextIsACheckedFigure()
    {
        const QRegularExpression unchecked("\\d(-way|\\s+(wavefront|sector|cycle|phase|request|times))");
        const QRegularExpressionMatch match = unchecked.match(QString::fromStdString(m_text));
        QVERIFY2(!match.hasMatch(), qPrintable(match.captured()));
    }

    void codeHasNoFindingsAndNoAssumptions()
    {
        for (const Step& step : m_lesson.steps) {
            const Attempt attempt = analyzeAttempt(step.code).value();
            QVERIFY2(attempt.analysis.findings.empty(), step.title.c_str());
            QVERIFY2(attempt.kernel.program.assumptions.empty(), step.title.c_str());
        }
    }

    void timingsCoverTheWholeRangeOfEachSlider()
    {
        const RecordedTimes times = timesOf(m_lesson);
        for (const Step& step : times ? m_lesson.steps : std::vector<Step>()) {
            const Settings settings = readSettings({.text = step.code}).value();
            for (const Parameter& slider : settings.parameters) {
                for (std::int64_t value = slider.range->low; value <= slider.range->high; ++value) {
                    const auto [kernel, analysis] =
                        analyzeAttempt(withSliders(step.code, {{slider.name, value}}, {})).value();
                    QVERIFY2(times(kernel, analysis, findAccess(kernel.program, analysis, step.shown)),
                             step.title.c_str());
                }
            }
        }
    }

private:
    std::string m_text;
    Lesson m_lesson;
};

QTEST_APPLESS_MAIN(CourseTest)
#include "CourseTest.moc"
