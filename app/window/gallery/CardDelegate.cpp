#include "app/window/gallery/CardDelegate.h"

#include "app/window/gallery/GalleryModel.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/views/Pictures.h"

namespace warplens::ui {
namespace {

constexpr int kThumbnailHeight = 72;
constexpr double kTallestCell = 14;
constexpr int kMostRows = 32;

/// The picture's cells without their text, stretched over `rect`.
void drawThumbnail(QPainter& painter, const QRectF& rect, const Picture& picture)
{
    const int columns = picture.frame().columns.count;
    const int rows = std::min(picture.frame().rows.count, kMostRows);
    const QSizeF pitch(rect.width() / columns, std::min(rect.height() / rows, kTallestCell));
    const QPointF origin(rect.left(), rect.center().y() - pitch.height() * rows / 2);
    const QSizeF gap(pitch.width() > 4 ? 1 : 0, pitch.height() > 4 ? 1 : 0);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Cell cell = picture.cellAt({column, row}, {});
            const QPointF corner = origin + QPointF(column * pitch.width(), row * pitch.height());
            if (cell.look != Cell::Look::Absent)
                painter.fillRect(QRectF(corner, pitch - gap),
                                 cell.fill == theme().emptyCell.rgb() ? theme().shadedCell : QColor(cell.fill));
        }
    }
}

void drawResult(QPainter& painter, const QRect& thumbnail, const Result& result)
{
    const std::unique_ptr<Picture> picture = requestPicture(result.scene);
    if (picture->isEmpty())
        drawLine(painter, thumbnail, "?", textFont(28), theme().muted, Qt::AlignHCenter);
    else
        drawThumbnail(painter, thumbnail, *picture);
}

} // namespace

void CardDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Exhibit& exhibit = static_cast<const GalleryModel*>(index.model())->at(index.row());
    const bool isChosen = option.state.testFlag(QStyle::State_Selected);
    const bool isHovered = option.state.testFlag(QStyle::State_MouseOver);
    const QRect card = option.rect.adjusted(5, 5, -5, -5);
    painter->save();
    drawBox(*painter, card, 8, isHovered ? theme().bar : theme().page,
            isChosen || isHovered ? theme().accent : theme().border, isChosen ? 2 : 1);

    const QRect inner = card.adjusted(12, 11, -12, -6);
    const QRect thumbnail(inner.topLeft(), QSize(inner.width(), kThumbnailHeight));
    const QRect topic(inner.left(), thumbnail.bottom() + 7, inner.width(), kPillHeight);
    const QRect title = topic.translated(0, kPillHeight);
    const bool isAnalysed = exhibit.result && exhibit.result->scene.hasAccess();
    if (isAnalysed)
        drawResult(*painter, thumbnail, *exhibit.result);
    if (exhibit.isFinished || (isAnalysed && exhibit.lessonPath.isEmpty())) {
        const Badge badge =
            exhibit.isFinished ? Badge{"✓ done"} : exhibit.result->badge(exhibit.result->scene.accessIndex);
        drawPill(*painter, topic.adjusted(topic.width() - pillWidth(badge), -1, 0, -1), badge);
    }
    drawLine(*painter, topic, exhibit.topic, textFont(11), theme().muted);
    drawLine(*painter, title, exhibit.title, textFont(14, QFont::DemiBold), theme().text);

    painter->setFont(textFont(kSmallPixels));
    painter->setPen(theme().muted);
    const QFontMetrics metrics = painter->fontMetrics();
    const QRect summary(inner.left(), title.bottom() + 4, inner.width(), 3 * metrics.lineSpacing());
    painter->drawText(summary, Qt::TextWordWrap,
                      metrics.elidedText(exhibit.summary, Qt::ElideRight, summary.width() * 13 / 5));
    painter->restore();
}

} // namespace warplens::ui
