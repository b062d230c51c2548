#include "app/window/editor/Underlines.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"

namespace warplens::ui {
namespace {

constexpr int kMostUnderlines = 100;

QTextEdit::ExtraSelection underline(Document& document, const Span& span, const std::string& message,
                                    const QColor& colour)
{
    QTextEdit::ExtraSelection selection{.cursor = document.cursorOver(span)};
    // What is missing has no width, so its neighbour is underlined.
    if (!selection.cursor.hasSelection())
        selection.cursor.movePosition(selection.cursor.atBlockEnd() ? QTextCursor::Left : QTextCursor::Right,
                                      QTextCursor::KeepAnchor);
    selection.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    selection.format.setUnderlineColor(colour);
    selection.format.setToolTip(qt(message));
    return selection;
}

} // namespace

QList<QTextEdit::ExtraSelection> underlinesOf(Session& session)
{
    QList<QTextEdit::ExtraSelection> underlines;
    const auto add = [&](const Span& span, const std::string& message, const QColor& colour) {
        if (span.isValid() && underlines.size() < kMostUnderlines)
            underlines.append(underline(session.document(), span, message, colour));
    };
    if (session.error()) {
        add(session.error()->span, session.error()->message, theme().error);
    } else if (session.isCurrent()) {
        for (const Finding& finding : session.result()->analysis().findings) {
            if (session.result()->isOnlyARemark(finding))
                continue;
            for (const Span& span : {finding.span, finding.otherSpan})
                add(span, finding.message, finding.isError ? theme().error : theme().warning);
        }
    }
    return underlines;
}

} // namespace warplens::ui
