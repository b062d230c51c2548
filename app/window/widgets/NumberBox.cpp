#include "app/window/widgets/NumberBox.h"

#include "app/window/theme/Painting.h"
#include "app/window/widgets/Controls.h"

#include <QLineEdit>
#include <QRegularExpression>
#include <QWheelEvent>

namespace warplens::ui {

NumberBox::NumberBox(const QString& name, QWidget* parent)
    : QAbstractSpinBox(parent), m_format([](qint64 value) { return QString::number(value); })
{
    setName(this, name);
    setAlignment(Qt::AlignCenter);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    setFocusPolicy(Qt::StrongFocus);
    setRoomFor("000");
    connect(this, &QAbstractSpinBox::editingFinished, this, &NumberBox::readTypedText);
    connect(lineEdit(), &QLineEdit::textEdited, this, [this] { m_isTyping = true; });
}

void NumberBox::showValue(qint64 value, qint64 low, qint64 high)
{
    const StepEnabled arrows = stepEnabled();
    m_value = value;
    m_low = low;
    m_high = std::max(low, high);
    if (!m_isTyping)
        showText();
    if (stepEnabled() != arrows)
        update();
}

void NumberBox::setWording(Formatter format, Reader read)
{
    m_format = std::move(format);
    m_read = std::move(read);
}

void NumberBox::setRoomFor(const QString& text)
{
    if (const int width = textWidth(text, font()); width > m_textWidth) {
        m_textWidth = width;
        updateGeometry();
    }
}

void NumberBox::stepBy(int steps)
{
    readTypedText();
    if (stepEnabled().testFlag(steps > 0 ? StepUpEnabled : StepDownEnabled))
        change(m_value + steps);
}

QSize NumberBox::sizeHint() const
{
    return {m_textWidth + 32, 28};
}

QAbstractSpinBox::StepEnabled NumberBox::stepEnabled() const
{
    return StepEnabled(m_value < m_high ? StepUpEnabled : StepNone) | (m_value > m_low ? StepDownEnabled : StepNone);
}

void NumberBox::wheelEvent(QWheelEvent* event)
{
    // Scrolling a panel past it must not edit the text.
    if (hasFocus())
        QAbstractSpinBox::wheelEvent(event);
    else
        event->ignore();
}

void NumberBox::change(qint64 value)
{
    value = std::clamp(value, m_low, m_high);
    const bool differs = std::exchange(m_value, value) != value;
    showText();
    update();
    if (differs)
        emit edited(value);
}

void NumberBox::readTypedText()
{
    if (!std::exchange(m_isTyping, false))
        return;
    static const QRegularExpression number("-?[0-9]{1,18}");
    QList<qint64> numbers;
    for (const QRegularExpressionMatch& match : number.globalMatch(text()))
        numbers.append(match.captured().toLongLong());
    if (numbers.isEmpty())
        showText();
    else
        change(m_read ? m_read(numbers) : numbers.front());
}

void NumberBox::showText()
{
    const QString shown = m_format(m_value);
    setRoomFor(shown);
    if (shown != text())
        lineEdit()->setText(shown);
}

} // namespace warplens::ui
