#include "app/window/editor/Editor.h"
#include "app/window/frame/FileCommands.h"
#include "app/window/safety/Recovery.h"
#include "app/window/widgets/NoticeList.h"
#include "tests/support/Files.h"
#include "tests/window/Surroundings.h"
#include "tests/window/WindowDriver.h"

#include <QProcess>
#include <QTemporaryDir>

using namespace warplens;
using test::contentsOf;
using test::WindowDriver;
using test::writeTo;

namespace {

constexpr int kPatience = 30000;
const QByteArray kClean = "__shared__ float s[128];\ns[tx];\n";
const QByteArray kConflict = "__shared__ float s[128];\ns[4 * tx];\n";

std::size_t noticeCount(WindowDriver& driver, const QString& list)
{
    return driver.window().findChild<ui::NoticeList*>(list)->notices().size();
}

void open(WindowDriver& driver, const QString& path)
{
    driver.window().files().open(path);
    driver.settle();
}

/// What this program does as a child of itself: it types into a window, and waits to be killed.
int typeAndWait(const QString& folder, const QString& words, const QString& file)
{
    WindowDriver driver;
    const ui::Recovery recovery(driver.window(), folder);
    if (!file.isEmpty())
        open(driver, file);
    driver.type(words);
    QTest::qWait(4 * kPatience);
    return 1;
}

} // namespace

class SafetyTest : public QObject {
    Q_OBJECT

    QString file() const { return m_folder->filePath("tile.warp"); }
    QString recoveryFolder() const { return m_folder->filePath("recovery"); }

    QByteArray drafts() const
    {
        QByteArray all;
        for (const QFileInfo& draft : QDir(recoveryFolder()).entryInfoList({"*.json"}))
            all += contentsOf(draft.filePath());
        return all;
    }

    bool startTyping(QProcess& child, const QString& words, const QString& path = {})
    {
        child.setProcessEnvironment(test::environmentWithin(m_folder->path()));
        child.start(QCoreApplication::applicationFilePath(), {"--type", recoveryFolder(), words, path});
        return QTest::qWaitFor([&] { return drafts().contains(words.toUtf8()); }, kPatience);
    }

    static void kill(QProcess& child)
    {
        child.kill();
        child.waitForFinished();
    }

    std::optional<QTemporaryDir> m_folder;

private slots:
    void init()
    {
        m_folder.emplace();
        writeTo(file(), kClean);
    }

    void reloadsAsAnUndoStep()
    {
        WindowDriver driver;
        open(driver, file());
        writeTo(file(), kConflict);
        QTRY_COMPARE_WITH_TIMEOUT(driver.badge(), "4-way", kPatience);
        QVERIFY(!driver.window().isWindowModified());
        driver.press("Ctrl+Z");
        QCOMPARE(driver.text(), kClean);
        QVERIFY(driver.window().isWindowModified());
    }

    void followsAFileThatIsReplacedAgainAndAgain()
    {
        WindowDriver driver;
        open(driver, file());
        for (const QByteArray& text : {kConflict, kClean, kConflict}) {
            QVERIFY(ui::writeFile(file(), text));
            QTRY_COMPARE_WITH_TIMEOUT(driver.text(), text, kPatience);
        }
    }

    void neverReloadsOverEdits()
    {
        WindowDriver driver;
        open(driver, file());
        driver.type("// mine\n");
        writeTo(file(), kConflict);
        QTRY_VERIFY_WITH_TIMEOUT(driver.shows("Keep mine"), kPatience);
        QCOMPARE(driver.text(), "// mine\n" + kClean);

        driver.answerNext(QMessageBox::Cancel);
        driver.press("Ctrl+S");
        QVERIFY(driver.lastQuestion().contains("changed on disk"));
        QCOMPARE(contentsOf(file()), kConflict);

        driver.click("Load the file (Undo brings yours back)");
        QCOMPARE(driver.text(), kConflict);
        driver.press("Ctrl+Z");
        QCOMPARE(driver.text(), "// mine\n" + kClean);
        QVERIFY(driver.window().isWindowModified());
    }

    void keepsMineWhenAsked()
    {
        WindowDriver driver;
        open(driver, file());
        driver.type("// mine\n");
        writeTo(file(), kConflict);
        QTRY_VERIFY_WITH_TIMEOUT(driver.shows("Keep mine"), kPatience);
        driver.click("Keep mine");
        driver.press("Ctrl+S");
        QCOMPARE(contentsOf(file()), "// mine\n" + kClean);
    }

    void keepsTheTextOfADeletedFile()
    {
        WindowDriver driver;
        open(driver, file());
        QFile::remove(file());
        QTRY_VERIFY_WITH_TIMEOUT(driver.window().isWindowModified(), kPatience);
        QCOMPARE(driver.text(), kClean);
        QCOMPARE(noticeCount(driver, "File notices"), 1U);

        writeTo(file(), kConflict);
        QTRY_COMPARE_WITH_TIMEOUT(driver.text(), kConflict, kPatience);
        QCOMPARE(noticeCount(driver, "File notices"), 0U);
    }

    void recoversAfterAKill()
    {
        writeTo(file(), QByteArray(kClean).replace("\n", "\r\n"));
        QProcess child;
        QVERIFY(startTyping(child, "/* unsaved */", file()));
        kill(child);

        WindowDriver driver;
        const ui::Recovery recovery(driver.window(), recoveryFolder());
        driver.settle();
        driver.click("Recover it");
        QCOMPARE(driver.text(), "/* unsaved */" + kClean);
        QVERIFY(driver.window().isWindowModified());
        QCOMPARE(drafts().count("/* unsaved */"), 1);

        driver.press("Ctrl+S");
        QCOMPARE(contentsOf(file()), QByteArray("/* unsaved */" + kClean).replace("\n", "\r\n"));
        QTRY_VERIFY_WITH_TIMEOUT(drafts().isEmpty(), kPatience);
    }

    void offersOnlyWhatNoRunningProgramHolds()
    {
        QProcess living;
        QProcess dying;
        QVERIFY(startTyping(living, "alive") && startTyping(dying, "dead"));
        kill(dying);
        {
            WindowDriver ignoring;
            const ui::Recovery recovery(ignoring.window(), recoveryFolder());
            ignoring.settle();
            QCOMPARE(noticeCount(ignoring, "Recovery notices"), 1U);
            QVERIFY(ui::DraftFile::abandonedIn(recoveryFolder()).empty());
            QVERIFY(ignoring.window().close());
        }
        WindowDriver driver;
        const ui::Recovery recovery(driver.window(), recoveryFolder());
        driver.settle();
        driver.click("Discard it");
        QVERIFY(drafts().contains("alive") && !drafts().contains("dead"));
        kill(living);
    }

    void aRecoveredTextNoticesThatItsFileHasChanged()
    {
        QVERIFY(ui::DraftFile(recoveryFolder()).write({"// mine", "tile.warp", file(), {"// old"}}));
        WindowDriver driver;
        const ui::Recovery recovery(driver.window(), recoveryFolder());
        driver.settle();
        driver.click("Recover it");
        QTRY_VERIFY_WITH_TIMEOUT(driver.shows("Keep mine"), kPatience);
        QCOMPARE(driver.text(), "// mine");
    }

    void leavesNoDraftOfWhatTheUserGivesUp()
    {
        {
            WindowDriver driver;
            const ui::Recovery recovery(driver.window(), recoveryFolder());
            driver.type("// a");
            QTRY_VERIFY_WITH_TIMEOUT(!drafts().isEmpty(), kPatience);
            driver.type("b");
            driver.answerNext(QMessageBox::Discard);
            QVERIFY(driver.window().close());
        }
        QVERIFY(QDir(recoveryFolder()).isEmpty());
    }

    void saysWhenItCannotKeepADraft()
    {
        WindowDriver driver;
        const ui::Recovery recovery(driver.window(), file() + "/recovery");
        driver.type("// a");
        QTRY_COMPARE_WITH_TIMEOUT(noticeCount(driver, "Recovery notices"), 1U, kPatience);
    }
};

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    if (const QStringList arguments = QApplication::arguments(); arguments.value(1) == "--type")
        return typeAndWait(arguments[2], arguments[3], arguments.value(4));
    SafetyTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "SafetyTest.moc"
