#include "app/window/presentation/Presentation.h"

#include "app/window/MainWindow.h"
#include "app/window/panels/LaunchBar.h"
#include "app/window/panels/Stepper.h"
#include "app/window/presentation/Playback.h"
#include "app/window/presentation/Slide.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

#include <QGraphicsProxyWidget>
#include <QKeyEvent>
#include <QMenu>
#include <QScreen>
#include <QStackedWidget>

namespace warplens::ui {
namespace {

/// The least that the page has before it is magnified.
constexpr QSizeF kPageSize(1000, 600);
constexpr int kScriptWidth = 300;
constexpr std::chrono::seconds kKeysLinger{8};

constexpr const char* kKeys = "← → wavefront     ↑ ↓ slider     Tab next slider     P play     A access     W warp     "
                              "R request     G grid     B blank     ? keys     Esc leave";

} // namespace

Presentation::Presentation(Session& session, QWidget* parent)
    : QGraphicsView(parent),
      m_session(session),
      m_page(new QWidget),
      m_stack(new QStackedWidget),
      m_slide(new Slide(session)),
      m_stepper(new Stepper(session, m_page)),
      m_keys(mutedLabel(kKeys))
{
    setName(this, "Presentation");
    setWindowFlag(Qt::Window);
    setWindowTitle("Presentation – WarpLens");
    setAttribute(Qt::WA_DeleteOnClose);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    m_stepper->hide();
    m_keys->setFont(textFont(11));
    m_keys->setAlignment(Qt::AlignCenter);
    QSizePolicy keepsRoom(QSizePolicy::Ignored, QSizePolicy::Preferred);
    keepsRoom.setRetainSizeWhenHidden(true);
    m_keys->setSizePolicy(keepsRoom);
    m_stack->addWidget(m_slide);
    m_columns = row({m_stack}, 16);
    QVBoxLayout* page = column({m_keys}, 2);
    page->insertLayout(0, m_columns, 1);
    page->setContentsMargins(16, 12, 14, 4);
    page->setSizeConstraint(QLayout::SetNoConstraint);
    m_page->setLayout(page);
    setScene(new QGraphicsScene(this));
    scene()->addWidget(m_page);
}

void Presentation::addScript(QWidget* text, QWidget* cover, std::function<void(bool)> turnPage)
{
    text->setFixedWidth(kScriptWidth);
    m_columns->insertWidget(0, text);
    m_stack->addWidget(cover);
    m_turnPage = std::move(turnPage);
    m_keys->setText("Page Down / Up lesson     " + m_keys->text());
}

void Presentation::setCovered(bool isCovered)
{
    m_stack->setCurrentIndex(isCovered ? 1 : 0);
}

void Presentation::start()
{
    setGeometry(parentWidget()->screen()->geometry());
    showFullScreen();
    activateWindow();
    QTimer::singleShot(kKeysLinger, m_keys, &QWidget::hide);
}

bool Presentation::event(QEvent* event)
{
    // Every key is the presenter's: none moves the focus, reaches a widget or fires a shortcut of another window.
    if (event->type() == QEvent::ShortcutOverride) {
        event->accept();
        return true;
    }
    if (event->type() != QEvent::KeyPress)
        return QGraphicsView::event(event);
    keyPressEvent(static_cast<QKeyEvent*>(event));
    return true;
}

void Presentation::resizeEvent(QResizeEvent* event)
{
    const double scale = std::min(width() / kPageSize.width(), height() / kPageSize.height());
    m_page->setFixedSize(size() / scale);
    setSceneRect(m_page->rect());
    setTransform(QTransform::fromScale(scale, scale));
    QGraphicsView::resizeEvent(event);
}

void Presentation::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const bool wasBlank = std::exchange(m_isBlank, !m_isBlank && (key == Qt::Key_B || key == Qt::Key_Period));
    m_page->graphicsProxyWidget()->setOpacity(m_isBlank ? 0 : 1);
    viewport()->update();
    if (key == Qt::Key_Escape)
        close();
    else if (wasBlank)
        return;
    else if (key == Qt::Key_Question || key == Qt::Key_F1)
        m_keys->setVisible(m_keys->isHidden());
    else if (m_turnPage && (key == Qt::Key_PageDown || key == Qt::Key_PageUp || key == Qt::Key_Space))
        m_turnPage(key != Qt::Key_PageUp);
    else if (m_stack->currentWidget() == m_slide)
        steerSlide(key, event->modifiers().testFlag(Qt::ShiftModifier));
    else if (key == Qt::Key_Right || key == Qt::Key_Left)
        m_turnPage(key == Qt::Key_Right);
}

void Presentation::closeEvent(QCloseEvent* event)
{
    m_session.selection().setServed({});
    m_session.selection().hover({});
    parentWidget()->activateWindow();
    QGraphicsView::closeEvent(event);
}

void Presentation::drawBackground(QPainter* painter, const QRectF& rect)
{
    painter->fillRect(rect, m_isBlank ? QColor(Qt::black) : theme().page);
}

void Presentation::steerSlide(int key, bool isShifted)
{
    const int offset = isShifted ? -1 : 1;
    switch (key) {
    case Qt::Key_Right:
    case Qt::Key_PageDown:
    case Qt::Key_Space: advance(true); break;
    case Qt::Key_Left:
    case Qt::Key_PageUp:
    case Qt::Key_Backspace: advance(false); break;
    case Qt::Key_Up:
    case Qt::Key_Down: m_slide->moveSlider(key == Qt::Key_Up); break;
    case Qt::Key_Tab: m_slide->chooseNextSlider(); break;
    case Qt::Key_P:
    case Qt::Key_Return:
    case Qt::Key_Enter: m_stepper->togglePlay(); break;
    case Qt::Key_Home: m_stepper->goToWorst(); break;
    case Qt::Key_A: showNeighbourAccess(offset); break;
    case Qt::Key_W: m_stepper->stepWarp(offset); break;
    case Qt::Key_R: m_stepper->step(!isShifted); break;
    case Qt::Key_G: m_slide->showNextGrid(); break;
    default: break;
    }
}

void Presentation::advance(bool isForward)
{
    if (serveNeighbour(m_session, isForward))
        return;
    if (m_turnPage)
        m_turnPage(isForward);
    else
        showNeighbourAccess(isForward ? 1 : -1);
}

void Presentation::showNeighbourAccess(int offset)
{
    if (const Scene* shown = m_session.scene()) {
        const auto count = static_cast<int>(shown->analysis->accesses.size());
        m_session.selectAccess((shown->accessIndex + offset + count) % count);
    }
}

void addPresenting(MainWindow& window)
{
    const auto present = [&window] { (new Presentation(window.session(), &window.toolBar()))->start(); };
    window.menu(MainWindow::Menu::View).addAction("&Present", QKeySequence("F5"), &window, present);
    QPushButton* button = pushButton("Present", present);
    button->setToolTip("Full screen, for a projector (F5)");
    window.toolBar().addWidget(button);
}

} // namespace warplens::ui
