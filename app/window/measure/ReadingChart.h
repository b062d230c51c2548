#pragma once

#include "app/window/measure/CostChart.h"

namespace warplens::ui {

/// A titled chart of the timings of a few accesses.
class ReadingChart : public QWidget {
    Q_OBJECT

public:
    struct Column : CostChart::Column {
        int access = 0;

        bool operator==(const Column&) const = default;
    };

    explicit ReadingChart(const QString& title, QWidget* parent = nullptr);

    /// It hides itself while there are none.
    void setColumns(std::vector<Column> columns, int selectedAccess);
    const std::vector<Column>& columns() const { return m_columns; }

signals:
    void accessChosen(int access);

private:
    std::vector<Column> m_columns;
    CostChart* m_chart = nullptr; ///< Made when first needed, which keeps the window's start quick.
};

} // namespace warplens::ui
