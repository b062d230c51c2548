#include "app/window/widgets/FlowLayout.h"

namespace warplens::ui {

FlowLayout::FlowLayout(int gap)
{
    setContentsMargins({});
    setSpacing(gap);
}

void FlowLayout::setGeometry(const QRect& rect)
{
    QLayout::setGeometry(rect);
    arrange(rect, true);
}

int FlowLayout::arrange(const QRect& rect, bool moves) const
{
    const QRect inner = rect.marginsRemoved(contentsMargins());
    std::vector<std::pair<QLayoutItem*, QRect>> line;
    QPoint next = inner.topLeft();
    int lineHeight = 0;
    const auto endLine = [&] {
        for (const auto& [item, place] : line) {
            if (moves)
                item->setGeometry(place.translated(0, (lineHeight - place.height()) / 2));
        }
        line.clear();
        next = {inner.left(), next.y() + std::exchange(lineHeight, 0) + spacing()};
    };
    for (QLayoutItem* item : m_items) {
        if (item->isEmpty())
            continue;
        QSize size = item->sizeHint();
        // A label that may wrap asks for less width than one line takes.
        if (item->hasHeightForWidth()) {
            const QWidget* widget = item->widget();
            size.setWidth(std::min(inner.width(),
                                   widget->fontMetrics().horizontalAdvance(widget->property("text").toString()) + 4));
            size.setHeight(item->heightForWidth(size.width()));
        }
        if (!line.empty() && next.x() + size.width() > inner.right() + 1)
            endLine();
        line.emplace_back(item, QRect(next, size));
        next.rx() += size.width() + spacing();
        lineHeight = std::max(lineHeight, size.height());
    }
    endLine();
    return next.y() - spacing() - rect.top() + contentsMargins().bottom();
}

} // namespace warplens::ui
