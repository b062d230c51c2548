#include "app/window/editor/Editor.h"

#include "app/window/editor/Highlighter.h"
#include "app/window/editor/Underlines.h"
#include "app/window/model/Text.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

#include <QMimeData>
#include <QScrollBar>
#include <QToolTip>

namespace warplens::ui {
namespace {

/// Qt keeps it with its line through edits, so verdicts stay in place while the text has an error.
class LineMarks : public QTextBlockUserData {
public:
    int generation = 0;
    int access = kNone; ///< The costliest on the line.
};

constexpr int kPillMargin = 10;

} // namespace

Editor::Editor(Session& session, QWidget* parent)
    : QPlainTextEdit(parent), m_session(session), m_numbers(new QWidget(this)), m_verdicts(new QWidget(this))
{
    setName(this, "Editor");
    setDocument(session.document().textDocument());
    m_highlighter = new Highlighter(this);
    m_highlighter->setDocument(document());
    setFont(codeFont());
    document()->setDefaultFont(font());
    document()->setDocumentMargin(6);
    setTabStopDistance(2 * QFontMetricsF(font()).horizontalAdvance(' '));
    setFrameShape(QFrame::NoFrame);
    setPlaceholderText("Type an access, paste a kernel or a whole forum post, or click Add below.");
    setMouseTracking(true);
    setName(m_verdicts, "Verdicts");
    for (QWidget* margin : {m_numbers, m_verdicts})
        margin->installEventFilter(this);

    connect(this, &QPlainTextEdit::updateRequest, this, [this](const QRect& rect, int scrolled) {
        for (QWidget* margin : {m_numbers, m_verdicts})
            margin->update(scrolled != 0 ? margin->rect() : QRect(0, rect.y(), margin->width(), rect.height()));
    });
    connect(this, &QPlainTextEdit::blockCountChanged, this, &Editor::placeMargins);
    connect(&session, &Session::resultChanged, this, &Editor::showResult);
    connect(&session, &Session::overlayChanged, this, &Editor::showResult);
    connect(&session.document(), &Document::replaced, this, [this] {
        m_pillWidth = 0;
        moveCursor(QTextCursor::Start);
    });
    connect(&session.selection(), &Selection::markChanged, this, [this] {
        const std::vector<int>& lines = m_session.selection().pinned().lines;
        if (std::exchange(m_revealedLines, lines) != lines && !lines.empty())
            revealLine(lines.front());
        showUnderlays();
    });
    showResult();
}

std::optional<Badge> Editor::badgeOn(int line) const
{
    const int access = accessOn(document()->findBlockByNumber(line - 1));
    return access == kNone ? std::nullopt : std::optional(m_result->badge(access));
}

int Editor::accessOn(const QTextBlock& block) const
{
    const auto* marks = static_cast<const LineMarks*>(block.userData());
    return m_result && marks != nullptr && marks->generation == m_generation ? marks->access : kNone;
}

void Editor::goTo(const Span& span)
{
    QTextCursor cursor(document());
    cursor.setPosition(positionAt(m_session.document().text(), span.begin));
    setTextCursor(cursor);
    setFocus();
}

void Editor::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    placeMargins();
}

void Editor::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && isVisible()) {
        m_highlighter->rehighlight();
        showResult();
    }
}

void Editor::keyPressEvent(QKeyEvent* event)
{
    const int lineBefore = textCursor().blockNumber();
    const int revision = document()->revision();
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        const QString before = textCursor().block().text().left(textCursor().positionInBlock());
        const auto indent = std::ranges::find_if_not(before, [](QChar letter) { return letter.isSpace(); });
        insertPlainText('\n' + before.left(indent - before.begin()));
        ensureCursorVisible();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
    const bool wasTyped = document()->revision() != revision && !event->matches(QKeySequence::Paste) &&
                          !event->matches(QKeySequence::Undo) && !event->matches(QKeySequence::Redo);
    const bool wasMoved = document()->revision() == revision && textCursor().blockNumber() != lineBefore;
    if (wasTyped || (wasMoved && accessOn(textCursor().block()) != kNone))
        m_session.selection().chooseLine(textCursor().blockNumber() + 1);
}

void Editor::mouseReleaseEvent(QMouseEvent* event)
{
    QPlainTextEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && m_session.isCurrent() && !textCursor().hasSelection())
        selectAccessAtCaret();
}

bool Editor::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), plainToolTip(toolTipAt(help->pos())), this);
        return true;
    }
    if (event->type() == QEvent::MouseMove) {
        const QTextBlock block = cursorForPosition(static_cast<QMouseEvent*>(event)->pos()).block();
        const bool hasAccess = accessOn(block) != kNone;
        m_session.selection().hover(hasAccess ? std::optional(Mark{.lines = {block.blockNumber() + 1}}) : std::nullopt);
    } else if (event->type() == QEvent::Leave) {
        m_session.selection().hover({});
    }
    return QPlainTextEdit::viewportEvent(event);
}

bool Editor::eventFilter(QObject* watched, QEvent* event)
{
    if (watched != m_numbers && watched != m_verdicts)
        return QPlainTextEdit::eventFilter(watched, event);
    if (event->type() == QEvent::Paint) {
        paintMargin(*static_cast<QWidget*>(watched));
    } else if (event->type() == QEvent::MouseButtonPress) {
        const int access = accessOn(cursorForPosition({0, static_cast<QMouseEvent*>(event)->pos().y()}).block());
        if (access != kNone)
            m_session.selection().choose(keyOf(m_result->kernel().program, m_result->analysis().accesses[access]));
        return true;
    } else if (event->type() == QEvent::Wheel) {
        return QCoreApplication::sendEvent(verticalScrollBar(), event);
    }
    return false;
}

bool Editor::canInsertFromMimeData(const QMimeData* source) const
{
    // A dropped file is the window's to open.
    return source->hasText() && !(source->hasUrls() && source->urls().value(0).isLocalFile());
}

void Editor::insertFromMimeData(const QMimeData* source)
{
    QPlainTextEdit::insertFromMimeData(source);
    emit pasted();
}

void Editor::showResult()
{
    if (!m_session.result())
        m_result.reset();
    else if (m_session.isCurrent())
        markLines();
    if (m_session.error() || !m_result || !m_result->isFirstLook)
        m_underlines = underlinesOf(m_session);
    placeMargins();
    showUnderlays();
}

void Editor::markLines()
{
    m_result = m_session.result();
    ++m_generation;
    const std::vector<Access>& accesses = m_result->analysis().accesses;
    for (int index = 0; index < std::ssize(accesses); ++index) {
        QTextBlock block =
            document()->findBlockByNumber(accesses[index].site(m_result->kernel().program).span.line - 1);
        const int other = accessOn(block);
        const auto rank = [&](int access) {
            return std::pair(costRank(accesses[access]), accesses[access].space != Space::Global);
        };
        if (!block.isValid() || (other != kNone && rank(other) >= rank(index)))
            continue;
        if (block.userData() == nullptr)
            block.setUserData(new LineMarks);
        auto* marks = static_cast<LineMarks*>(block.userData());
        marks->generation = m_generation;
        marks->access = index;
    }

    const int line = m_result->scene.hasAccess() ? m_result->scene.site().span.line : 0;
    const bool hasMoved = m_selectedLine.isNull() || m_selectedLine.blockNumber() + 1 != line;
    m_selectedLine = line == 0 ? QTextCursor() : QTextCursor(document()->findBlockByNumber(line - 1));
    if (hasMoved && line != 0 && !(hasFocus() && document()->isUndoAvailable()))
        revealLine(line);
}

void Editor::showUnderlays()
{
    QList<QTextEdit::ExtraSelection> underlays;
    const auto shade = [&](const QTextBlock& block) {
        if (!block.isValid())
            return;
        QTextEdit::ExtraSelection line{.cursor = QTextCursor(block)};
        line.format.setBackground(backgroundOf(block));
        line.format.setProperty(QTextFormat::FullWidthSelection, true);
        // A full-width selection covers one visual line, so a wrapped line needs one for each part.
        for (int part = 0; part < std::max(1, block.layout()->lineCount()); ++part) {
            line.cursor.setPosition(block.position() + (part == 0 ? 0 : block.layout()->lineAt(part).textStart()));
            underlays.append(line);
        }
    };
    for (const int line : m_session.selection().mark().lines)
        shade(document()->findBlockByNumber(line - 1));
    if (m_result && !m_selectedLine.isNull())
        shade(m_selectedLine.block());
    setExtraSelections(underlays + m_underlines);
    m_numbers->update();
    m_verdicts->update();
}

void Editor::revealLine(int line)
{
    const QTextBlock block = document()->findBlockByNumber(line - 1);
    if (!block.isValid())
        return;
    const QRectF place = blockBoundingGeometry(block).translated(contentOffset());
    if (place.top() < 0 || place.bottom() > viewport()->height())
        verticalScrollBar()->setValue(block.firstLineNumber() - verticalScrollBar()->pageStep() / 2);
}

void Editor::placeMargins()
{
    const int numbers = 14 + fontMetrics().horizontalAdvance(QString::number(std::max(10, blockCount())));
    int notes = 0;
    // Measuring thousands of pills would take longer than a frame, and they seldom differ.
    const int measured = m_result ? std::min(64, static_cast<int>(m_result->analysis().accesses.size())) : 0;
    for (int access = 0; access < measured; ++access) {
        m_pillWidth = std::max(m_pillWidth, pillWidth(m_result->badge(access)));
        if (const Overlay* overlay = m_session.overlay())
            notes = std::max(notes, noteWidth(overlay->noteOnAccess(*m_result, access)));
    }
    const int verdicts = std::max(m_pillWidth, pillWidth({})) + notes + kPillMargin;
    if (viewportMargins() != QMargins(numbers, 0, verdicts, 0))
        setViewportMargins(numbers, 0, verdicts, 0);
    const QRect text = viewport()->geometry();
    m_numbers->setGeometry(text.left() - numbers, text.top(), numbers, text.height());
    m_verdicts->setGeometry(text.right() + 1, text.top(), verdicts, text.height());
}

void Editor::paintMargin(QWidget& margin)
{
    QPainter painter(&margin);
    painter.fillRect(margin.rect(), theme().page);
    QTextBlock block = firstVisibleBlock();
    for (double top = blockBoundingGeometry(block).translated(contentOffset()).top();
         block.isValid() && top < margin.height(); top += blockBoundingRect(block).height(), block = block.next()) {
        blockBoundingRect(block); // Lays the block out.
        const QRect whole(0, qRound(top), margin.width(), qRound(block.layout()->boundingRect().height()));
        const QRect line(whole.topLeft(), QSize(whole.width(), fontMetrics().lineSpacing()));
        painter.fillRect(whole, backgroundOf(block));
        if (&margin == m_numbers)
            drawLine(painter, line.adjusted(0, 0, -3, 0), QString::number(block.blockNumber() + 1), codeFont(11),
                     theme().muted, Qt::AlignRight);
        else if (const int access = accessOn(block); access != kNone)
            paintVerdict(painter, line, access);
    }
}

void Editor::paintVerdict(QPainter& painter, const QRect& line, int access) const
{
    const int width = std::max(m_pillWidth, pillWidth({}));
    const QRect pill(line.right() - kPillMargin + 3 - width, line.top(), width, line.height() - 1);
    painter.setOpacity(m_session.error() ? 0.4 : 1);
    drawPill(painter, pill, m_result->badge(access));
    if (const Overlay* overlay = m_session.overlay())
        drawNote(painter, QRect(line.topLeft(), pill.bottomLeft() - QPoint(6, 0)),
                 overlay->noteOnAccess(*m_result, access));
    painter.setOpacity(1);
}

/// The innermost access around the caret, or else the costliest on its line.
void Editor::selectAccessAtCaret()
{
    const auto caret = offsetAt(m_session.document().text(), textCursor().position());
    int chosen = accessOn(textCursor().block());
    std::size_t shortest = std::numeric_limits<std::size_t>::max();
    const std::vector<Access>& accesses = m_session.result()->analysis().accesses;
    for (int index = 0; index < std::ssize(accesses); ++index) {
        const Span& span = accesses[index].site(m_session.result()->kernel().program).span;
        if (span.begin <= caret && caret <= span.end && span.end - span.begin < shortest) {
            chosen = index;
            shortest = span.end - span.begin;
        }
    }
    if (chosen != kNone && chosen != m_session.result()->scene.accessIndex)
        m_session.selectAccess(chosen);
}

QString Editor::toolTipAt(QPoint position) const
{
    const int at = cursorForPosition(position).position();
    const auto found = std::ranges::find_if(m_underlines, [&](const QTextEdit::ExtraSelection& underline) {
        return underline.cursor.selectionStart() <= at && at <= underline.cursor.selectionEnd();
    });
    return found == m_underlines.end() ? QString() : found->format.toolTip();
}

QColor Editor::backgroundOf(const QTextBlock& block) const
{
    if (m_result && !m_selectedLine.isNull() && block == m_selectedLine.block())
        return theme().selection;
    const std::vector<int>& lines = m_session.selection().mark().lines;
    return std::ranges::count(lines, block.blockNumber() + 1) > 0 ? theme().shadedCell : theme().page;
}

} // namespace warplens::ui
