#pragma once

#include <QWidget>

class QChartView;

namespace warplens::ui {

/// Predicted figures as bars, and measured ones as dots.
class ReadingChart : public QWidget {
    Q_OBJECT

public:
    struct Column {
        int access = 0;
        QString label; ///< Plain text.
        QString toolTip;
        double predicted = 0;
        double measured = 0;
        float severity = 1;
        bool disagrees = false;

        bool operator==(const Column&) const = default;
    };

    explicit ReadingChart(const QString& title, QWidget* parent = nullptr);

    /// It hides itself while there are none.
    void setColumns(std::vector<Column> columns);
    const std::vector<Column>& columns() const { return m_columns; }

signals:
    void accessClicked(int access);

protected:
    void changeEvent(QEvent* event) override;

private:
    void redraw();
    void showToolTip(bool isOver, int column);

    std::vector<Column> m_columns;
    QChartView* m_view = nullptr; ///< Made when first needed, which keeps the window's start quick.
};

} // namespace warplens::ui
