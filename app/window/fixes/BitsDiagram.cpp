#include "app/window/fixes/BitsDiagram.h"

#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

#include <QPainterPath>

namespace warplens::ui {
namespace {

constexpr double kBitPitch = 19;
constexpr double kArrowRoom = 19;
constexpr double kBitHeight = 16;
constexpr int kBankCaptionHeight = 15;
constexpr int kBitPixels = 10;

} // namespace

BitsDiagram::BitsDiagram()
{
    setName(this, tr("Index bits"));
    setToolTip(tr("The bits of an element's index. Each arrow XORs a higher bit into a lower one."));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void BitsDiagram::setBits(const Bits& bits)
{
    m_bits = bits;
    updateGeometry();
    update();
}

QSize BitsDiagram::sizeHint() const
{
    return QSizeF(m_bits.count * kBitPitch, kArrowRoom + kBitHeight + kBankCaptionHeight).toSize();
}

QRectF BitsDiagram::boxOf(int bit) const
{
    const double pitch = std::floor(std::min(kBitPitch, static_cast<double>(width()) / m_bits.count));
    return {(m_bits.count - 1 - bit) * pitch, kArrowRoom, pitch - 2, kBitHeight};
}

void BitsDiagram::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF bank;
    for (int bit = 0; bit < m_bits.count; ++bit) {
        const bool isChanged = hasLane(m_bits.term.mask, bit);
        const bool isRead = hasLane(m_bits.term.sourceBits(), bit);
        drawBox(painter, boxOf(bit), 3, isChanged ? theme().accent : theme().emptyCell,
                isRead ? theme().accent : QColor());
        painter.setFont(textFont(kBitPixels));
        painter.setPen(isChanged ? theme().onAccent : isRead ? theme().text : theme().muted);
        painter.drawText(boxOf(bit), Qt::AlignCenter, QString::number(bit));
        if (isChanged && bit + m_bits.term.shift < m_bits.count)
            drawArrow(painter, bit + m_bits.term.shift, bit);
        if (hasLane(m_bits.bank, bit))
            bank |= boxOf(bit);
    }
    if (bank.isEmpty())
        return;
    painter.fillRect(QRectF(bank.left(), bank.bottom() + 2, bank.width(), 1), theme().muted);
    painter.setPen(theme().muted);
    painter.drawText(QRectF(bank.left(), bank.bottom() + 2, bank.width(), kBankCaptionHeight - 2),
                     Qt::AlignCenter | Qt::TextDontClip, tr("bank"));
}

void BitsDiagram::drawArrow(QPainter& painter, int from, int to) const
{
    const QPointF start(boxOf(from).center().x() + 3, kArrowRoom);
    const QPointF tip(boxOf(to).center().x() - 3, kArrowRoom);
    const QPointF lift(0, kArrowRoom);
    const QPointF neck = tip - QPointF(0, 3);
    QPainterPath curve(start);
    curve.cubicTo(start - lift, neck - lift, neck);
    painter.strokePath(curve, QPen(theme().accent, 1));
    QPainterPath head;
    head.addPolygon(QPolygonF({tip, tip + QPointF(-3, -5), tip + QPointF(3, -5)}));
    painter.fillPath(head, theme().accent);
}

} // namespace warplens::ui
