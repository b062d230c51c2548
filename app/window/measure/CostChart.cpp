#include "app/window/measure/CostChart.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

#include <QBarSet>
#include <QCategoryAxis>
#include <QGraphicsLayout>
#include <QScatterSeries>
#include <QStackedBarSeries>
#include <QToolTip>

namespace warplens::ui {
namespace {

constexpr int kRangeHeight = 140;
constexpr int kListHeight = 100;
constexpr int kAxisPixels = 11;
constexpr int kRoomForAxis = 36;

void scaleAxis(QValueAxis& axis, double highest, int height)
{
    const double ticks = std::max(2.2, height / 64.0);
    axis.setTickInterval(std::max(1.0, std::exp2(std::ceil(std::log2(highest / ticks)))));
    axis.setRange(0, 1.15 * highest);
}

} // namespace

CostChart::Column CostChart::Column::of(const measuring::Reading& reading, float severity)
{
    const bool isGlobal = reading.space == Space::Global;
    return {.predicted = isGlobal ? reading.sectors / reading.coalescedSectors : reading.predictedCycles,
            .severity = severity,
            .measured = isGlobal ? reading.throughput().slowdown() : reading.cycles,
            .disagrees = reading.disagrees};
}

CostChart::CostChart(Kind kind)
    : m_kind(kind), m_across(new QCategoryAxis), m_predicted(new QValueAxis), m_measured(new QValueAxis)
{
    setName(this, kind == Kind::Range ? tr("Sweep chart") : tr("Chart of accesses"));
    setRenderHint(QPainter::Antialiasing);
    setFrameShape(QFrame::NoFrame);
    setFixedHeight(kind == Kind::Range ? kRangeHeight : kListHeight);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    viewport()->setCursor(Qt::PointingHandCursor);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->setMargins({});
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    m_across->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    m_across->setTruncateLabels(false);
    chart()->addAxis(m_across, Qt::AlignBottom);
    chart()->addAxis(m_predicted, Qt::AlignLeft);
    chart()->addAxis(m_measured, Qt::AlignRight);
    for (QValueAxis* axis : {m_predicted, m_measured}) {
        axis->setLabelFormat("%g");
        axis->setTickType(QValueAxis::TicksDynamic);
    }
}

void CostChart::setColumns(std::vector<Column> columns, bool sharesAxis)
{
    m_columns = std::move(columns);
    m_sharesAxis = sharesAxis;
    redraw();
}

void CostChart::setCurrent(int column)
{
    if (std::exchange(m_current, column) != column)
        viewport()->update();
}

QPoint CostChart::centreOf(int column) const
{
    const QRectF plot = chart()->plotArea();
    return mapFromScene(plot.left() + (column + 0.5) * plot.width() / static_cast<double>(m_columns.size()),
                        plot.center().y());
}

int CostChart::columnAt(QPoint position) const
{
    const QRectF plot = chart()->plotArea();
    const double share = (mapToScene(position).x() - plot.left()) / plot.width();
    return share >= 0 && share < 1 ? static_cast<int>(share * static_cast<double>(m_columns.size())) : -1;
}

void CostChart::redraw()
{
    chart()->removeAllSeries();
    addBars();
    addDots(false);
    addDots(true);
    double predicted = 1;
    double measured = 0;
    for (const Column& column : m_columns) {
        predicted = std::max(predicted, column.predicted);
        measured = std::max(measured, column.measured.value_or(0));
    }
    scaleAxis(*m_predicted, m_sharesAxis ? std::max(predicted, measured) : predicted, height());
    scaleAxis(*m_measured, std::max(measured, 1.0), height());
    m_measured->setVisible(!m_sharesAxis && measured > 0);
    labelColumns();
    for (QAbstractAxis* axis : chart()->axes()) {
        axis->setLabelsFont(textFont(kAxisPixels));
        axis->setLabelsColor(theme().muted);
        axis->setLineVisible(false);
        axis->setGridLineColor(theme().border);
        axis->setGridLineVisible(axis == m_predicted);
    }
}

void CostChart::addBars()
{
    // Only a whole set has a colour, so there is a set for each look, whose other values are 0.
    auto* bars = new QStackedBarSeries;
    bars->setBarWidth(0.8);
    std::map<std::pair<float, bool>, QList<qreal>> valuesByLook;
    for (std::size_t index = 0; index < m_columns.size(); ++index) {
        QList<qreal>& values = valuesByLook[{m_columns[index].severity, m_columns[index].isFaulty}];
        values.resize(std::ssize(m_columns));
        values[static_cast<qsizetype>(index)] = m_columns[index].predicted;
    }
    for (const auto& [look, values] : valuesByLook) {
        auto* set = new QBarSet({});
        set->append(values);
        set->setColor(look.second ? theme().page : costColour(look.first));
        set->setBorderColor(look.second ? theme().error : QColor(Qt::transparent));
        bars->append(set);
    }
    chart()->addSeries(bars);
    bars->attachAxis(m_across);
    bars->attachAxis(m_predicted);
}

void CostChart::addDots(bool disagreeing)
{
    auto* dots = new QScatterSeries;
    dots->setMarkerShape(disagreeing ? QScatterSeries::MarkerShapeRotatedRectangle : QScatterSeries::MarkerShapeCircle);
    dots->setMarkerSize((m_columns.size() > 32 ? 5 : 8) * (disagreeing ? 1.5 : 1));
    dots->setColor(disagreeing ? theme().error : theme().text);
    dots->setBorderColor(theme().page);
    for (std::size_t index = 0; index < m_columns.size(); ++index) {
        if (m_columns[index].measured && m_columns[index].disagrees == disagreeing)
            dots->append(static_cast<double>(index), *m_columns[index].measured);
    }
    chart()->addSeries(dots);
    dots->attachAxis(m_across);
    dots->attachAxis(m_sharesAxis ? m_predicted : m_measured);
}

void CostChart::labelColumns()
{
    const QStringList old = m_across->categoriesLabels();
    for (const QString& label : old)
        m_across->remove(label);
    int widest = 0;
    for (const Column& column : m_columns)
        widest = std::max(widest, QFontMetrics(textFont(kAxisPixels)).horizontalAdvance(column.label));
    const int room = std::max(width() - kRoomForAxis, 1);
    const std::size_t stride = m_kind == Kind::List ? 1 : std::bit_ceil(m_columns.size() * (widest + 12) / room + 1);
    // A label is centred on its column, so the last may reach past the plot.
    const int pitch = room / std::max(static_cast<int>(m_columns.size()), 1);
    chart()->setMargins({0, 0, std::max((widest - pitch) / 2 + 2, 0), 0});
    m_across->setStartValue(-1);
    for (std::size_t index = 0; index < m_columns.size(); index += stride) {
        // The axis reads markup, and drops a label that repeats another.
        m_across->append(m_columns[index].label.toHtmlEscaped() + QString("<!--%1-->").arg(index),
                         static_cast<double>(index));
    }
    m_across->setRange(-0.5, static_cast<double>(m_columns.size()) - 0.5);
}

void CostChart::drawBackground(QPainter* painter, const QRectF& rect)
{
    painter->fillRect(rect, theme().page);
    if (m_current < 0 || m_current >= std::ssize(m_columns))
        return;
    const QRectF plot = chart()->plotArea();
    const double width = plot.width() / static_cast<double>(m_columns.size());
    painter->fillRect(QRectF(plot.left() + m_current * width, plot.top(), width, plot.height() + 2),
                      theme().faded(theme().accent, 0.15));
    painter->fillRect(QRectF(plot.left() + m_current * width, plot.bottom() + 1, width, 2), theme().accent);
}

void CostChart::mouseMoveEvent(QMouseEvent* event)
{
    const int column = columnAt(event->pos());
    QToolTip::showText(event->globalPosition().toPoint(),
                       column < 0 ? QString() : plainToolTip(m_columns[column].toolTip), this);
}

void CostChart::mousePressEvent(QMouseEvent* event)
{
    if (const int column = columnAt(event->pos()); column >= 0 && event->button() == Qt::LeftButton)
        emit chosen(column);
}

void CostChart::keyPressEvent(QKeyEvent* event)
{
    const int step = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    if (step == 0 || m_columns.empty())
        event->ignore();
    else
        emit chosen(std::clamp(m_current + step, 0, static_cast<int>(m_columns.size()) - 1));
}

void CostChart::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && !m_columns.empty())
        redraw();
    QChartView::changeEvent(event);
}

void CostChart::resizeEvent(QResizeEvent* event)
{
    if (!m_columns.empty())
        labelColumns();
    QChartView::resizeEvent(event);
}

} // namespace warplens::ui
