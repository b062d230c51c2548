#pragma once

#include "core/base/Lanes.h"

#include <QColor>
#include <QString>

namespace warplens::ui {

/// Below this pitch, in pixels, cells have no room for numbers.
constexpr int kReadablePitch = 12;

struct Cell {
    enum class Look : std::uint8_t {
        Absent,
        Plain,
        Quiet,     ///< Its text is a background fact.
        Broadcast, ///< Round, with a ring.
        Hatched,   ///< An idle lane, wasted bytes or padding.
        Faulty,    ///< Out of bounds or misaligned.
    };

    Look look = Look::Absent;
    QRgb fill = 0;
    QString text;
    QString shortText; ///< If `text` does not fit.
    int span = 1;      ///< Columns; the cells that it covers give its own column as `start`.
    int start = -1;
    bool isMarked = false;
    bool isStrong = false; ///< It belongs to the selected request, so its text is bold.
};

/// Without allocating, for the small numbers that fill the grids.
QString numberText(std::int64_t number);
/// Names one lane, or several as "0–7" or "3,7", or else by their count as "×8".
void labelWithLanes(Cell& cell, LaneMask lanes);

} // namespace warplens::ui
