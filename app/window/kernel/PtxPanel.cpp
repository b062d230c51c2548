#include "app/window/kernel/PtxPanel.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"

#include <QPlainTextEdit>

namespace warplens::ui {
namespace {

constexpr int kLinesInView = 4;

/// The opcode of the first instruction, with its suffixes.
QString mnemonicIn(const QString& code)
{
    return code.section(' ', code.startsWith('@') ? 1 : 0, code.startsWith('@') ? 1 : 0);
}

} // namespace

PtxPanel::PtxPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      m_session(session),
      m_note(mutedLabel()),
      m_toggle(linkButton("Show PTX", [this] { toggleCode(); })),
      m_code(new QPlainTextEdit)
{
    m_note->setObjectName("PTX note");
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setName(m_code, "PTX of the access");
    m_code->setReadOnly(true);
    m_code->setTabChangesFocus(true);
    m_code->setFont(codeFont());
    const int margins = 2 * m_code->frameWidth() + static_cast<int>(m_code->document()->documentMargin());
    m_code->setFixedHeight(kLinesInView * (m_code->fontMetrics().lineSpacing() + 1) + margins);
    m_code->hide();
    QHBoxLayout* line = row({m_note, m_toggle});
    line->setStretch(0, 1);
    QVBoxLayout* lines = column({m_code}, 2);
    lines->insertLayout(0, line);
    setLayout(lines);
    connect(&session, &Session::resultChanged, this, &PtxPanel::showAccess);
    hide();
}

void PtxPanel::toggleCode()
{
    m_code->setHidden(!m_code->isHidden());
    m_toggle->setText(m_code->isHidden() ? "Show PTX" : "Hide PTX");
}

void PtxPanel::showAccess()
{
    const Result* result = m_session.result().get();
    const bool hasCode = result != nullptr && result->scene.hasAccess() && !result->scene.site().code.empty();
    setVisible(hasCode);
    if (!hasCode)
        return;
    const Site& site = result->scene.site();
    const QString code = qt(site.code);
    m_note->setText("Compiled to " + mnemonicIn(code) +
                    (site.note.empty() ? "." : "; in the machine code, " + qt(site.note) + "."));
    m_note->setToolTip(plainToolTip(m_note->text()));
    if (m_code->toPlainText() != code)
        m_code->setPlainText(code);
}

} // namespace warplens::ui
