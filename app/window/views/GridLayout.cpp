#include "app/window/views/GridLayout.h"

#include <algorithm>

namespace warplens::ui {

void Axis::breakEvery(int cells)
{
    for (int index = cells; index < count; index += cells)
        breaks.push_back(index);
}

int Ruler::at(int index) const
{
    const auto gaps = std::ranges::upper_bound(axis->breaks, index) - axis->breaks.begin();
    return origin + index * pitch + static_cast<int>(gaps) * axis->gap;
}

int Ruler::indexAt(int position) const
{
    int low = 0;
    for (int high = axis->count - 1; low < high;) {
        const int middle = low + (high - low + 1) / 2;
        if (at(middle) <= position)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

int GridLayout::spacing() const
{
    const int pitch = std::min(columns.pitch, rows.pitch);
    return pitch >= 18 ? 2 : pitch >= 4 ? 1 : 0;
}

QRect GridLayout::cellRect(QPoint cell, int span) const
{
    const int left = columns.at(cell.x());
    const int right = (span == 1 ? left : columns.at(cell.x() + span - 1)) + columns.pitch;
    return {left, rows.at(cell.y()), right - left - spacing(), rows.pitch - spacing()};
}

QRect GridLayout::visibleCells() const
{
    if (onlyCells)
        return *onlyCells;
    return {QPoint(columns.indexAt(body.left()), rows.indexAt(body.top())),
            QPoint(columns.indexAt(body.right()), rows.indexAt(body.bottom()))};
}

} // namespace warplens::ui
