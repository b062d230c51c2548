#include "app/window/editor/Editor.h"
#include "app/window/model/Examples.h"
#include "app/window/views/Stage.h"
#include "app/window/widgets/NumberBox.h"
#include "app/window/widgets/Remark.h"
#include "tests/support/Dice.h"
#include "tests/window/WindowDriver.h"

#include <QApplication>
#include <QPushButton>
#include <QSlider>
#include <QTableView>

using namespace warplens;
using namespace warplens::ui;
using test::WindowDriver;

namespace {

int numberFromEnvironment(const char* name, int usual)
{
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : usual;
}

/// Uses the window at random, seldom waiting for it, so that most actions arrive during an analysis.
class Monkey {
public:
    Monkey(WindowDriver& driver, unsigned seed) : m_driver(driver), m_window(driver.window()), m_dice(seed) {}

    void act()
    {
        const auto action =
            m_dice.among({&Monkey::openExample, &Monkey::type, &Monkey::undo, &Monkey::undo, &Monkey::spin,
                          &Monkey::spin, &Monkey::slide, &Monkey::clickButton, &Monkey::clickButton, &Monkey::useGrid,
                          &Monkey::useGrid, &Monkey::useTable, &Monkey::chooseGpu, &Monkey::resize});
        (this->*action)();
        QTest::qWait(m_dice.oneIn(4) ? m_dice.between(1, 30) : 0);
    }

private:
    template <typename Widget>
    Widget* any()
    {
        QList<Widget*> widgets = m_window.centralWidget()->findChildren<Widget*>();
        if constexpr (std::is_same_v<Widget, NumberBox>)
            widgets = m_window.findChildren<Widget*>();
        widgets.removeIf([](const QWidget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
        return widgets.isEmpty() ? nullptr : widgets[m_dice.between(0, static_cast<int>(widgets.size()) - 1)];
    }

    QPoint anywhereIn(const QWidget& widget)
    {
        return {m_dice.between(0, widget.width()), m_dice.between(0, widget.height())};
    }

    void openExample()
    {
        const Example& example = allExamples()[m_dice.between(0, static_cast<int>(allExamples().size()) - 1)];
        if (m_dice.oneIn(3))
            m_driver.session().document().reset(example.text, example.title);
    }

    void type()
    {
        Editor& editor = m_window.editor();
        QTest::mouseClick(editor.viewport(), Qt::LeftButton, {}, anywhereIn(*editor.viewport()));
        if (m_dice.oneIn(3))
            QTest::keyClick(&editor, m_dice.among({Qt::Key_Backspace, Qt::Key_Delete, Qt::Key_Return}));
        else
            QTest::keyClicks(&editor, m_dice.among({"1", "2", " ", "+tx", "*n", "-9", "]", "//"}));
    }

    void undo() { QTest::keySequence(&m_window.editor(), m_dice.oneIn(5) ? QKeySequence::Redo : QKeySequence::Undo); }

    void spin()
    {
        if (auto* box = any<NumberBox>())
            QTest::keyClick(box, m_dice.among({Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}));
    }

    void slide()
    {
        if (auto* slider = any<QSlider>())
            QTest::mouseClick(slider, Qt::LeftButton, {}, anywhereIn(*slider));
    }

    void clickButton()
    {
        auto* button = any<QAbstractButton>();
        // Those that open another window or a menu would wait for an answer.
        if (button != nullptr && !button->text().contains(QRegularExpression("Compare|Copy|Measure|…")))
            QTest::mouseClick(button, Qt::LeftButton);
    }

    void useGrid()
    {
        auto* view = any<GridView>();
        QTest::mouseMove(m_window.windowHandle(), view->mapTo(&m_window, anywhereIn(*view)));
        if (m_dice.oneIn(2))
            QTest::mouseClick(view, Qt::LeftButton, {}, anywhereIn(*view));
        else
            QTest::keyClick(view, m_dice.among({Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Plus,
                                                Qt::Key_Minus}));
    }

    void useTable()
    {
        QWidget& rows = *m_window.findChild<QTableView*>("Table of accesses")->viewport();
        const QPoint place = anywhereIn(rows);
        QTest::mouseClick(&rows, Qt::LeftButton, {}, place);
        if (m_dice.oneIn(3))
            QTest::mouseDClick(&rows, Qt::LeftButton, {}, place);
        if (QWidget* field = rows.findChild<QWidget*>("Formula"); field != nullptr && field->isVisible()) {
            QTest::keyClicks(field, m_dice.among({"tid", "2*tx", "0", "lane^3"}));
            QTest::keyClick(field, m_dice.among({Qt::Key_Return, Qt::Key_Escape, Qt::Key_End}));
        }
    }

    void chooseGpu()
    {
        m_driver.session().document().setSetting(
            "gpu", allGpus()[m_dice.between(0, static_cast<int>(allGpus().size()) - 1)].id);
    }

    void resize() { m_window.resize(m_dice.between(1000, 1500), m_dice.between(600, 900)); }

    WindowDriver& m_driver;
    MainWindow& m_window;
    test::Dice m_dice;
};

/// All that the window says about its text, apart from what depends on its size.
QStringList viewsOf(WindowDriver& driver)
{
    QStringList shown{driver.badge(), driver.label("Verdict"), driver.label("Reason"), driver.label("Summary"),
                      driver.remarks()};
    for (const char* box : {"Block x", "Block y", "Grid x", "Shown block", "Shown warp", "Shown step"})
        shown.append(driver.find<NumberBox>(box).text());
    for (int line = 1; line <= driver.window().editor().blockCount(); ++line)
        shown.append(driver.badgeOn(line));
    Stage& stage = driver.window().stage();
    for (const GridView* view :
         {&stage.requestView(), &stage.threadsView(), &stage.arrayView(), &stage.companionView()})
        shown.append(WindowDriver::cellTexts(*view).join(' '));
    return shown;
}

} // namespace

/// WARPLENS_ACTIONS and WARPLENS_SEED choose a longer or another run.
class RandomActionsTest : public QObject {
    Q_OBJECT

private slots:
    void endsWithTheViewsOfAFreshAnalysis()
    {
        constexpr int kActionsBetweenChecks = 40;
        WindowDriver driver(allExamples().front().text);
        Monkey monkey(driver, numberFromEnvironment("WARPLENS_SEED", 1));
        for (int done = 0; done < numberFromEnvironment("WARPLENS_ACTIONS", 160); done += kActionsBetweenChecks) {
            for (int action = 0; action < kActionsBetweenChecks; ++action)
                monkey.act();
            driver.session().endPreview();
            driver.settle();
            // A stale picture has no fresh counterpart.
            while (driver.session().error() && driver.window().editor().document()->isUndoAvailable())
                driver.choose("Undo");

            WindowDriver fresh(driver.text());
            const Focus focus = driver.session().selection().focus();
            if (focus.access)
                fresh.session().selection().choose(*focus.access, focus.moment);
            fresh.settle();
            QCOMPARE(viewsOf(driver), viewsOf(fresh));
        }
    }
};

QTEST_MAIN(RandomActionsTest)
#include "RandomActionsTest.moc"
