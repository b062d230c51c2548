#pragma once

#include "app/window/model/Session.h"
#include "app/window/widgets/Controls.h"

class QPlainTextEdit;

namespace warplens::ui {

/// One line on what the compiler made of the selected access, which opens to show its PTX. It hides for a sketch.
class PtxPanel : public QWidget {
    Q_OBJECT

public:
    explicit PtxPanel(Session& session, QWidget* parent = nullptr);

    void toggleCode();

private:
    void showAccess();

    Session& m_session;
    QLabel* m_note;
    QPushButton* m_toggle;
    QPlainTextEdit* m_code;
};

} // namespace warplens::ui
