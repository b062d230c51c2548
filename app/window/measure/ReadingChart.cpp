#include "app/window/measure/ReadingChart.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

#include <QBarCategoryAxis>
#include <QBarSet>
#include <QChartView>
#include <QGraphicsLayout>
#include <QScatterSeries>
#include <QStackedBarSeries>
#include <QToolTip>
#include <QValueAxis>

namespace warplens::ui {
namespace {

constexpr int kChartHeight = 100;

void styleAxis(QAbstractAxis& axis)
{
    axis.setLabelsFont(textFont(kSmallPixels - 1));
    axis.setLabelsColor(theme().muted);
    axis.setLineVisible(false);
    axis.setGridLineColor(theme().border);
}

QChartView* newView()
{
    auto* view = new QChartView;
    view->setRenderHint(QPainter::Antialiasing);
    view->setFrameShape(QFrame::NoFrame);
    view->setFixedHeight(kChartHeight);
    view->setFocusPolicy(Qt::NoFocus);
    QChart* chart = view->chart();
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({});
    chart->layout()->setContentsMargins(0, 0, 0, 0);

    auto* names = new QBarCategoryAxis;
    names->setGridLineVisible(false);
    chart->addAxis(names, Qt::AlignBottom);
    auto* values = new QValueAxis;
    values->setLabelFormat("%g");
    values->setTickType(QValueAxis::TicksDynamic);
    chart->addAxis(values, Qt::AlignLeft);
    return view;
}

QScatterSeries* newDots(const QColor& colour, QScatterSeries::MarkerShape shape, double size)
{
    auto* dots = new QScatterSeries;
    dots->setMarkerShape(shape);
    dots->setMarkerSize(size);
    dots->setColor(colour);
    dots->setBorderColor(theme().page);
    return dots;
}

} // namespace

ReadingChart::ReadingChart(const QString& title, QWidget* parent) : QWidget(parent)
{
    setName(this, title);
    QLabel* heading = mutedLabel(title);
    heading->setFont(textFont(kSmallPixels));
    setLayout(column({heading}, 0));
    hide();
}

void ReadingChart::setColumns(std::vector<Column> columns)
{
    if (columns == m_columns)
        return;
    m_columns = std::move(columns);
    redraw();
    setVisible(!m_columns.empty());
}

void ReadingChart::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        redraw();
    QWidget::changeEvent(event);
}

void ReadingChart::redraw()
{
    if (m_columns.empty())
        return;
    if (m_view == nullptr)
        layout()->addWidget(m_view = newView());
    m_view->setBackgroundBrush(theme().page);
    QChart* chart = m_view->chart();
    chart->removeAllSeries();

    auto* bars = new QStackedBarSeries;
    QScatterSeries* dots = newDots(theme().text, QScatterSeries::MarkerShapeCircle, 9);
    QScatterSeries* flagged = newDots(theme().error, QScatterSeries::MarkerShapeRotatedRectangle, 13);
    QStringList labels;
    double highest = 1;
    for (const Column& column : m_columns) {
        // Only a whole set has a colour, so each bar is a set whose other values are 0.
        auto* bar = new QBarSet({});
        bar->append(QList<qreal>(labels.size(), 0) << column.predicted);
        bar->setColor(costColour(column.severity));
        bar->setBorderColor(Qt::transparent);
        bars->append(bar);
        (column.disagrees ? flagged : dots)->append(static_cast<double>(labels.size()), column.measured);
        // The axis reads markup, and drops a label that repeats another.
        labels << column.label.toHtmlEscaped() + QString("<!--%1-->").arg(labels.size());
        highest = std::max({highest, column.predicted, column.measured});
    }
    for (QAbstractSeries* series : std::initializer_list<QAbstractSeries*>{bars, dots, flagged}) {
        chart->addSeries(series);
        for (QAbstractAxis* axis : chart->axes())
            series->attachAxis(axis);
    }
    auto* names = static_cast<QBarCategoryAxis*>(chart->axes(Qt::Horizontal).front());
    auto* values = static_cast<QValueAxis*>(chart->axes(Qt::Vertical).front());
    names->setCategories(labels);
    values->setTickInterval(std::max(1.0, std::exp2(std::ceil(std::log2(highest / 2.2)))));
    values->setRange(0, 1.15 * highest);
    styleAxis(*names);
    styleAxis(*values);

    // Queued, since choosing an access may replace the series that is being clicked.
    const auto choose = [this](int column) {
        if (column < std::ssize(m_columns))
            emit accessClicked(m_columns[column].access);
    };
    connect(bars, &QAbstractBarSeries::hovered, this, &ReadingChart::showToolTip);
    connect(bars, &QAbstractBarSeries::clicked, this, choose, Qt::QueuedConnection);
    for (const QScatterSeries* series : {dots, flagged}) {
        connect(series, &QXYSeries::hovered, this,
                [this](QPointF dot, bool isOver) { showToolTip(isOver, qRound(dot.x())); });
        connect(
            series, &QXYSeries::clicked, this, [choose](QPointF dot) { choose(qRound(dot.x())); },
            Qt::QueuedConnection);
    }
}

void ReadingChart::showToolTip(bool isOver, int column)
{
    if (isOver && column >= 0 && column < std::ssize(m_columns))
        QToolTip::showText(QCursor::pos(), plainToolTip(m_columns[column].toolTip), this);
    else
        QToolTip::hideText();
}

} // namespace warplens::ui
