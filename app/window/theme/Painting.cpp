#include "app/window/theme/Painting.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"

#include <QStaticText>

namespace warplens::ui {
namespace {

/// Laying text out and filling curves cost more than drawing the outcome, and each frame asks for the same hundreds.
template <typename Key, typename Make>
auto remembered(const Key& key, Make make)
{
    constexpr int kMostKept = 4096;
    static QHash<Key, decltype(make())> cache;
    if (const auto found = cache.constFind(key); found != cache.cend())
        return *found;
    if (cache.size() >= kMostKept)
        cache.clear();
    return *cache.insert(key, make());
}

QStaticText shaped(const QString& text, const QFont& font)
{
    return remembered(std::pair(text, font), [&] {
        QStaticText line(text);
        line.setTextFormat(Qt::PlainText);
        line.prepare({}, font);
        return line;
    });
}

QFont pillFont()
{
    return textFont(11, QFont::DemiBold);
}

} // namespace

bool takesImagesAsTheyAre(const QPainter& painter)
{
    return painter.device()->devType() == QInternal::Widget &&
           qFuzzyCompare(painter.deviceTransform().m11(), painter.device()->devicePixelRatio());
}

void drawBox(QPainter& painter, const QRectF& rect, double radius, const QColor& fill, const QColor& edge,
             double edgeWidth, Qt::PenStyle edgeStyle)
{
    const double inset = edge.isValid() ? edgeWidth / 2 : 0;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge.isValid() ? QPen(edge, edgeWidth, edgeStyle) : QPen(Qt::NoPen));
    painter.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius);
    painter.restore();
}

void drawChevron(QPainter& painter, QPointF centre, Qt::ArrowType direction, const QColor& colour)
{
    const double tip = direction == Qt::UpArrow ? -1.6 : 1.6;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF({{-3.2, -tip}, {0, tip}, {3.2, -tip}}).translated(centre));
    painter.restore();
}

int drawLine(QPainter& painter, const QRect& rect, const QString& text, const QFont& font, const QColor& colour,
             Qt::Alignment alignment)
{
    QStaticText line = shaped(text, font);
    if (qCeil(line.size().width()) > rect.width())
        line = shaped(QFontMetrics(font).elidedText(text, Qt::ElideRight, rect.width()), font);
    const QSizeF spare = rect.size() - line.size();
    const double left = alignment.testFlag(Qt::AlignRight)     ? spare.width()
                        : alignment.testFlag(Qt::AlignHCenter) ? spare.width() / 2
                                                               : 0;
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawStaticText(rect.topLeft() + QPoint(qRound(left), qRound(spare.height() / 2)), line);
    return qCeil(line.size().width());
}

int textWidth(const QString& text, const QFont& font)
{
    return qCeil(shaped(text, font).size().width());
}

int wrappedHeight(const QString& text, const QFont& font, int width)
{
    return remembered(std::pair(text, std::pair(font, width)), [&] {
        return QFontMetrics(font).boundingRect({0, 0, width, 1 << 20}, Qt::TextWordWrap, text).height();
    });
}

int pillWidth(const Badge& badge)
{
    return std::max(62, textWidth(qt(badge.text), pillFont()) + 16);
}

void drawPill(QPainter& painter, const QRect& rect, const Badge& badge)
{
    const bool isCost = badge.tone == Badge::Tone::Cost;
    const bool isProvisional = badge.tone == Badge::Tone::Provisional;
    const QColor fill = isCost               ? costColour(badge.severity)
                        : !isProvisional     ? theme().emptyCell
                        : badge.severity > 1 ? theme().faded(costColour(badge.severity), 0.45)
                                             : theme().page;
    const QColor edge = isCost ? QColor() : isProvisional ? theme().muted : theme().faded(theme().muted, 0.4);
    const auto drawShape = [&](QPainter& on, const QRect& place) {
        drawBox(on, place, place.height() / 2.0, fill, edge, 1, isProvisional ? Qt::DashLine : Qt::SolidLine);
    };
    if (takesImagesAsTheyAre(painter)) {
        const double ratio = painter.device()->devicePixelRatio();
        const QList key{rect.width(),
                        rect.height(),
                        static_cast<int>(badge.tone),
                        static_cast<int>(fill.rgb()),
                        static_cast<int>(edge.rgb()),
                        qRound(100 * ratio)};
        painter.drawImage(rect.topLeft(), remembered(key, [&] {
                              QImage image(rect.size() * ratio, QImage::Format_ARGB32_Premultiplied);
                              image.setDevicePixelRatio(ratio);
                              image.fill(Qt::transparent);
                              QPainter onImage(&image);
                              drawShape(onImage, QRect({}, rect.size()));
                              onImage.end();
                              return image;
                          }));
    } else {
        drawShape(painter, rect);
    }
    const QColor ink = isCost ? inkOn(fill) : isProvisional ? theme().text : theme().muted;
    drawLine(painter, rect.adjusted(3, 0, -3, 0), qt(badge.text), pillFont(), ink, Qt::AlignHCenter);
}

int noteWidth(const Note& note)
{
    return note.text.isEmpty() ? 0 : textWidth(note.text, pillFont()) + 10;
}

int widestNote(const Overlay& overlay, const Result& result)
{
    int width = 0;
    for (int access = 0; access < std::min<std::ptrdiff_t>(64, std::ssize(result.analysis().accesses)); ++access)
        width = std::max(width, noteWidth(overlay.noteOnAccess(result, access)));
    return width;
}

void drawNote(QPainter& painter, const QRect& rect, const Note& note)
{
    if (!note.text.isEmpty())
        drawLine(painter, rect, note.text, pillFont(), note.isWarning ? theme().error : theme().text, Qt::AlignRight);
}

} // namespace warplens::ui
