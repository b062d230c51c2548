#pragma once

#include "core/fixes/Layout.h"

#include <QWidget>

namespace warplens::ui {

/// The bits of an element's index, with those that choose the bank marked, and an arrow for each XOR.
class BitsDiagram : public QWidget {
public:
    struct Bits {
        int count = 0;
        std::int64_t bank = 0; ///< A mask; 0 where the elements' size is no power of two.
        fixes::XorTerm term;
    };

    BitsDiagram();

    void setBits(const Bits& bits);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QRectF boxOf(int bit) const;
    void drawArrow(QPainter& painter, int from, int to) const;

    Bits m_bits;
};

} // namespace warplens::ui
