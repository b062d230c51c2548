#include "app/window/views/Bubble.h"

#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"

namespace warplens::ui {
namespace {

constexpr QMargins kPadding(11, 7, 11, 7);
constexpr int kLineHeight = 18;
constexpr int kDistance = 10;

} // namespace

Bubble::Bubble(QWidget* window) : QWidget(window)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setFont(codeFont());
    hide();
}

void Bubble::showBeside(const QRect& anchor, const QStringList& lines)
{
    m_lines = lines;
    int width = 0;
    for (const QString& line : lines)
        width = std::max(width, fontMetrics().horizontalAdvance(line) + 2);
    const QRect room = parentWidget()->rect().adjusted(4, 4, -4, -4);
    const QSize size =
        QSize(width, kLineHeight * static_cast<int>(lines.size())).grownBy(kPadding).boundedTo(room.size());
    QRect place(anchor.bottomRight() + QPoint(4 * kDistance, kDistance), size);
    if (place.bottom() > room.bottom())
        place.moveBottom(anchor.top() - kDistance);
    place.moveRight(std::min(place.right(), room.right()));
    setGeometry(place);
    raise();
    setVisible(!lines.isEmpty());
    update();
}

void Bubble::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    drawBox(painter, rect(), 6, theme().text);
    QRect line = rect().marginsRemoved(kPadding);
    line.setHeight(kLineHeight);
    for (int index = 0; index < m_lines.size(); ++index) {
        drawLine(painter, line.translated(0, index * kLineHeight), m_lines[index], font(),
                 mixed(theme().page, theme().text, index == 0 ? 0 : 0.22));
    }
}

} // namespace warplens::ui
