#include "app/window/editor/Editor.h"
#include "app/window/model/Examples.h"
#include "app/window/widgets/NoticeList.h"
#include "tests/support/Files.h"
#include "tests/window/WindowDriver.h"

#include <QLabel>
#include <QPushButton>

using namespace warplens;
using namespace warplens::ui;
using test::WindowDriver;

namespace {

QString postNamed(const QString& name)
{
    return test::contentsOf(WARPLENS_SOURCE_DIR "/tests/window/posts/" + name + ".txt");
}

/// An offer, as "part of the notice>button".
void takeOffer(WindowDriver& driver, const QString& offer)
{
    QPushButton* found = nullptr;
    const auto isOffered = [&] {
        for (QPushButton* button : driver.window().findChildren<QPushButton*>(offer.section('>', 1))) {
            const auto* sentence = button->parent()->findChild<QLabel*>();
            if (button->isVisible() && sentence->text().contains(offer.section('>', 0, 0)))
                found = button;
        }
        return found != nullptr;
    };
    if (!QTest::qWaitFor(isOffered))
        throw std::runtime_error((offer + " is not offered for\n" + driver.text()).toStdString());
    driver.click(*found, found->rect().center());
}

} // namespace

class PostsTest : public QObject {
    Q_OBJECT

private slots:
    void reachTheRightVerdictInFiveClicks_data()
    {
        QTest::addColumn<QStringList>("clicks");
        QTest::addColumn<QString>("badge");
        QTest::addColumn<QString>("finding");
        QTest::newRow("half-warps") << QStringList{"mentions>Use it", "s_sum>Keep"} << "clean" << "";
        QTest::newRow("broadcast") << QStringList{"mentions>Use it"} << "2-way" << "";
        QTest::newRow("transpose") << QStringList{"block>32 × 32", "TILE_DIM>Keep 32"} << "32-way" << "";
        QTest::newRow("doubles") << QStringList{"mentions>Use it", "real>double"} << "2-way" << "";
        QTest::newRow("overrun") << QStringList{} << "4-way" << "past the end";
        QTest::newRow("gather") << QStringList{"data>Random"} << "32 sectors" << "";
        QTest::newRow("race") << QStringList{"data>Consecutive"} << "clean" << "no barrier";
    }

    void reachTheRightVerdictInFiveClicks()
    {
        QFETCH(QStringList, clicks);
        QFETCH(QString, finding);
        QVERIFY(clicks.size() <= 5);
        WindowDriver driver(allExamples().front().text);
        driver.paste(postNamed(QTest::currentDataTag()));
        QVERIFY2(!driver.session().error(), qPrintable(driver.label("Reason") + '\n' + driver.text()));
        for (const QString& click : clicks)
            takeOffer(driver, click);
        QTEST(driver.badge(), "badge");
        QCOMPARE(driver.session().result()->analysis().findings.empty() ||
                     !driver.session().result()->analysis().findings.front().isError,
                 finding.isEmpty());
        QVERIFY2(driver.remarks().contains(finding), qPrintable(driver.remarks()));
    }

    void anAssumedValueIsProvisionalUntilItsSliderMoves()
    {
        WindowDriver driver("//@ block 32\n__shared__ float s[65536 / 8];\ns[tx * stride];");
        QCOMPARE(driver.window().editor().badgeOn(3)->tone, Badge::Tone::Provisional);
        driver.enter("stride value", "3");
        QCOMPARE(driver.badge(), "clean");
        driver.choose("Undo");
        takeOffer(driver, "stride>One for each thread");
        driver.enter("stride", "32");
        QCOMPARE(driver.badge(), "32-way");
    }

    void anAssumedArrayCanChangeItsSpace()
    {
        WindowDriver driver("//@ block 32\nbuffer[2 * tx] = 0;");
        QCOMPARE(driver.badge(), "8 sectors?");
        takeOffer(driver, "buffer>Shared");
        QCOMPARE(driver.badge(), "2-way");
    }

    void pastingNeverReplacesTheUsersWork()
    {
        WindowDriver driver;
        driver.type("// mine\n");
        driver.paste(postNamed("broadcast"));
        QVERIFY(driver.text().startsWith("// mine\n// "));
        driver.press("Ctrl+Z");
        QCOMPARE(driver.text(), "// mine\n");
    }
};

QTEST_MAIN(PostsTest)
#include "PostsTest.moc"
