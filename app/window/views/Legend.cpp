#include "app/window/views/Legend.h"

#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

namespace warplens::ui {

void paintLegend(QPainter& painter, QSize size)
{
    constexpr int kStops = 6;
    for (int stop = 0; stop < kStops; ++stop) {
        const QRect rect(stop * size.width() / kStops, 0, size.width() / kStops, size.height());
        const QColor colour = costColour(1 << stop);
        painter.fillRect(rect, colour);
        drawLine(painter, rect, QString::number(1 << stop) + "×", textFont(10), inkOn(colour), Qt::AlignHCenter);
    }
}

Legend::Legend()
{
    setName(this, "Legend");
    setFixedSize(kLegendSize);
    setToolTip("Colour is cost: the words wanted from one bank, or bytes moved over bytes asked for.\n"
               "A round cell is a broadcast, a hatched one is idle or wasted, and a red edge is a faulty address.");
}

void Legend::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    paintLegend(painter, size());
}

} // namespace warplens::ui
