#pragma once

#include "app/window/measure/Measuring.h"

#include <QWidget>

class QProgressBar;
class QPushButton;

namespace warplens::ui {

/// Measures the text, or cancels that, and shows the progress. Where no GPU can be reached, it says what is missing.
class MeasureButton : public QWidget {
public:
    explicit MeasureButton(Measuring& measuring, QWidget* parent = nullptr);

private:
    void refresh();
    void fillDeviceMenu();

    Measuring& m_measuring;
    QProgressBar* m_progress;
    QPushButton* m_button;
    QPushButton* m_device; ///< Shown where there are several.
};

} // namespace warplens::ui
