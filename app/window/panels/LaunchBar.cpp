#include "app/window/panels/LaunchBar.h"

#include "app/window/panels/GpuButton.h"
#include "app/window/panels/LaunchLimits.h"
#include "app/window/widgets/Controls.h"
#include "app/window/widgets/NumberBox.h"
#include "core/base/Wording.h"

namespace warplens::ui {

LaunchBar::LaunchBar(Session& session, QMenu* examples, QWidget* parent)
    : QToolBar(parent), m_session(session), m_gpuButton(new GpuButton)
{
    setName(this, "Launch");
    setMovable(false);
    toggleViewAction()->setVisible(false);

    QPushButton* examplesButton = pushButton("Examples", {});
    examplesButton->setMenu(examples);
    addWidget(examplesButton);
    addSeparator();
    addWidget(mutedLabel("GPU"));
    addWidget(m_gpuButton);
    m_block = addShape("Block");
    m_grid = addShape("Grid");
    addSeparator();
    auto* stretch = new QWidget;
    stretch->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(stretch);

    connect(m_gpuButton, &GpuButton::chosen, this,
            [this](const Gpu& gpu) { m_session.document().setSetting("gpu", gpu.id); });
    connect(&session, &Session::resultChanged, this, &LaunchBar::showLaunch);
    showLaunch();
}

void LaunchBar::chooseGpu()
{
    m_gpuButton->showMenu();
}

LaunchBar::ShapeBoxes LaunchBar::addShape(const QString& title)
{
    addSeparator();
    addWidget(mutedLabel(title));
    const ShapeBoxes boxes{new NumberBox(title + " x"), new NumberBox(title + " y"), new NumberBox(title + " z")};
    for (NumberBox* box : boxes) {
        box->setToolTip(box->objectName());
        addWidget(box);
        connect(box, &NumberBox::edited, this, [this, boxes, title] {
            const Dim3 shape{boxes[0]->value(), boxes[1]->value(), boxes[2]->value()};
            m_session.document().setSetting(title.toLower().toStdString(), shapeSetting(shape));
            if (boxes == m_block)
                limitBlock(shape);
        });
    }
    return boxes;
}

void LaunchBar::showLaunch()
{
    const bool isLoaded = m_session.result() && !m_session.error();
    const Launch launch = isLoaded ? m_session.result()->kernel().launch : requestedLaunch(m_session.settings());
    m_gpu = launch.gpu;
    m_gpuButton->showGpu(*m_gpu);
    limitBlock(launch.block);
    for (int axis = 0; axis < 3; ++axis)
        m_grid[axis]->showValue(launch.grid[axis], 1, m_gpu->maxGrid()[axis]);
}

void LaunchBar::limitBlock(Dim3 block)
{
    for (int axis = 0; axis < 3; ++axis) {
        const auto across = [&](int other) { return std::max<std::int64_t>(1, block[(axis + other) % 3]); };
        m_block[axis]->showValue(block[axis], 1,
                                 std::min(m_gpu->maxBlock()[axis], m_gpu->maxThreads() / across(1) / across(2)));
    }
}

} // namespace warplens::ui
