#include "tests/window/WindowDriver.h"

#include "app/window/editor/Editor.h"
#include "app/window/model/Text.h"
#include "app/window/panels/FindingsPanel.h"
#include "app/window/theme/Theme.h"
#include "app/window/views/Bubble.h"
#include "app/window/widgets/Pill.h"
#include "app/window/widgets/Remark.h"
#include "core/load/Load.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QSlider>
#include <QStyle>
#include <QTemporaryDir>

namespace warplens::test {
namespace {

/// Keeps the window away from the user's own settings, before it is made.
Loader prepared(Loader loader)
{
    static const QTemporaryDir folder;
    QApplication::setOrganizationName("WarpLens tests");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, folder.path());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    ui::applyTheme(ui::Theme::light());
    return loader ? std::move(loader) : [](const Source& source) { return loadKernel(source); };
}

void sendMouse(QWidget& widget, QEvent::Type type, QPoint position, Qt::MouseButton held)
{
    QMouseEvent event(type, position, widget.mapToGlobal(position), Qt::NoButton, held, {});
    QApplication::sendEvent(&widget, &event);
}

} // namespace

WindowDriver::WindowDriver(const QString& text, Loader loader, QSize size) : m_window(prepared(std::move(loader)))
{
    QObject::connect(&m_dialogWatch, &QTimer::timeout, &m_window, [this] { dealWithDialog(); });
    m_window.resize(size);
    session().document().reset(text, "Test");
    m_window.show();
    m_window.activateWindow();
    if (!QTest::qWaitForWindowActive(&m_window))
        throw std::runtime_error("the window did not become active");
    settle();
}

QString WindowDriver::text()
{
    return ui::qt(session().document().text());
}

void WindowDriver::settle()
{
    const QDeadlineTimer deadline(std::chrono::minutes(1));
    for (QApplication::processEvents(); !session().isIdle(); QApplication::processEvents()) {
        if (deadline.hasExpired())
            throw std::runtime_error("the analysis did not settle");
        QTest::qSleep(1);
    }
    // Each round lays out one more level of nested widgets.
    for (int round = 0; round < 3; ++round)
        QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

bool WindowDriver::shows(const QString& name)
{
    return std::ranges::any_of(m_window.findChildren<QWidget*>(name), &QWidget::isVisible);
}

void WindowDriver::click(const QString& name)
{
    QWidget& widget = find(name);
    click(widget, widget.rect().center());
}

void WindowDriver::click(QWidget& widget, QPoint position)
{
    QTest::mouseClick(&widget, Qt::LeftButton, {}, position);
    settle();
}

void WindowDriver::clickCell(ui::GridView& view, QPoint cell)
{
    view.setFocus();
    click(view, view.cellRect(cell).center());
}

void WindowDriver::hoverCell(ui::GridView& view, QPoint cell)
{
    sendMouse(view, QEvent::MouseMove, view.cellRect(cell).center(), Qt::NoButton);
    settle();
}

void WindowDriver::enter(const QString& name, const QString& text)
{
    QWidget& field = find(name);
    field.setFocus();
    QTest::keySequence(&field, QKeySequence::SelectAll);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
    settle();
}

void WindowDriver::drag(const QString& name, int steps)
{
    auto& slider = find<QSlider>(name);
    const int handle = slider.style()->pixelMetric(QStyle::PM_SliderLength);
    const auto placeOf = [&](int value) {
        return QPoint(handle / 2 + QStyle::sliderPositionFromValue(0, slider.maximum(), value, slider.width() - handle),
                      slider.height() / 2);
    };
    int value = slider.value();
    QTest::mousePress(&slider, Qt::LeftButton, {}, placeOf(value));
    for (int step = 0; step < std::abs(steps); ++step) {
        value += steps > 0 ? 1 : -1;
        sendMouse(slider, QEvent::MouseMove, placeOf(value), Qt::LeftButton);
        settle();
    }
    QTest::mouseRelease(&slider, Qt::LeftButton, {}, placeOf(value));
    settle();
}

void WindowDriver::press(const QString& keys)
{
    // A dialog that has closed leaves no window active without a window manager.
    if (QApplication::activeWindow() == nullptr) {
        m_window.activateWindow();
        settle();
    }
    QTest::keySequence(m_window.windowHandle(), QKeySequence(keys));
    settle();
}

void WindowDriver::type(const QString& text)
{
    for (const QChar letter : text) {
        if (letter == '\n')
            QTest::keyClick(m_window.focusWidget(), Qt::Key_Return);
        else
            QTest::keyClick(m_window.focusWidget(), letter.toLatin1());
    }
    settle();
}

void WindowDriver::paste(const QString& text)
{
    QApplication::clipboard()->setText(text);
    m_window.editor().setFocus();
    press("Ctrl+V");
}

void WindowDriver::choose(const QString& entry)
{
    const QList<QAction*> actions = m_window.findChildren<QAction*>();
    const auto found =
        std::ranges::find_if(actions, [&](const QAction* action) { return action->text().remove('&') == entry; });
    if (found == actions.end() || !(*found)->isEnabled())
        throw std::runtime_error("no menu offers " + entry.toStdString());
    (*found)->trigger();
    settle();
}

void WindowDriver::answerNext(QMessageBox::StandardButton button)
{
    m_answers.append([this, button](QWidget& dialog) {
        auto& box = dynamic_cast<QMessageBox&>(dialog);
        m_lastQuestion = box.text();
        QTest::mouseClick(box.button(button), Qt::LeftButton);
    });
    m_dialogWatch.start(1);
}

void WindowDriver::nameNextFile(const QString& path)
{
    m_answers.append([path](QWidget& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    });
    m_dialogWatch.start(1);
}

QString WindowDriver::label(const QString& name)
{
    return find<QLabel>(name).text();
}

QString WindowDriver::badge()
{
    return ui::qt(find<ui::Pill>("Badge").badge().text);
}

QString WindowDriver::badgeOn(int line)
{
    return ui::qt(m_window.editor().badgeOn(line).value_or(Badge()).text);
}

QString WindowDriver::remarks()
{
    QStringList sentences;
    for (const ui::Remark* remark : m_window.findChild<ui::FindingsPanel*>()->findChildren<ui::Remark*>())
        sentences.append(remark->sentence());
    return sentences.join('\n');
}

QString WindowDriver::toolTip()
{
    for (const ui::Bubble* bubble : m_window.findChildren<ui::Bubble*>()) {
        if (bubble->isVisible())
            return bubble->lines().join('\n');
    }
    return {};
}

QStringList WindowDriver::cellTexts(const ui::GridView& view, bool onlyMarked)
{
    QStringList texts;
    const ui::Picture* picture = view.picture();
    const ui::Highlight highlight = view.highlight();
    for (int row = 0; picture != nullptr && row < picture->frame().rows.count; ++row) {
        for (int column = 0; column < picture->frame().columns.count; ++column) {
            const ui::Cell cell = picture->cellAt({column, row}, highlight);
            if (!cell.text.isEmpty() && (cell.start < 0 || cell.start == column) && (cell.isMarked || !onlyMarked))
                texts.append(cell.text);
        }
    }
    return texts;
}

void WindowDriver::dealWithDialog()
{
    QWidget* dialog = QApplication::activeModalWidget();
    if (dialog == nullptr)
        return;
    const auto answer = m_answers.takeFirst();
    if (m_answers.isEmpty())
        m_dialogWatch.stop();
    answer(*dialog);
}

} // namespace warplens::test
