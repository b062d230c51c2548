#pragma once

#include "gpu/measurement/Reading.h"

#include <QChartView>

#include <optional>

class QCategoryAxis;
class QValueAxis;

namespace warplens::ui {

/// A bar for each predicted value and a dot for each measured one. A click or an arrow key chooses a column.
class CostChart : public QChartView {
    Q_OBJECT

public:
    struct Column {
        QString label;
        QString toolTip;
        double predicted = 0;
        float severity = 1;
        bool isFaulty = false; ///< It is drawn hollow.
        std::optional<double> measured;
        bool disagrees = false; ///< Its dot is a red diamond.

        /// In cycles, or for global memory in multiples of a coalesced access.
        static Column of(const measuring::Reading& reading, float severity);
        bool operator==(const Column&) const = default;
    };

    /// Along a range of values, labels that lack room are left out.
    enum class Kind { Range, List };

    explicit CostChart(Kind kind = Kind::Range);

    /// Measurements in another unit than the bars get an axis of their own.
    void setColumns(std::vector<Column> columns, bool sharesAxis = true);
    const std::vector<Column>& columns() const { return m_columns; }
    bool sharesAxis() const { return m_sharesAxis; }
    /// -1 for none.
    void setCurrent(int column);
    int current() const { return m_current; }
    QPoint centreOf(int column) const;

signals:
    void chosen(int column);

protected:
    void drawBackground(QPainter* painter, const QRectF& rect) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    int columnAt(QPoint position) const;
    void redraw();
    void addBars();
    void addDots(bool disagreeing);
    void labelColumns();

    Kind m_kind;
    std::vector<Column> m_columns;
    bool m_sharesAxis = true;
    int m_current = -1;
    QCategoryAxis* m_across;
    QValueAxis* m_predicted;
    QValueAxis* m_measured;
};

} // namespace warplens::ui
