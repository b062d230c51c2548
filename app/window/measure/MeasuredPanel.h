#pragma once

#include "app/window/measure/Measuring.h"
#include "app/window/widgets/Section.h"

namespace warplens::ui {

class ReadingChart;

/// The timings of the result beside their predictions. It shows itself once the window holds any timing.
class MeasuredPanel : public Section {
    Q_OBJECT

public:
    MeasuredPanel(Session& session, Measuring& measuring, QWidget* parent = nullptr);

    /// Whether it has caught up with the result and the timings.
    bool isCurrent() const;

private:
    void select(int access);
    void refresh();
    void showCharts(const Result& result);
    void showSelection(const Result& result);
    void showSource(const Result& result);
    void showOtherModel(const measuring::Device& device, const Gpu& chosen);

    Session& m_session;
    Measuring& m_measuring;
    QTimer m_delay;
    std::shared_ptr<const Kernel> m_charted;
    const Gpu* m_timedModel = &defaultGpu();
    QLabel* m_source;
    QLabel* m_otherModel;
    QLabel* m_kernel;
    QLabel* m_selection;
    QPushButton* m_chooseModel;
    QPushButton* m_measureRequest;
    ReadingChart* m_cycles;
    ReadingChart* m_slowdowns;
};

} // namespace warplens::ui
