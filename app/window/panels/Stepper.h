#pragma once

#include "app/window/model/Session.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace warplens::ui {

class NumberBox;

/// Chooses the block, the warp and the step of the selected access, and plays its request.
class Stepper : public QWidget {
    Q_OBJECT

public:
    explicit Stepper(Session& session, QWidget* parent = nullptr);

    /// To the warp's next or previous request, and at its end on to the neighbouring warp or block.
    void step(bool isForward);
    void stepWarp(int warps);
    void togglePlay();
    void goToWorst();

private:
    const Scene* scene() const { return m_session.scene(); }
    /// The newest that was asked for, which may not be shown yet.
    Moment moment() const;
    void showResult();
    void serveNext();

    Session& m_session;
    NumberBox* m_block;
    NumberBox* m_warp;
    NumberBox* m_step;
    QLabel* m_loops;
    QPushButton* m_play;
    QTimer m_beat;
};

} // namespace warplens::ui
