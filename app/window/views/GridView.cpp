#include "app/window/views/GridView.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/views/Bubble.h"
#include "app/window/widgets/Controls.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScrollBar>

namespace warplens::ui {
namespace {

constexpr double kZoomStep = 1.4;
constexpr int kLargestPitch = 64;

/// Scrolls as little as brings the pixels from `first` to `last` between `low` and `high`; `first` wins.
void reveal(QScrollBar& bar, int first, int last, int low, int high)
{
    bar.setValue(bar.value() + std::min(first - low, std::max(0, last - high)));
}

} // namespace

GridView::GridView(Session& session, const QString& name, QWidget* parent)
    : QWidget(parent),
      m_session(session),
      m_across(new QScrollBar(Qt::Horizontal, this)),
      m_down(new QScrollBar(Qt::Vertical, this)),
      m_heading(row({}, 4)),
      m_zoomButtons(new QWidget)
{
    setName(this, name);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);

    QPushButton* zoomOut = linkButton("−", [this] { zoomBy(1 / kZoomStep); });
    QPushButton* zoomIn = linkButton("+", [this] { zoomBy(kZoomStep); });
    for (const auto& [button, what] : {std::pair(zoomOut, "Zoom out"), std::pair(zoomIn, "Zoom in")}) {
        setName(button, what);
        button->setToolTip(QString(what) + " (Ctrl and the wheel; drag to pan)");
        button->setFocusPolicy(Qt::NoFocus);
        button->setFixedSize(20, 20);
    }
    m_zoomButtons->setLayout(row({zoomOut, zoomIn}, 0));
    m_heading->addStretch();
    m_heading->addWidget(m_zoomButtons);
    auto* page = column({}, 0);
    page->addLayout(m_heading);
    page->addStretch();
    setLayout(page);
    page->setSizeConstraint(QLayout::SetNoConstraint);

    const auto repaint = [this] { update(); };
    connect(m_across, &QScrollBar::valueChanged, this, repaint);
    connect(m_down, &QScrollBar::valueChanged, this, repaint);
    connect(&session.selection(), &Selection::markChanged, this, repaint);
    connect(&session, &Session::overlayChanged, this, repaint);
    fitScrollBars();
}

void GridView::setPicture(std::unique_ptr<Picture> picture)
{
    const bool keepsPlace = m_picture && picture && m_picture->frame().title == picture->frame().title;
    const bool homeMoved = !keepsPlace || m_picture->frame().home != picture->frame().home;
    // The whole launch follows the first look at once, and seldom changes the request that is shown.
    const bool looksTheSame = keepsPlace && m_picture->scene().inspection == picture->scene().inspection &&
                              m_picture->frame().caption == picture->frame().caption &&
                              m_picture->frame().rows.count == picture->frame().rows.count;
    if (!keepsPlace || m_picture->scene().kernel != picture->scene().kernel ||
        m_picture->scene().accessIndex != picture->scene().accessIndex)
        explain({}, {});
    m_picture = std::move(picture);
    if (!keepsPlace) {
        m_zoom = 1;
        m_cursor.reset();
        m_across->setValue(0);
        m_down->setValue(0);
    }
    fitScrollBars();
    if (hasCells()) {
        setAccessibleDescription(m_picture->frame().title + ": " + m_picture->frame().caption);
        if (homeMoved)
            scrollTo(m_picture->frame().home);
    }
    if (m_hovered && m_session.selection().isHovering())
        hoverOver(cellUnder(m_pointer), true);
    const bool isStale = m_session.error().has_value();
    if (std::exchange(m_isStale, isStale) != isStale || !looksTheSame)
        update();
}

Highlight GridView::highlight() const
{
    return m_session.shown() ? Highlight(m_session.shown()->scene, m_session.selection()) : Highlight();
}

QRect GridView::cellRect(QPoint cell) const
{
    const GridLayout layout = gridLayout();
    const QRect rect = layout.cellRect({cell.x(), std::max(cell.y(), 0)});
    return cell.y() >= 0 ? rect : QRect(rect.left(), kHeadingHeight, rect.width(), layout.body.top() - kHeadingHeight);
}

void GridView::scrollTo(const QRect& cells)
{
    if (!hasCells() || cells.isNull())
        return;
    const GridLayout layout = gridLayout();
    const QRect rect = layout.cellRect(cells.topLeft()) | layout.cellRect(cells.bottomRight());
    reveal(*m_across, rect.left(), rect.right(), layout.body.left(), layout.body.right());
    reveal(*m_down, rect.top() - m_picture->frame().topGap, rect.bottom(), layout.body.top(), layout.body.bottom());
}

void GridView::zoomBy(double factor, std::optional<QPoint> anchor)
{
    if (!hasCells())
        return;
    const GridLayout before = gridLayout();
    const bool fits = m_across->maximum() == 0 && m_down->maximum() == 0;
    if (factor > 1 ? before.rows.pitch >= kLargestPitch : before.rows.pitch <= 2 || (fits && m_zoom <= 1))
        return;
    const QPoint fixed = anchor.value_or(before.body.topLeft()) - before.body.topLeft();
    const QPoint content = fixed + viewport().scroll;
    m_zoom *= factor;
    fitScrollBars();
    const GridLayout after = gridLayout();
    m_across->setValue(qRound(1.0 * content.x() * after.columns.pitch / before.columns.pitch) - fixed.x());
    m_down->setValue(qRound(1.0 * content.y() * after.rows.pitch / before.rows.pitch) - fixed.y());
    if (!anchor)
        scrollTo(m_picture->frame().home);
    update();
}

void GridView::addHeadingWidget(QWidget* widget)
{
    m_heading->addWidget(widget);
}

void GridView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().page);
    if (!m_picture)
        return;
    paintPicture(painter, size(), *m_picture, highlight(), viewport(), note());
    if (m_isStale) {
        QColor veil = theme().page;
        veil.setAlphaF(0.6F);
        painter.fillRect(rect(), veil);
    }
}

void GridView::resizeEvent(QResizeEvent*)
{
    fitScrollBars();
    if (hasCells())
        scrollTo(m_picture->frame().home);
}

void GridView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        m_pressedAt = event->pos();
}

void GridView::mouseMoveEvent(QMouseEvent* event)
{
    m_pointer = event->pos();
    // A narrow view shortens its heading.
    const bool isOnHeading = m_picture && m_pointer.y() < kHeadingHeight;
    setToolTip(isOnHeading ? plainToolTip((capitalised(m_picture->frame().caption) + '\n' + note().toolTip).trimmed())
                           : "");
    if (!m_pressedAt) {
        hoverOver(cellUnder(event->pos()));
        return;
    }
    const QPoint moved = event->pos() - *m_pressedAt;
    if (!m_isPanning && moved.manhattanLength() < QApplication::startDragDistance())
        return;
    m_isPanning = true;
    m_pressedAt = event->pos();
    hoverOver({});
    m_across->setValue(m_across->value() - moved.x());
    m_down->setValue(m_down->value() - moved.y());
}

void GridView::mouseReleaseEvent(QMouseEvent* event)
{
    if (std::exchange(m_pressedAt, std::nullopt) && !std::exchange(m_isPanning, false))
        choose(cellUnder(event->pos()));
}

void GridView::wheelEvent(QWheelEvent* event)
{
    hoverOver({});
    const QPoint turn = event->angleDelta();
    if (event->modifiers().testFlag(Qt::ControlModifier))
        zoomBy(std::pow(kZoomStep, turn.y() / 240.0), event->position().toPoint());
    else
        QApplication::sendEvent(std::abs(turn.x()) > std::abs(turn.y()) ? m_across : m_down, event);
    event->accept();
}

void GridView::keyPressEvent(QKeyEvent* event)
{
    switch (event->key()) {
    case Qt::Key_Left: walk({-1, 0}); break;
    case Qt::Key_Right: walk({1, 0}); break;
    case Qt::Key_Up: walk({0, -1}); break;
    case Qt::Key_Down: walk({0, 1}); break;
    case Qt::Key_Plus: zoomBy(kZoomStep); break;
    case Qt::Key_Minus: zoomBy(1 / kZoomStep); break;
    case Qt::Key_Escape: choose({}); break;
    default: QWidget::keyPressEvent(event);
    }
}

void GridView::enterEvent(QEnterEvent*)
{
    fitScrollBars();
}

void GridView::leaveEvent(QEvent*)
{
    hoverOver({});
    fitScrollBars();
}

void GridView::focusOutEvent(QFocusEvent*)
{
    explain({}, {});
}

Note GridView::note() const
{
    return m_session.overlay() != nullptr ? m_session.overlay()->noteOnRequest(m_picture->scene()) : Note();
}

Viewport GridView::viewport() const
{
    return {m_zoom, {m_across->value(), m_down->value()}, m_heading->sizeHint().width() + 8};
}

GridLayout GridView::gridLayout() const
{
    return layOut(*m_picture, size(), viewport());
}

std::optional<QPoint> GridView::cellUnder(QPoint position) const
{
    if (!hasCells())
        return {};
    const GridLayout layout = gridLayout();
    const bool isLabel = position.y() < layout.body.top();
    const QPoint cell(layout.columns.indexAt(position.x()), isLabel ? -1 : layout.rows.indexAt(position.y()));
    const bool isOn = position.x() >= layout.body.left() && cellRect(cell).adjusted(0, 0, 2, 2).contains(position);
    return isOn ? std::optional(cell) : std::nullopt;
}

void GridView::fitScrollBars()
{
    QSize excess(0, 0);
    bool isSmall = false;
    if (hasCells()) {
        const GridLayout layout = gridLayout();
        const QRect& body = layout.body;
        const int thickness = m_down->sizeHint().width();
        excess = QSize(layout.columns.length(), layout.rows.length() + m_picture->frame().topGap) - body.size();
        excess.rheight() += excess.width() > 0 ? thickness : 0;
        isSmall = layout.columns.pitch < kReadablePitch;
        m_across->setGeometry(body.left(), height() - thickness, body.width(), thickness);
        m_down->setGeometry(std::min(width() - thickness, body.left() + layout.columns.length() + 2), body.top(),
                            thickness, body.height());
        m_across->setPageStep(body.width());
        m_down->setPageStep(body.height());
    }
    for (const auto& [bar, range] : {std::pair(m_across, excess.width()), std::pair(m_down, excess.height())}) {
        bar->setRange(0, std::max(0, range));
        bar->setSingleStep(14);
        bar->setVisible(range > 0);
    }
    m_zoomButtons->setVisible(hasCells() && (isSmall || m_zoom != 1 || underMouse()));
}

void GridView::hoverOver(std::optional<QPoint> cell, bool isNewPicture)
{
    if (std::exchange(m_hovered, cell) == cell && !isNewPicture)
        return;
    const std::optional<Pointed> pointed = cell ? m_picture->pointAt(*cell) : std::nullopt;
    m_session.selection().hover(pointed ? std::optional(pointed->mark) : std::nullopt);
    explain(cell.value_or(QPoint()), pointed);
}

void GridView::choose(std::optional<QPoint> cell)
{
    m_cursor = cell;
    const std::optional<Pointed> pointed = cell ? m_picture->pointAt(*cell) : std::nullopt;
    m_session.selection().pin(pointed ? pointed->mark : Mark());
    explain(cell.value_or(QPoint()), pointed);
    if (!pointed)
        return;
    setAccessibleDescription(pointed->lines.join(". "));
    if (Moment at = m_picture->scene().inspection->at; pointed->warp && *pointed->warp != at.warp) {
        at.warp = *pointed->warp;
        m_session.selection().goTo(at);
    }
}

void GridView::walk(QPoint direction)
{
    if (!hasCells())
        return;
    const Picture::Frame& frame = m_picture->frame();
    const QPoint next = m_cursor ? *m_cursor + direction : frame.home.topLeft();
    const QPoint cell(std::clamp(next.x(), 0, frame.columns.count - 1), std::clamp(next.y(), 0, frame.rows.count - 1));
    scrollTo(QRect(cell, cell));
    choose(cell);
}

void GridView::explain(QPoint cell, const std::optional<Pointed>& pointed)
{
    if (m_bubble.isNull() && !pointed)
        return;
    if (m_bubble.isNull())
        m_bubble = new Bubble(window());
    if (pointed)
        m_bubble->showBeside(cellRect(cell).translated(mapTo(window(), QPoint())), pointed->lines);
    else
        m_bubble->hide();
}

} // namespace warplens::ui
