#include "app/window/views/Cell.h"

#include <QStringList>

namespace warplens::ui {

QString numberText(std::int64_t number)
{
    static const QStringList small = [] {
        QStringList texts;
        for (int value = 0; value < kMaxLanes; ++value)
            texts.append(QString::number(value));
        return texts;
    }();
    return number >= 0 && number < small.size() ? small[number] : QString::number(number);
}

void labelWithLanes(Cell& cell, LaneMask lanes)
{
    const int count = laneCount(lanes);
    const int first = lowestLane(lanes);
    const int last = std::bit_width(lanes) - 1;
    if (count == 1) {
        cell.text = numberText(first);
        return;
    }
    cell.text = cell.shortText = "×" + numberText(count);
    if (count == 2 || last - first + 1 == count)
        cell.text = numberText(first) + (count == 2 ? "," : "–") + numberText(last);
}

} // namespace warplens::ui
