#pragma once

#include "app/window/views/Cell.h"

#include <QRect>

#include <span>

class QPainter;

namespace warplens::ui {

inline bool hasRoomForText(QSize cell)
{
    return std::min(cell.width(), cell.height()) >= kReadablePitch - 1;
}

/// Thousands of cells are drawn for each frame, so on the screen each distinct one is drawn once and then copied.
class CellPainter {
public:
    explicit CellPainter(QPainter& painter);

    /// Draws the same cell in one or more places of one size.
    void draw(std::span<const QRect> places, const Cell& cell);

private:
    QPainter& m_painter;
    double m_pixelRatio;
    bool m_copiesImages; ///< On the screen, and not magnified as in a presentation.
};

} // namespace warplens::ui
