#include "app/window/completion/Suggestions.h"
#include "app/window/editor/Editor.h"
#include "app/window/help/Manual.h"
#include "tests/window/WindowDriver.h"

#include <QAction>
#include <QListWidget>
#include <QTextBrowser>

using namespace warplens;
using test::WindowDriver;

/// The manual and completion.
class HelpTest : public QObject {
    Q_OBJECT

private slots:
    void opensThePageThatWasAskedFor()
    {
        WindowDriver driver;
        driver.choose("Terms");
        QVERIFY(driver.find<QTextBrowser>("Page").toPlainText().contains("Wavefront"));
    }

    void searchesEveryPage()
    {
        WindowDriver driver;
        driver.choose("Manual");
        driver.enter("Search the manual", "--BARE");
        auto& page = driver.find<QTextBrowser>("Page");
        QCOMPARE(page.textCursor().selectedText(), "--bare");
        driver.enter("Search the manual", "no such words");
        QVERIFY(page.toPlainText().isEmpty());
    }

    void followsALinkToAHeading()
    {
        WindowDriver driver;
        driver.choose("Manual");
        auto& page = driver.find<QTextBrowser>("Page");
        emit page.anchorClicked(QUrl("command-line.md#json"));
        QTextCursor top = page.cursorForPosition({30, 12});
        QCOMPARE(top.block().text(), "JSON");
    }

    void noTwoCommandsShareAShortcut()
    {
        WindowDriver driver;
        QSet<QString> taken;
        for (const QAction* action : driver.window().findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!taken.contains(keys.toString()), qPrintable(action->text()));
                taken << keys.toString();
            }
        }
    }

    void suggests_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("first");
        const auto add = [](const char* text, const char* first) { QTest::newRow(text) << text << first; };
        add("s[threadi|", "threadIdx");
        add("__syncth|", "__syncthreads");
        add("s[threadIdx.|", "x");
        add("swi|; int swing;", "swing");
        add("//@ set PADDING = 1\ns[PA|", "PADDING");
        add("//@ blo|", "block");
        add("//@ mode c|", "compiled");
        add("//@ GPU sm_9|", "sm_90");
        add("// the thr|", "");
        add("/* the\nthr|", "");
        add("/* é */ thr|", "threadIdx");
        add("printf(\"thr|", "");
        add("1.0f|", "");
    }

    void suggests()
    {
        QFETCH(QString, text);
        const std::vector<ui::Suggestion> words =
            ui::suggestionsAt(text.section('|', 0, 0), text.section('|', 1)).words;
        QTEST(words.empty() ? QString() : words.front().word, "first");
    }

    void completesOnlyWhenAsked()
    {
        WindowDriver driver;
        driver.type("thre");
        QTRY_VERIFY(driver.shows("Completions"));
        driver.press("Return");
        QCOMPARE(driver.text(), "thre\n");
        QVERIFY(!driver.shows("Completions"));

        driver.type("blockI");
        QTRY_VERIFY(driver.shows("Completions"));
        driver.press("Tab");
        driver.type(".");
        driver.press("Ctrl+Space");
        driver.press("Down");
        driver.press("Return");
        QCOMPARE(driver.text(), "thre\nblockIdx.y");

        driver.type("+warpS");
        QTRY_VERIFY(driver.shows("Completions"));
        driver.press("Escape");
        QVERIFY(!driver.shows("Completions"));
        driver.press("Ctrl+Space");
        driver.click(*driver.find<QListWidget>("Completions").viewport(), {10, 10});
        QCOMPARE(driver.text(), "thre\nblockIdx.y+warpSize");
        QVERIFY(driver.window().editor().hasFocus());
    }
};

QTEST_MAIN(HelpTest)
#include "HelpTest.moc"
