#pragma once

#include "core/analysis/Explanation.h"

#include <QWidget>

namespace warplens::ui {

class Pill : public QWidget {
    Q_OBJECT

public:
    explicit Pill(QWidget* parent = nullptr);

    void setBadge(const Badge& badge);
    const Badge& badge() const { return m_badge; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Badge m_badge;
};

} // namespace warplens::ui
