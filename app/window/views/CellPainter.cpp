#include "app/window/views/CellPainter.h"

#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"

#include <QHash>

namespace warplens::ui {
namespace {

constexpr int kSmallestText = 8;
constexpr int kSmallestShape = 6; ///< Smaller cells are plain rectangles.
constexpr int kCachedCells = 4096;

struct CellKey {
    std::array<int, 7> numbers{};
    QString text;
    QString shortText;

    bool operator==(const CellKey&) const = default;
};

std::size_t qHash(const CellKey& key, std::size_t seed)
{
    return qHashBits(key.numbers.data(), sizeof key.numbers, qHash(key.text, seed));
}

bool drawTextIfItFits(QPainter& painter, const QRect& rect, const QString& text, const Cell& cell)
{
    const bool isQuiet = cell.look == Cell::Look::Quiet || cell.look == Cell::Look::Hatched;
    // Two digits fit at the largest size, so neighbouring cells agree.
    const int largest =
        std::clamp(std::min(rect.height() * 2 / 3 + 1, rect.width() / 2 + 2), kSmallestText, 9 + rect.height() / 8);
    for (int pixels = largest; pixels >= kSmallestText; --pixels) {
        const QFont font = textFont(pixels, cell.isStrong && rect.width() > 14 ? QFont::DemiBold : QFont::Normal);
        if (QFontMetricsF(font).horizontalAdvance(text) > rect.width() - (cell.look == Cell::Look::Broadcast ? 4 : 0))
            continue;
        painter.setFont(font);
        painter.setPen(isQuiet ? theme().muted : inkOn(cell.fill));
        painter.drawText(QRectF(rect), Qt::AlignCenter | Qt::TextDontClip, text);
        return true;
    }
    return false;
}

void drawHatching(QPainter& painter, const QRect& rect, const QColor& colour)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colour);
    const QRectF inner = QRectF(rect).adjusted(1, 1, -1, -1);
    for (int step = 3; step < inner.width() + inner.height(); step += 5) {
        const double along = step;
        painter.drawLine(
            inner.topLeft() + QPointF(std::min(along, inner.width()), std::max(0.0, along - inner.width())),
            inner.topLeft() + QPointF(std::max(0.0, along - inner.height()), std::min(along, inner.height())));
    }
    painter.restore();
}

void drawAfresh(QPainter& painter, const QRect& rect, const Cell& cell)
{
    const int side = std::min(rect.width(), rect.height());
    const double radius = side / 6.0;
    switch (cell.look) {
    case Cell::Look::Broadcast:
        drawBox(painter, rect, side / 2.0, cell.fill, mixed(cell.fill, inkOn(cell.fill), 0.55));
        break;
    case Cell::Look::Faulty: drawBox(painter, rect, radius, cell.fill, theme().error, side < 14 ? 1.5 : 2); break;
    default: drawBox(painter, rect, radius, cell.fill);
    }
    if (cell.look == Cell::Look::Hatched)
        drawHatching(painter, rect, mixed(cell.fill, theme().muted, 0.35));
    if (cell.text.isEmpty() || !hasRoomForText(rect.size()))
        return;
    if (!drawTextIfItFits(painter, rect, cell.text, cell) && !cell.shortText.isEmpty())
        drawTextIfItFits(painter, rect, cell.shortText, cell);
}

const QImage& cachedImage(QSize size, const Cell& cell, double pixelRatio)
{
    static QHash<CellKey, QImage> cache;
    const bool hasText = hasRoomForText(size);
    const CellKey key{{size.width(), size.height(), static_cast<int>(cell.look), static_cast<int>(cell.fill),
                       cell.isStrong ? 1 : 0, qRound(100 * pixelRatio), static_cast<int>(theme().page.rgb())},
                      hasText ? cell.text : QString(),
                      hasText ? cell.shortText : QString()};
    if (const auto found = cache.constFind(key); found != cache.cend())
        return *found;
    if (cache.size() >= kCachedCells)
        cache.clear();
    // Copying an opaque image is several times quicker than blending one.
    QImage image(size * pixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(theme().page);
    QPainter painter(&image);
    drawAfresh(painter, QRect({}, size), cell);
    painter.end();
    return *cache.insert(key, image);
}

} // namespace

CellPainter::CellPainter(QPainter& painter)
    : m_painter(painter),
      m_pixelRatio(painter.device()->devicePixelRatio()),
      m_copiesImages(takesImagesAsTheyAre(painter))
{
}

void CellPainter::draw(std::span<const QRect> places, const Cell& cell)
{
    const QSize size = places.front().size();
    if (std::min(size.width(), size.height()) < kSmallestShape) {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(cell.look == Cell::Look::Faulty    ? theme().error
                           : cell.look == Cell::Look::Hatched ? mixed(cell.fill, theme().muted, 0.3)
                                                              : QColor(cell.fill));
        m_painter.drawRects(places.data(), static_cast<int>(places.size()));
        m_painter.setBrush(Qt::NoBrush);
    } else if (m_copiesImages) {
        const QImage& image = cachedImage(size, cell, m_pixelRatio);
        for (const QRect& place : places)
            m_painter.drawImage(place.topLeft(), image);
    } else {
        for (const QRect& place : places)
            drawAfresh(m_painter, place, cell);
    }
}

} // namespace warplens::ui
