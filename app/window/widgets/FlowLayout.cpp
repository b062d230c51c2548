#include "app/window/widgets/FlowLayout.h"

#include <QLabel>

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
    int others = 0;
    for (const QLayoutItem* item : m_items)
        others += item->hasHeightForWidth() ? 0 : item->sizeHint().width() + spacing();
    for (QLayoutItem* item : m_items) {
        if (item->isEmpty())
            continue;
        QSize size = item->sizeHint();
        if (const auto* label = qobject_cast<QLabel*>(item->widget()); label != nullptr && label->wordWrap()) {
            // It asks for less width than one line takes. It makes room for a few short items beside it.
            const int beside = others < inner.width() / 4 ? others : 0;
            size.setWidth(std::min(inner.width() - beside, label->fontMetrics().horizontalAdvance(label->text()) + 4));
            size.setHeight(label->heightForWidth(size.width()));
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
