#include "app/window/measure/ReadingChart.h"

#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

namespace warplens::ui {

ReadingChart::ReadingChart(const QString& title, QWidget* parent) : QWidget(parent)
{
    setName(this, title);
    QLabel* heading = mutedLabel(title);
    heading->setFont(textFont(kSmallPixels));
    setLayout(column({heading}, 0));
    hide();
}

void ReadingChart::setColumns(std::vector<Column> columns, int selectedAccess)
{
    setVisible(!columns.empty());
    if (columns.empty())
        return m_columns.clear();
    if (m_chart == nullptr) {
        layout()->addWidget(m_chart = new CostChart(CostChart::Kind::List));
        connect(m_chart, &CostChart::chosen, this, [this](int column) { emit accessChosen(m_columns[column].access); });
    }
    if (std::exchange(m_columns, columns) != columns)
        m_chart->setColumns({columns.begin(), columns.end()});
    const auto selected = std::ranges::find(columns, selectedAccess, &Column::access);
    m_chart->setCurrent(selected == columns.end() ? -1 : static_cast<int>(selected - columns.begin()));
}

} // namespace warplens::ui
