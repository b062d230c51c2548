#include "app/window/widgets/Pill.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Painting.h"

namespace warplens::ui {

Pill::Pill(QWidget* parent) : QWidget(parent)
{
    setBadge({});
}

void Pill::setBadge(const Badge& badge)
{
    m_badge = badge;
    setAccessibleName(qt(badge.text));
    setFixedSize(pillWidth(badge) + 8, kPillHeight + 2);
    update();
}

void Pill::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    drawPill(painter, rect(), m_badge);
}

} // namespace warplens::ui
