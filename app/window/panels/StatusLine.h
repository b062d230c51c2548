#pragma once

#include "app/window/model/Session.h"

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QPushButton;

namespace warplens::ui {

/// How much of the launch the figures cover, its totals and its occupancy.
class StatusLine : public QStatusBar {
public:
    explicit StatusLine(Session& session, QWidget* parent = nullptr);

private:
    void showResult();

    Session& m_session;
    QLabel* m_summary;
    QProgressBar* m_progress;
    QPushButton* m_stop;
};

} // namespace warplens::ui
