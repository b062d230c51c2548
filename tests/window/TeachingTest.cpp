#include "app/window/editor/Editor.h"
#include "app/window/frame/FileCommands.h"
#include "app/window/gallery/Gallery.h"
#include "app/window/gallery/GalleryModel.h"
#include "app/window/gallery/Welcome.h"
#include "app/window/lessons/LessonWindow.h"
#include "app/window/model/Text.h"
#include "app/window/presentation/Presentation.h"
#include "tests/window/WindowDriver.h"

#include <QLabel>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QTemporaryDir>
#include <QTextDocumentFragment>

using namespace warplens;
using namespace warplens::ui;
using test::WindowDriver;

namespace {

const QString kStride = "//@ block 64\n//@ set N = 2 in 1..4\n//@ set M = 0 in 0..4\nfloat* out;\n"
                        "__shared__ float s[260];\ns[N * tx + M] = 1;\nout[tx] = s[N * tx + M];\n";

void settle(LessonWindow& lesson)
{
    QTRY_VERIFY_WITH_TIMEOUT(lesson.isVisible(), 60000);
    do
        QTest::qWait(1);
    while (!lesson.run().isIdle());
}

LessonWindow& startLesson(WindowDriver& driver, const QString& path)
{
    driver.window().files().open(path);
    driver.settle();
    auto& lesson = driver.find<LessonWindow>("Lesson");
    settle(lesson);
    return lesson;
}

void click(WindowDriver& driver, const QString& name)
{
    driver.click(name);
    settle(driver.find<LessonWindow>("Lesson"));
}

/// A label of a lesson, as it is read.
QString prose(WindowDriver& driver, const QString& name)
{
    return QTextDocumentFragment::fromHtml(driver.label(name)).toPlainText();
}

bool shows(const QWidget& parent, const QString& name)
{
    return std::ranges::any_of(parent.findChildren<QWidget*>(name), &QWidget::isVisible);
}

QString written(const QTemporaryDir& folder, const QString& text)
{
    const QString path = folder.filePath("own.warplesson");
    return writeTextFile(path, {text}) ? path : QString();
}

} // namespace

class TeachingTest : public QObject {
    Q_OBJECT

private slots:
    void everyLessonCanBeFinishedByClicking()
    {
        WindowDriver driver({}, {}, {1280, 720});
        LessonWindow& lesson = startLesson(driver, builtInLessons().front());
        for (const QString& path : builtInLessons()) {
            LessonRun& run = lesson.run();
            QCOMPARE(run.file().path, path);
            for (int number = 0, steps = run.stepCount(); number < steps; ++number) {
                const lessons::Step& step = run.step();
                QCOMPARE(shows(lesson, "Verdict"), !step.question);
                QCOMPARE(shows(lesson, "Editor"), !step.question);
                QVERIFY(!shows(lesson, "Conclusion"));
                if (step.question)
                    click(driver, qt(plainText(step.question->choices[step.question->rightChoice])));
                if (step.goal) {
                    click(driver, "Hint");
                    click(driver, "Show a solution");
                }
                QVERIFY(shows(lesson, "Verdict"));
                QVERIFY(step.conclusion.empty() || prose(driver, "Outcome").startsWith("✓"));
                const Result& result = *run.session().result();
                QCOMPARE(result.scene.accessIndex, findAccess(result.kernel().program, result.analysis(), step.shown));
                QCOMPARE(isFinished(run.file()), number + 1 == steps);
                if (number + 1 < steps || path != builtInLessons().back())
                    click(driver, "Next");
            }
        }
    }

    void recordedTimesSayWhereTheyComeFrom()
    {
        WindowDriver driver;
        startLesson(driver, ":/lessons/02-strides.warplesson");
        for (int step = 0; step < 3; ++step) {
            QVERIFY(!driver.shows("Recording"));
            click(driver, "Next");
        }
        QTRY_VERIFY_WITH_TIMEOUT(driver.shows("Recording"), 60000);
        QVERIFY(driver.label("Recording").contains("recorded on NVIDIA"));
    }

    void aLessonLosesNobodysWork()
    {
        WindowDriver driver(kStride);
        driver.type("// unsaved\n");
        const QString unsaved = driver.text();
        const QString path = ":/lessons/06-swizzle.warplesson";
        for (const bool isReturn : {false, true}) {
            LessonWindow& lesson = startLesson(driver, path);
            for (int step = 0; step < 3; ++step)
                click(driver, "Next");
            if (!isReturn)
                QTest::keyClicks(lesson.findChild<Editor*>(), "return;");
            settle(lesson);
            QVERIFY(lesson.run().session().document().text().starts_with("return;"));
            QVERIFY(!lesson.run().showsConclusion());
            QVERIFY(driver.shows("Objection"));
            if (isReturn) {
                click(driver, "Reset code");
                QVERIFY(!keptCode(lesson.run().step()));
                driver.answerNext(QMessageBox::Cancel);
                driver.choose("Open the Code in the Main Window");
            }
            lesson.close();
        }
        QCOMPARE(driver.text(), unsaved);
        QVERIFY(driver.session().document().isModified());
    }

    void aTeachersFileIsCheckedAndStaysText()
    {
        WindowDriver driver;
        const QTemporaryDir folder;
        const QString start = "@lesson 1\n# Own\n## <b>Step</b>\n```\n" + kStride + "```\n";
        driver.answerNext(QMessageBox::Ok);
        QVERIFY(!driver.window().files().open(written(folder, start + "@gaol x")));
        QVERIFY(driver.lastQuestion().startsWith("own.warplesson, line 13: "));

        LessonWindow& lesson = startLesson(driver, written(folder, start + "<img src=x> {3 | ways}"));
        QCOMPARE(prose(driver, "Step title"), "<b>Step</b>");
        QCOMPARE(prose(driver, "Step text"), "<img src=x> 3");
        QVERIFY(driver.shows("Faults"));
        written(folder, start + "{2 | ways}");
        driver.choose("Read the File Again");
        settle(lesson);
        QCOMPARE(prose(driver, "Step text"), "2");
        QVERIFY(!driver.shows("Faults"));
    }

    void aPresentationFollowsTheKeys()
    {
        WindowDriver driver(kStride);
        driver.click("Present");
        const QPointer presentation = &driver.find<Presentation>("Presentation");
        const auto press = [&](Qt::Key key) {
            QTest::keyClick(presentation.data(), key);
            driver.settle();
        };
        const auto playback = [&] { return presentation->page().findChild<QLabel*>("Playback")->text(); };
        QVERIFY(presentation->isFullScreen());
        QCOMPARE(presentation->page().findChild<QPlainTextEdit*>("Formula")->toPlainText(),
                 "__shared__ float s[260];\nout[tx] = s[N * tx + M];");
        press(Qt::Key_PageDown);
        QVERIFY(playback().endsWith("wavefront 1 of 2 serves lanes 0–15"));
        press(Qt::Key_Right);
        QVERIFY(playback().endsWith("wavefront 2 of 2 serves lanes 16–31"));
        press(Qt::Key_PageUp);
        QCOMPARE(driver.session().selection().served(), 1);
        press(Qt::Key_Left);
        press(Qt::Key_W);
        QCOMPARE(playback(), "Warp 1 of 2");

        press(Qt::Key_Up);
        press(Qt::Key_Tab);
        press(Qt::Key_Up);
        QVERIFY(driver.text().contains("N = 3") && driver.text().contains("M = 1"));
        press(Qt::Key_Right);
        press(Qt::Key_Right);
        QCOMPARE(driver.session().result()->scene.site().text, "out[tx]");
        press(Qt::Key_Escape);
        QVERIFY(presentation.isNull());
    }

    void aClickerGoesThroughALesson()
    {
        WindowDriver driver;
        LessonWindow& lesson = startLesson(driver, ":/lessons/05-padding.warplesson");
        const auto entries = lesson.menuBar()->actions();
        entries.back()->trigger();
        auto& presentation = driver.find<Presentation>("Presentation");
        const auto advance = [&] {
            QTest::keyClick(&presentation, Qt::Key_PageDown);
            settle(lesson);
        };
        QVERIFY(shows(presentation.page(), "Question") && !shows(presentation.page(), "Verdict"));
        advance();
        QVERIFY(shows(presentation.page(), "Verdict"));
        advance();
        QVERIFY(lesson.run().stepNumber() == 1 && !lesson.run().showsConclusion());
        advance();
        QVERIFY(lesson.run().stepNumber() == 1 && lesson.run().showsConclusion());
    }

    void theGallerySearchesAndOpens()
    {
        WindowDriver driver;
        driver.choose("Gallery…");
        const GalleryModel& model = driver.find<Gallery>("Gallery").model();
        QVERIFY(model.rowCount() >= 20);
        QTRY_VERIFY_WITH_TIMEOUT(model.isIdle(), 60000);
        for (int row = 0; row < model.rowCount(); ++row)
            QVERIFY(model.at(row).result != nullptr);
        driver.enter("Search", "no such words");
        QCOMPARE(model.rowCount(), 0);
        driver.enter("Search", "  SWIZZLE xor");
        QCOMPARE(driver.session().document().title(), "XOR swizzle");
        QVERIFY(!driver.shows("Gallery"));
    }

    void theWelcomeComesOnce()
    {
        WindowDriver driver(kStride);
        welcomeNewUser(driver.window());
        driver.settle();
        driver.click("Start lesson 1");
        QCOMPARE(prose(driver, "Place"), "What is a bank? · 1 of 4");
        welcomeNewUser(driver.window());
        driver.settle();
        QVERIFY(!driver.shows("Welcome"));
    }
};

QTEST_MAIN(TeachingTest)
#include "TeachingTest.moc"
