#include "app/window/widgets/Remark.h"

#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"

namespace warplens::ui {
namespace {

constexpr QMargins kPadding(24, 3, 4, 3);

} // namespace

Remark::Remark(Sign sign, const QString& sentence, std::function<void()> onClick)
{
    setFont(textFont(kSmallPixels));
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setAttribute(Qt::WA_Hover);
    connect(this, &QAbstractButton::clicked, this, [this] {
        if (const auto act = m_onClick) // Acting can replace it.
            act();
    });
    say(sign, sentence, std::move(onClick));
}

void Remark::say(Sign sign, const QString& sentence, std::function<void()> onClick)
{
    m_onClick = std::move(onClick);
    setFocusPolicy(m_onClick ? Qt::TabFocus : Qt::NoFocus);
    setCursor(m_onClick ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (std::exchange(m_sign, sign) != sign)
        update();
    if (std::exchange(m_sentence, sentence) == sentence)
        return;
    setAccessibleName(sentence);
    updateGeometry();
    update();
}

int Remark::heightForWidth(int width) const
{
    return wrappedHeight(m_sentence, font(), width - kPadding.left() - kPadding.right()) + kPadding.top() +
           kPadding.bottom();
}

void Remark::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const bool isLive = m_onClick != nullptr;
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
