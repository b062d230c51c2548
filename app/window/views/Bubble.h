#pragma once

#include <QWidget>

namespace warplens::ui {

/// A tooltip of plain lines that follows the pointer without delay, inside its window.
class Bubble : public QWidget {
    Q_OBJECT

public:
    explicit Bubble(QWidget* window);

    /// Beside `anchor`, which is in the window's coordinates.
    void showBeside(const QRect& anchor, const QStringList& lines);
    const QStringList& lines() const { return m_lines; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QStringList m_lines;
};

} // namespace warplens::ui
