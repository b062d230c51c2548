#pragma once

#include <QWidget>

namespace warplens::ui {

constexpr QSize kLegendSize(174, 18);

void paintLegend(QPainter& painter, QSize size);

/// The scale of cost.
class Legend : public QWidget {
public:
    Legend();

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace warplens::ui
