#pragma once

#include "app/window/widgets/Controls.h"

namespace warplens::ui {

/// A titled part of a column of panels, with a rule above it.
class Section : public QWidget {
    Q_OBJECT

public:
    explicit Section(const QString& title, QWidget* parent = nullptr);

    void setHint(const QString& hint);
    /// Adds a control at the right of the title.
    void addHeadingWidget(QWidget* widget);
    /// Leaves only the body, without margins.
    void hideHeading();
    QVBoxLayout& body() { return *m_body; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* m_hint;
    QHBoxLayout* m_heading;
    QVBoxLayout* m_body;
};

constexpr int kSectionMargin = 14;

} // namespace warplens::ui
