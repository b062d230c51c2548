#include "tests/window/Monkey.h"

#include "app/window/editor/Editor.h"
#include "app/window/fixes/FixCard.h"
#include "app/window/frame/FileCommands.h"
#include "app/window/lessons/LessonFile.h"
#include "app/window/measure/CostChart.h"
#include "app/window/measure/Measuring.h"
#include "app/window/widgets/NumberBox.h"
#include "app/window/widgets/PanelColumn.h"
#include "tests/support/Files.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QMenuBar>
#include <QSlider>
#include <QTableView>

namespace warplens::test {
namespace {

const QStringList kFiles{"resources/examples/01-transpose.warp", "tests/gpu/transpose.warptimes",
                         "tests/ptx/kernels/transpose_tiled.cu", "tests/ptx/kernels/gather.cu",
                         "tests/ptx/kernels/reduce_strided.cu",  "tests/ptx/kernels/triton_softmax.ptx"};

template <typename Widget>
QList<Widget*> usableIn(const QWidget& parent)
{
    QList<Widget*> widgets = parent.findChildren<Widget*>();
    widgets.removeIf([&](const QWidget* widget) {
        return !widget->isVisible() || !widget->isEnabled() || widget->window() != parent.window();
    });
    return widgets;
}

/// Opens the menu as far as its owner can tell.
QList<QAction*> entriesOf(QMenu& menu)
{
    emit menu.aboutToShow();
    QList<QAction*> entries = menu.actions();
    entries.removeIf(
        [](const QAction* entry) { return entry->isSeparator() || !entry->isEnabled() || entry->text() == "&Quit"; });
    emit menu.aboutToHide();
    return entries;
}

QWidget* waitingForAnswer()
{
    QWidget* popup = QApplication::activePopupWidget();
    return popup != nullptr ? popup : QApplication::activeModalWidget();
}

} // namespace

Monkey::Monkey(WindowDriver& driver, unsigned seed) : m_window(driver.window()), m_dice(seed)
{
    for (const QString& file : kFiles)
        writeTo(m_folder.filePath(QFileInfo(file).fileName()), contentsOf(WARPLENS_SOURCE_DIR "/" + file));
    // An answer can raise a question of its own, and a timer does not fire while its slot runs.
    QObject::connect(&m_dialogWatch, &QTimer::timeout, &m_dialogWatch, [this] {
        if (waitingForAnswer() != nullptr)
            QTimer::singleShot(0, &m_dialogWatch, [this] { answer(); });
    });
    m_dialogWatch.start(5);
}

void Monkey::act()
{
    bringAWindowToTheFront();
    if (m_front.isNull())
        return;
    const auto action =
        m_dice.among({&Monkey::openText,       &Monkey::editText,       &Monkey::undo,           &Monkey::undo,
                      &Monkey::spin,           &Monkey::spin,           &Monkey::slide,          &Monkey::clickButton,
                      &Monkey::clickButton,    &Monkey::clickButton,    &Monkey::useSidePanel,   &Monkey::useSidePanel,
                      &Monkey::useGrid,        &Monkey::useTable,       &Monkey::useField,       &Monkey::useChart,
                      &Monkey::chooseFromMenu, &Monkey::chooseFromMenu, &Monkey::chooseFromMenu, &Monkey::measure,
                      &Monkey::resize});
    (this->*action)();
    answerAll();
    // The long pause lets the side panels catch up.
    QTest::qWait(m_dice.oneIn(12) ? 200 : m_dice.oneIn(4) ? m_dice.between(1, 30) : 0);
}

void Monkey::answerAll()
{
    if (!QTest::qWaitFor([] { return waitingForAnswer() == nullptr; }, 60'000))
        throw std::runtime_error("a dialog stays open");
}

template <typename Items>
auto Monkey::anyOf(const Items& items)
{
    return items.value(m_dice.between(0, std::max(static_cast<int>(items.size()), 1) - 1));
}

template <typename Widget>
Widget* Monkey::any()
{
    return m_front.isNull() ? nullptr : anyOf(usableIn<Widget>(*m_front));
}

/// A lesson, a presentation, the comparison or the manual gets a share of the actions, until it is closed.
void Monkey::bringAWindowToTheFront()
{
    QList<QWidget*> others = m_window.findChildren<QWidget*>();
    others.removeIf([](const QWidget* widget) {
        return !widget->isVisible() || (widget->windowType() != Qt::Window && widget->windowType() != Qt::Dialog) ||
               widget->graphicsProxyWidget() != nullptr;
    });
    m_front = others.isEmpty() || !m_dice.oneIn(3) ? &m_window : anyOf(others);
    if (m_front != &m_window && m_dice.oneIn(m_front->inherits("QMainWindow") ? 25 : 6)) {
        m_front->close();
        m_front = &m_window;
    }
    m_front->activateWindow();
    QApplication::processEvents();
}

/// In its window's coordinates, once it has been scrolled into sight.
QPoint Monkey::anywhereIn(QWidget& widget)
{
    for (QWidget* above = widget.parentWidget(); above != nullptr; above = above->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(above))
            area->ensureWidgetVisible(&widget);
    }
    const QPoint place = widget.mapTo(widget.window(), QPoint(m_dice.between(0, std::max(widget.width() - 1, 0)),
                                                              m_dice.between(0, std::max(widget.height() - 1, 0))));
    const QSize room = widget.window()->windowHandle()->size();
    return {std::clamp(place.x(), 1, room.width() - 1), std::clamp(place.y(), 1, room.height() - 1)};
}

/// Through the window, so that hovering and the focus follow as they do for a person.
void Monkey::click(QWidget& widget)
{
    const QPointer<QWindow> window = widget.window()->windowHandle();
    const QPoint place = anywhereIn(widget);
    const bool isDouble = m_dice.oneIn(widget.parent()->inherits("QTableView") ? 2 : 12);
    QTest::mouseMove(window, place);
    for (int presses = isDouble ? 2 : 1; presses > 0 && window; --presses) {
        // Without a delay, QTest keeps two clicks from counting as a double one.
        const int delay = isDouble ? 1 : -1;
        QTest::mousePress(window, Qt::LeftButton, {}, place, delay);
        if (window)
            QTest::mouseRelease(window, Qt::LeftButton, {}, place, presses > 1 ? 1 : -1);
    }
}

void Monkey::press(std::initializer_list<const char*> shortcuts)
{
    const QKeySequence keys(m_dice.among(shortcuts));
    if (m_front)
        QTest::keySequence(m_front->windowHandle(), keys);
}

void Monkey::type(std::initializer_list<const char*> texts)
{
    for (const char letter : std::string_view(m_dice.among(texts))) {
        if (m_front)
            QTest::keyClick(m_front->windowHandle(), letter);
    }
}

void Monkey::openText()
{
    const QDir posts(WARPLENS_SOURCE_DIR "/tests/window/posts");
    switch (m_dice.between(0, 11)) {
    case 0: m_window.files().open(anyOf(ui::builtInLessons())); break;
    case 1:
    case 2:
        m_window.files().open(anyOf(QDir(m_folder.path()).entryInfoList({"*.warp", "*.cu", "*.ptx"})).filePath());
        break;
    case 3:
        QApplication::clipboard()->setText(contentsOf(anyOf(posts.entryInfoList(QDir::Files)).filePath()));
        press({"Ctrl+Shift+V"});
        break;
    case 4:
    case 5:
    case 6: {
        const ui::Example& example = ui::allExamples()[m_dice.bits() % ui::allExamples().size()];
        m_window.files().openText(example.text, example.title);
        break;
    }
    default: m_window.session().document().setSetting("gpu", allGpus()[m_dice.bits() % allGpus().size()].id);
    }
}

void Monkey::editText()
{
    if (auto* editor = any<ui::Editor>())
        click(*editor->viewport());
    if (m_dice.oneIn(3))
        press({"Backspace", "Del", "Return", "Tab", "Ctrl+Space", "Space", "PgDown", "A", "G"});
    else
        type({"1", "2", " ", "+tx", "*n", "-9", "]", "//", "thre"});
}

void Monkey::undo()
{
    if (auto* editor = any<ui::Editor>())
        editor->setFocus();
    press({"Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"});
}

void Monkey::spin()
{
    if (auto* box = any<ui::NumberBox>())
        box->setFocus();
    press({"Up", "Down", "Up", "Down", "PgUp", "PgDown"});
}

void Monkey::slide()
{
    auto* slider = any<QSlider>();
    if (slider == nullptr)
        return press({"Left", "Right", "Up", "Down"});
    const std::array path{anywhereIn(*slider), anywhereIn(*slider), anywhereIn(*slider)};
    QWindow* window = m_front->windowHandle();
    QTest::mousePress(window, Qt::LeftButton, {}, path.front());
    for (const QPoint place : path)
        QTest::mouseMove(window, place);
    QTest::mouseRelease(window, Qt::LeftButton, {}, path.back());
}

void Monkey::clickButton()
{
    if (auto* button = any<QAbstractButton>())
        click(*button);
}

/// Fixes, the sweep, the baseline and the timings have few buttons among the many.
void Monkey::useSidePanel()
{
    if (m_front != &m_window)
        return clickButton();
    if (auto* card = m_dice.oneIn(3) ? any<ui::FixCard>() : nullptr)
        QTest::mouseMove(m_window.windowHandle(), anywhereIn(*card));
    else if (auto* button = anyOf(usableIn<QPushButton>(m_window.rightColumn())))
        click(*button);
}

void Monkey::useGrid()
{
    if (auto* view = any<ui::GridView>())
        click(*view);
    press({"Left", "Right", "Up", "Down", "+", "-"});
}

void Monkey::useTable()
{
    auto* table = any<QTableView>();
    if (table == nullptr)
        return;
    click(*table->viewport());
    if (const QWidget* field = QApplication::focusWidget(); field != nullptr && field->objectName() == "Formula") {
        type({"tid", "2*tx", "0", "lane^3"});
        press({"Return", "Esc", "End", "Tab"});
    }
}

/// An argument, the kernel's name, a search or a list to choose from.
void Monkey::useField()
{
    QList<QWidget*> fields = usableIn<QWidget>(*m_front);
    fields.removeIf([](const QWidget* field) {
        return !field->inherits("QComboBox") &&
               (!field->inherits("QLineEdit") || field->parent()->inherits("QAbstractSpinBox"));
    });
    QWidget* field = anyOf(fields);
    if (field == nullptr)
        return;
    field->setFocus();
    if (field->inherits("QComboBox"))
        return press({"Up", "Down", "Down"});
    press({"Ctrl+A"});
    type({"8", "33", "i % 16", "x"});
    press({"Return"});
}

void Monkey::useChart()
{
    if (auto* chart = any<ui::CostChart>())
        click(*chart->viewport());
}

void Monkey::chooseFromMenu()
{
    const auto* bar = any<QMenuBar>();
    QAction* entry = bar != nullptr ? anyOf(bar->actions()) : nullptr;
    while (entry != nullptr && entry->menu() != nullptr)
        entry = anyOf(entriesOf(*entry->menu()));
    if (entry != nullptr)
        entry->trigger();
}

void Monkey::measure()
{
    // Starting again each time would let few measurements end.
    if (!m_window.findChild<ui::Measuring*>()->isRunning())
        press({"Ctrl+M", "Ctrl+M", "Ctrl+Shift+M"});
    else
        spin();
}

void Monkey::resize()
{
    if (m_dice.oneIn(3))
        m_window.resize(m_dice.between(1000, 1500), m_dice.between(600, 900));
    else
        press({"Ctrl+Shift+F", "Alt+Down", "Alt+Right", "F2"});
}

void Monkey::answer()
{
    QWidget* asker = waitingForAnswer();
    if (asker == nullptr)
        return;
    if (const auto* box = qobject_cast<QMessageBox*>(asker))
        return anyOf(box->buttons())->click();
    if (asker->inherits("QFileDialog"))
        return answerFileDialog(*asker);

    auto* menu = qobject_cast<QMenu*>(asker);
    if (auto* list = asker->findChild<QListView*>(); list != nullptr && list->isVisible() && !m_dice.oneIn(4)) {
        for (int steps = m_dice.between(0, 5); steps > 0; --steps)
            QTest::keyClick(list, Qt::Key_Down);
        QTest::keyClick(list, Qt::Key_Return);
        return;
    }
    asker->close();
    if (QAction* entry = menu != nullptr ? anyOf(menu->actions()) : nullptr)
        entry->trigger();
}

void Monkey::answerFileDialog(QWidget& dialog)
{
    auto& files = static_cast<QFileDialog&>(dialog);
    if (m_dice.oneIn(4))
        return static_cast<QDialog&>(files).reject();
    const QString name = files.acceptMode() == QFileDialog::AcceptSave
                             ? QString("saved%1").arg(++m_savedFiles)
                             : anyOf(QDir(m_folder.path()).entryList(QDir::Files));
    auto* field = files.findChild<QLineEdit*>("fileNameEdit");
    field->setText(m_folder.filePath(name));
    QTest::keyClick(field, Qt::Key_Return);
}

} // namespace warplens::test
