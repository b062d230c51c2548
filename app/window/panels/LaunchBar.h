#pragma once

#include "app/window/model/Session.h"

#include <QToolBar>

namespace warplens::ui {

class GpuButton;
class NumberBox;

/// The tool bar: examples, the GPU, the block and the grid.
class LaunchBar : public QToolBar {
    Q_OBJECT

public:
    LaunchBar(Session& session, QMenu* examples, QWidget* parent = nullptr);

    void chooseGpu();

private:
    using ShapeBoxes = std::array<NumberBox*, 3>;

    ShapeBoxes addShape(const QString& title);
    void showLaunch();
    void limitBlock(Dim3 block);

    Session& m_session;
    const Gpu* m_gpu = &defaultGpu();
    GpuButton* m_gpuButton;
    ShapeBoxes m_block{};
    ShapeBoxes m_grid{};
};

} // namespace warplens::ui
