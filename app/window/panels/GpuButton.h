#pragma once

#include "core/hardware/Gpu.h"

#include <QPushButton>

class QLineEdit;

namespace warplens::ui {

/// Names the GPU, and opens a list of all of them that can be searched by product.
class GpuButton : public QPushButton {
    Q_OBJECT

public:
    explicit GpuButton(QWidget* parent = nullptr);

    void showGpu(const Gpu& gpu);

signals:
    void chosen(const warplens::Gpu& gpu);

private:
    void fillMenu();
    void filter(const QString& wanted);

    const Gpu* m_gpu = nullptr;
    QLineEdit* m_search = nullptr;
    QList<QAction*> m_choices; ///< In the order of `allGpus`.
};

} // namespace warplens::ui
