#pragma once

#include "app/window/fixes/Reviewer.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace warplens::ui {

class BitsDiagram;
class NumberBox;
class Pill;

/// Lets the user try a pitch or a swizzle on the selected shared array. The grids preview it until it is applied.
class LayoutExplorer : public QWidget {
    Q_OBJECT

public:
    LayoutExplorer(Session& session, Reviewer& reviewer);

    /// Whether the selected access is to a shared array.
    bool hasArray() const;
    /// Goes back to the text's own layout.
    void reset();

protected:
    void paintEvent(QPaintEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    struct Trial {
        fixes::Fix fix;
        Analysis before;
    };

    NumberBox* swizzleBox(const QString& name, const QString& letter, int fixes::Swizzle::* part);
    void follow();
    void showControls();
    void tryLayout();
    void showTrial(const Expected<Trial>& trial);
    const Buffer& array() const { return m_kernel->program.buffers[m_array]; }
    /// The declared row, or else the run of elements that the Array view shows as one.
    std::int64_t rowLength() const;
    std::optional<fixes::Layout> chosenLayout() const;

    Session& m_session;
    Reviewer& m_reviewer;
    std::shared_ptr<const Kernel> m_kernel;
    int m_array = kNone;
    std::int64_t m_padding = 0;
    fixes::Swizzle m_swizzle;
    std::optional<fixes::Revision> m_revision;

    NumberBox* m_pitch;
    NumberBox* m_bits;
    NumberBox* m_base;
    NumberBox* m_shift;
    BitsDiagram* m_diagram;
    Pill* m_figures;
    QLabel* m_remark;
    QPushButton* m_apply;
    Job m_job;
};

} // namespace warplens::ui
