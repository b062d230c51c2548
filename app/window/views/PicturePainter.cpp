#include "app/window/views/PicturePainter.h"

#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/views/CellPainter.h"
#include "core/base/Division.h"

namespace warplens::ui {
namespace {

constexpr int kColumnLabelHeight = 15;
constexpr int kOutlineRoom = 3;
constexpr int kScrollBarRoom = 10;
constexpr int kLabelPixels = 10;

QMargins marginsOf(const Picture::Frame& frame)
{
    return {frame.labelWidth, kHeadingHeight + (frame.labelsColumns ? kColumnLabelHeight : 0) + kOutlineRoom,
            kScrollBarRoom, kOutlineRoom};
}

QSize fittedPitch(const Picture::Frame& frame, QSize room)
{
    const int across = (room.width() - frame.columns.gapsLength()) / std::max(1, frame.columns.count);
    const int down = (room.height() - frame.topGap - frame.rows.gapsLength()) / std::max(1, frame.rows.count);
    const int width = std::clamp(across, frame.narrowestCell, frame.largestCell.width());
    if (width < kReadablePitch)
        return {width, std::clamp(down, (width + 1) / 2, width)};
    // Numbers matter more than seeing every row at once.
    const int tallest = frame.keepsAspect ? std::min(width, frame.largestCell.height()) : frame.largestCell.height();
    const int height = std::clamp(down, std::min(kReadablePitch + 1, tallest), tallest);
    return {frame.keepsAspect ? std::min(width, height * 7 / 4) : width, height};
}

void drawHeading(QPainter& painter, QRect rect, const Picture::Frame& frame, const Note& note)
{
    drawNote(painter, rect, note);
    rect.setRight(rect.right() - noteWidth(note));
    const int taken = drawLine(painter, rect, frame.title, textFont(kTextPixels, QFont::DemiBold), theme().text);
    drawLine(painter, rect.adjusted(taken + 10, 1, 0, 0), frame.caption, textFont(kSmallPixels), theme().muted);
}

/// Labels every cell, or every second, fourth and so on where they would touch.
int labelStride(int pitch, int needed)
{
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(dividedUp(needed, pitch))));
}

void drawLabels(QPainter& painter, const Picture& picture, const GridLayout& layout)
{
    const QRect cells = layout.visibleCells();
    const QRect& body = layout.body;
    const QFont font = textFont(kLabelPixels);
    const int widest = textWidth(QString(picture.columnLabel(cells.right()).size(), '0'), font);
    const int columnStride = labelStride(layout.columns.pitch, std::max(widest, 11) + 4);
    for (int column = cells.left(); picture.frame().labelsColumns && column <= cells.right(); ++column) {
        const QRect label(layout.columns.at(column), kHeadingHeight, layout.columns.pitch - layout.spacing(),
                          kColumnLabelHeight);
        if (column % columnStride == 0 && label.left() >= body.left() && label.right() <= body.right())
            drawLine(painter, label.adjusted(-widest, 0, widest, 0), picture.columnLabel(column), font, theme().muted,
                     Qt::AlignHCenter);
    }
    const int rowStride = labelStride(layout.rows.pitch, kLabelPixels + 2);
    for (int row = cells.top(); row <= cells.bottom(); ++row) {
        const QRect label(0, layout.rows.at(row), body.left() - 6, layout.rows.pitch - layout.spacing());
        if (row % rowStride != 0 || label.center().y() < body.top() || label.center().y() + 3 > body.bottom())
            continue;
        drawLine(painter, label, picture.rowLabel(row), font, theme().muted, Qt::AlignRight);
        if (const QString group = picture.groupLabel(row); !group.isEmpty())
            drawLine(painter, label, group, font, theme().muted);
    }
}

/// Returns the places of those that are marked.
std::vector<QRect> drawCells(QPainter& painter, const Picture& picture, const GridLayout& layout,
                             const Highlight& highlight)
{
    CellPainter cellPainter(painter);
    const QRect cells = layout.visibleCells();
    const bool drawsRuns = !hasRoomForText(layout.cellRect({}).size());
    std::vector<QRect> places;
    std::vector<QRect> marked;
    for (int row = cells.top(); row <= cells.bottom(); ++row) {
        for (int column = cells.left(); column <= cells.right();) {
            const Cell cell = picture.cellAt({column, row}, highlight);
            const int run =
                std::min(drawsRuns ? picture.runAt({column, row}, highlight) : 1, cells.right() + 1 - column);
            const int start = cell.start < 0 ? column : cell.start;
            column = start + cell.span * run;
            if (cell.look == Cell::Look::Absent)
                continue;
            // Cells that touch are drawn as one.
            const int joined = layout.spacing() == 0 ? run : 1;
            places.assign(1, layout.cellRect({start, row}, cell.span * joined));
            for (int next = joined; next < run; ++next)
                places.push_back(places.back().translated(layout.columns.pitch, 0));
            cellPainter.draw(places, cell);
            if (cell.isMarked)
                marked.append_range(places);
        }
    }
    return marked;
}

void drawMarks(QPainter& painter, const std::vector<QRect>& marked)
{
    constexpr std::size_t kManyMarks = 48; // Rounded outlines are slow to draw, and many heavy ones hide the cells.
    for (const QRect& rect : marked) {
        if (marked.size() <= kManyMarks) {
            drawBox(painter, QRectF(rect).adjusted(-1, -1, 1, 1), 3, {}, theme().text, 1.8);
        } else {
            painter.setPen(theme().text);
            painter.drawRect(rect.adjusted(0, 0, -1, -1));
        }
    }
}

} // namespace

GridLayout layOut(const Picture& picture, QSize size, const Viewport& viewport)
{
    const Picture::Frame& frame = picture.frame();
    const QRect body = QRect({}, size).marginsRemoved(marginsOf(frame));
    const QSize pitch = (fittedPitch(frame, body.size()) * viewport.zoom).expandedTo({1, 1});
    const QPoint origin = body.topLeft() - viewport.scroll;
    return {body,
            {&frame.columns, pitch.width(), origin.x()},
            {&frame.rows, pitch.height(), origin.y() + frame.topGap},
            viewport.cells};
}

QSize sizeAtPitch(const Picture& picture, QSize pitch)
{
    const Picture::Frame& frame = picture.frame();
    return QSize(Ruler{&frame.columns, pitch.width()}.length(),
                 Ruler{&frame.rows, pitch.height()}.length() + frame.topGap)
        .grownBy(marginsOf(frame));
}

int naturalHeight(const Picture& picture, int width)
{
    if (picture.isEmpty())
        return kHeadingHeight + 40;
    const GridLayout layout = layOut(picture, {width, 1 << 30});
    return sizeAtPitch(picture, {layout.columns.pitch, layout.rows.pitch}).height();
}

void paintPicture(QPainter& painter, QSize size, const Picture& picture, const Highlight& highlight,
                  const Viewport& viewport, const Note& note)
{
    drawHeading(painter, {0, 0, size.width() - viewport.headingReserve, kHeadingHeight - 4}, picture.frame(), note);
    if (picture.isEmpty()) {
        painter.setFont(textFont(kSmallPixels));
        painter.setPen(theme().muted);
        painter.drawText(QRect(0, kHeadingHeight, size.width(), size.height() - kHeadingHeight), Qt::TextWordWrap,
                         picture.frame().placeholder);
        return;
    }
    const GridLayout layout = layOut(picture, size, viewport);
    drawLabels(painter, picture, layout);
    painter.save();
    painter.setClipRect(layout.body.adjusted(-kOutlineRoom, -kOutlineRoom, kOutlineRoom, kOutlineRoom),
                        Qt::IntersectClip);
    const std::vector<QRect> marked = drawCells(painter, picture, layout, highlight);
    picture.decorate(painter, layout, highlight);
    drawMarks(painter, marked);
    painter.restore();
}

} // namespace warplens::ui
