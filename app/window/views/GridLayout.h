#pragma once

#include <QRect>

#include <vector>

namespace warplens::ui {

/// The columns or the rows of a picture.
struct Axis {
    int count = 0;
    std::vector<int> breaks; ///< The indices that have a gap before them, ascending.
    int gap = 6;             ///< In pixels.

    void breakEvery(int cells);
    int gapsLength() const { return gap * static_cast<int>(breaks.size()); }
};

/// An axis in pixels.
struct Ruler {
    const Axis* axis = nullptr;
    int pitch = 1;
    int origin = 0;

    int at(int index) const;
    /// The last cell that starts at or before a position, or else the first.
    int indexAt(int position) const;
    int length() const { return axis->count * pitch + axis->gapsLength(); }
};

/// Where a picture's cells lie in a view. It is valid as long as the picture is.
struct GridLayout {
    QRect body; ///< The window onto the cells, without the heading and the labels.
    Ruler columns;
    Ruler rows;
    std::optional<QRect> onlyCells;

    /// The space that a cell leaves to the next.
    int spacing() const;
    QRect cellRect(QPoint cell, int span = 1) const;
    /// The columns and rows that can be seen.
    QRect visibleCells() const;
};

} // namespace warplens::ui
