#pragma once

#include "app/window/model/Session.h"
#include "app/window/widgets/Section.h"

class QPlainTextEdit;

namespace warplens::ui {

/// The instructions of the selected access, and what ptxas makes of them. It hides for a sketch.
class PtxPanel : public Section {
    Q_OBJECT

public:
    explicit PtxPanel(Session& session, QWidget* parent = nullptr);

private:
    void showAccess();

    Session& m_session;
    QLabel* m_note;
    QPlainTextEdit* m_code;
};

} // namespace warplens::ui
