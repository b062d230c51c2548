#pragma once

#include <QAbstractSpinBox>

#include <functional>

namespace warplens::ui {

/// A spin box for 64-bit numbers that can show its value in words, such as "Warp 3 of 8".
class NumberBox : public QAbstractSpinBox {
    Q_OBJECT

public:
    using Formatter = std::function<QString(qint64)>;
    /// Makes a value of the whole numbers that were typed; there is at least one.
    using Reader = std::function<qint64(const QList<qint64>&)>;

    explicit NumberBox(const QString& name, QWidget* parent = nullptr);

    qint64 value() const { return m_value; }

    /// Emits nothing, and leaves alone what the user is typing. The limits bind only the user's changes.
    void showValue(qint64 value, qint64 low, qint64 high);
    void setWording(Formatter format, Reader read = {});
    /// Keeps it at least as wide as this text.
    void setRoomFor(const QString& text);

    void stepBy(int steps) override;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    void edited(qint64 value);

protected:
    StepEnabled stepEnabled() const override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void change(qint64 value);
    void readTypedText();
    void showText();

    Formatter m_format;
    Reader m_read;
    qint64 m_value = 0;
    qint64 m_low = 0;
    qint64 m_high = 0;
    int m_textWidth = 0;
    bool m_isTyping = false;
};

} // namespace warplens::ui
