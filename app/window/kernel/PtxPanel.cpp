#include "app/window/kernel/PtxPanel.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"

#include <QPlainTextEdit>

namespace warplens::ui {
namespace {

constexpr int kMostLinesInView = 4;

} // namespace

PtxPanel::PtxPanel(Session& session, QWidget* parent)
    : Section("PTX", parent), m_session(session), m_note(plainLabel()), m_code(new QPlainTextEdit)
{
    m_note->setObjectName("PTX note");
    m_note->setWordWrap(true);
    setName(m_code, "PTX of the access");
    m_code->setReadOnly(true);
    m_code->setTabChangesFocus(true);
    m_code->setFrameShape(QFrame::NoFrame);
    m_code->setFont(codeFont());
    body().addWidget(m_note);
    body().addWidget(m_code);
    connect(&session, &Session::resultChanged, this, &PtxPanel::showAccess);
    hide();
}

void PtxPanel::showAccess()
{
    const Result* result = m_session.result().get();
    const bool hasCode = result != nullptr && result->scene.hasAccess() && !result->scene.site().code.empty();
    setVisible(hasCode);
    if (!hasCode)
        return;
    const Site& site = result->scene.site();
    setHint(QString("line %1").arg(site.span.line));
    m_note->setText("In the machine code, " + qt(site.note) + ".");
    m_note->setVisible(!site.note.empty());
    if (m_code->toPlainText() == qt(site.code))
        return;
    m_code->setPlainText(qt(site.code));
    const int lines = std::clamp(m_code->blockCount(), 2, kMostLinesInView);
    m_code->setFixedHeight(lines * m_code->fontMetrics().lineSpacing() +
                           2 * static_cast<int>(m_code->document()->documentMargin()) + 2);
}

} // namespace warplens::ui
