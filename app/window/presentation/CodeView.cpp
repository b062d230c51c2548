#include "app/window/presentation/CodeView.h"

#include "app/window/editor/Highlighter.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

#include <QtMath>

namespace warplens::ui {

CodeView::CodeView(const QString& name, int pixels) : m_highlighter(new Highlighter(document()))
{
    setName(this, name);
    setFont(codeFont(pixels));
    setReadOnly(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
}

void CodeView::setCode(const QString& code, int begin, int end)
{
    if (code != toPlainText())
        setPlainText(code);
    m_tinted = QTextCursor(document());
    m_tinted.setPosition(begin);
    m_tinted.setPosition(end, QTextCursor::KeepAnchor);
    tint();
}

int CodeView::heightOfLines(int lines) const
{
    return lines * qCeil(QFontMetricsF(font()).lineSpacing()) + 2 * qCeil(document()->documentMargin()) + 2;
}

void CodeView::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        m_highlighter->rehighlight();
        tint();
    }
}

void CodeView::tint()
{
    QTextCharFormat format;
    format.setBackground(theme().selection);
    setExtraSelections({{m_tinted, format}});
}

} // namespace warplens::ui
