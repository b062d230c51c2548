#include "app/window/widgets/Remark.h"

#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"

namespace warplens::ui {
namespace {

constexpr QMargins kPadding(24, 3, 4, 3);

} // namespace

Remark::Remark(Sign sign, const QString& sentence, std::function<void()> onClick) : m_sign(sign), m_sentence(sentence)
{
    setAccessibleName(sentence);
    setFont(textFont(kSmallPixels));
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setFocusPolicy(onClick ? Qt::TabFocus : Qt::NoFocus);
    if (!onClick)
        return;
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    connect(this, &QAbstractButton::clicked, this, std::move(onClick));
}

int Remark::heightForWidth(int width) const
{
    if (textWidth(m_sentence, font()) < width - kPadding.left() - kPadding.right())
        return fontMetrics().height() + kPadding.top() + kPadding.bottom();
    const QRect room = QRect(0, 0, width, 10000).marginsRemoved(kPadding);
    return fontMetrics().boundingRect(room, Qt::TextWordWrap, m_sentence).marginsAdded(kPadding).height();
}

void Remark::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const bool isLive = focusPolicy() != Qt::NoFocus;
    if (isLive && (underMouse() || hasFocus()))
        drawBox(painter, rect(), 5, theme().selection);
    painter.setPen(isLive ? theme().text : theme().muted);
    painter.drawText(rect().marginsRemoved(kPadding), Qt::TextWordWrap, m_sentence);

    const QRect sign(3, kPadding.top() + 1, 14, 14);
    if (m_sign == Sign::Error || m_sign == Sign::Warning) {
        drawBox(painter, sign, m_sign == Sign::Error ? 7 : 3, m_sign == Sign::Error ? theme().error : theme().warning);
        drawLine(painter, sign, "!", textFont(11, QFont::Bold), theme().page, Qt::AlignHCenter);
    } else {
        drawLine(painter, sign, m_sign == Sign::Good ? "✓" : "·", font(), theme().muted, Qt::AlignHCenter);
    }
}

} // namespace warplens::ui
