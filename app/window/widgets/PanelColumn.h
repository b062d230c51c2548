#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace warplens::ui {

/// Sections one above the other, which scroll if they do not fit.
class PanelColumn : public QScrollArea {
public:
    explicit PanelColumn(QWidget* parent = nullptr);

    /// At the end, or before the panel that is now at `index`.
    void add(QWidget* panel, int index = -1);

    /// Lays a panel over all the others, for as long as it is shown.
    void addCover(QWidget* panel);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QVBoxLayout* m_panels;
};

} // namespace warplens::ui
