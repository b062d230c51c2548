#pragma once

#include <QWidget>

#include <vector>

class QSlider;

namespace warplens::ui {

class NumberBox;

/// A slider with a box for its number.
class ValueSlider : public QWidget {
    Q_OBJECT

public:
    explicit ValueSlider(const QString& name, QWidget* parent = nullptr);

    qint64 value() const;
    /// Where the user may go next: on as before, and then to the values nearby.
    std::vector<std::int64_t> likelyValues() const;
    /// Emits nothing, and leaves a drag alone. If `isBinding`, the box too stops at the slider's ends.
    void showValue(qint64 value, qint64 low, qint64 high, bool isBinding = true);
    qint64 low() const { return m_low; }
    qint64 high() const { return m_high; }

signals:
    void edited(qint64 value);
    /// The pointer or the keyboard focus has come to it.
    void approached();
    void dragStarted();
    void dragEnded();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void announce(qint64 value);

    QSlider* m_slider;
    NumberBox* m_box;
    qint64 m_low = 0;
    qint64 m_high = 0;
    qint64 m_latest = 0; ///< The value, as last shown or edited.
    qint64 m_lastStep = 0;
    bool m_isBinding = true;
    bool m_isDragged = false;
};

} // namespace warplens::ui
