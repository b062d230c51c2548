#include "app/window/widgets/ValueSlider.h"

#include "app/window/widgets/Controls.h"
#include "app/window/widgets/NumberBox.h"

#include <QEvent>
#include <QSlider>

#include <algorithm>

namespace warplens::ui {
namespace {

constexpr qint64 kFarthest = 999'999'999'999'999'999;
constexpr qint64 kMostNotches = 1 << 20;
constexpr int kLikelyValues = 8;

/// QSlider counts in int, so a wide range moves by several values a notch.
qint64 notchSize(qint64 low, qint64 high)
{
    return (high - low) / kMostNotches + 1;
}

} // namespace

ValueSlider::ValueSlider(const QString& name, QWidget* parent)
    : QWidget(parent), m_slider(new QSlider(Qt::Horizontal)), m_box(new NumberBox(name + " value"))
{
    setName(m_slider, name);
    m_slider->setFocusPolicy(Qt::StrongFocus);
    m_slider->setPageStep(4);
    m_slider->installEventFilter(this);
    setLayout(row({m_slider, m_box}, 12));
    connect(m_slider, &QSlider::valueChanged, this, [this](int notch) {
        const qint64 value = m_low + notch * notchSize(m_low, m_high);
        m_box->showValue(value, m_isBinding ? m_low : -kFarthest, m_isBinding ? m_high : kFarthest);
        announce(value);
    });
    connect(m_box, &NumberBox::edited, this, [this](qint64 value) {
        announce(value);
        showValue(value, m_low, m_high, m_isBinding);
    });
}

qint64 ValueSlider::value() const
{
    return m_box->value();
}

std::vector<std::int64_t> ValueSlider::likelyValues() const
{
    const qint64 last = m_latest;
    std::vector<std::int64_t> values;
    const auto add = [&](qint64 value) {
        if (m_low <= value && value <= m_high && value != last && std::ssize(values) < kLikelyValues &&
            !std::ranges::contains(values, value))
            values.push_back(value);
    };
    add(last + m_lastStep);
    const qint64 onward = (m_lastStep < 0 ? -1 : 1) * notchSize(m_low, m_high);
    for (int distance = 1; distance <= kLikelyValues; ++distance) {
        add(last + distance * onward);
        add(last - distance * onward);
    }
    return values;
}

void ValueSlider::announce(qint64 value)
{
    m_lastStep = value - std::exchange(m_latest, value);
    emit edited(value);
}

void ValueSlider::showValue(qint64 value, qint64 low, qint64 high, bool isBinding)
{
    if (m_isDragged)
        return;
    m_low = std::clamp(low, -kFarthest, kFarthest);
    m_high = std::clamp(high, m_low, kFarthest);
    m_isBinding = isBinding;
    m_latest = std::clamp(value, -kFarthest, kFarthest);
    const QSignalBlocker quiet(m_slider);
    const qint64 notch = notchSize(m_low, m_high);
    m_slider->setRange(0, static_cast<int>((m_high - m_low) / notch));
    m_slider->setValue(static_cast<int>((std::clamp(value, m_low, m_high) - m_low) / notch));
    m_box->setRoomFor(QString::number(m_high));
    m_box->showValue(value, isBinding ? m_low : -kFarthest, isBinding ? m_high : kFarthest);
}

bool ValueSlider::eventFilter(QObject*, QEvent* event)
{
    // A click on the groove moves the slider before QSlider reports a press.
    const bool isPress = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    const bool isRelease = event->type() == QEvent::MouseButtonRelease || event->type() == QEvent::Hide;
    if (isPress && !std::exchange(m_isDragged, true))
        emit dragStarted();
    else if (isRelease && std::exchange(m_isDragged, false))
        emit dragEnded();
    if (event->type() == QEvent::Enter || event->type() == QEvent::FocusIn)
        emit approached();
    if (event->type() != QEvent::Wheel || m_slider->hasFocus())
        return false;
    event->ignore();
    return true;
}

} // namespace warplens::ui
