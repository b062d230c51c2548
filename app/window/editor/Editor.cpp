#include "app/window/editor/Editor.h"

#include "app/window/editor/Highlighter.h"
#include "app/window/editor/Underlines.h"
#include "app/window/model/Text.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

#include <QApplication>
#include <QMimeData>
#include <QScrollBar>
#include <QToolTip>

namespace warplens::ui {
namespace {

constexpr int kPillMargin = 10;

} // namespace

Editor::Editor(Session& session, QWidget* parent)
    : QPlainTextEdit(parent), m_session(session), m_numbers(new QWidget(this)), m_pills(new QWidget(this))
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
    viewport()->setAutoFillBackground(false);
    setName(m_pills, "Verdicts");
    for (QWidget* margin : {m_numbers, m_pills})
        margin->installEventFilter(this);

    connect(this, &QPlainTextEdit::updateRequest, this, [this](const QRect& rect, int scrolled) {
        for (QWidget* margin : {m_numbers, m_pills})
            margin->update(scrolled != 0 ? margin->rect() : QRect(0, rect.y(), margin->width(), rect.height()));
    });
    connect(this, &QPlainTextEdit::blockCountChanged, this, &Editor::placeMargins);
    connect(&session, &Session::resultChanged, this, &Editor::showResult);
    connect(&session, &Session::overlayChanged, this, &Editor::showResult);
    connect(&session.document(), &Document::replaced, this, [this] {
        moveCursor(QTextCursor::Start);
        if (isVisible())
            setFocus();
    });
    connect(&session.selection(), &Selection::markChanged, this, &Editor::showMark);
    showResult();
}

std::optional<Badge> Editor::badgeOn(int line) const
{
    const int access = m_verdicts.accessOn(document()->findBlockByNumber(line - 1));
    return access == kNone ? std::nullopt : std::optional(m_verdicts.result()->badge(access));
}

void Editor::goTo(const Span& span)
{
    QTextCursor cursor(document());
    cursor.setPosition(positionAt(m_session.document().text(), span.begin));
    setTextCursor(cursor);
    setFocus();
}

void Editor::paintEvent(QPaintEvent* event)
{
    QPainter painter(viewport());
    paintLines(painter, event->rect(), viewport()->width(), [](const QTextBlock&, const QRect&) {});
    painter.end();
    QPlainTextEdit::paintEvent(event);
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
    const bool isTyping = !event->text().isEmpty() && !event->modifiers().testFlag(Qt::ControlModifier);
    m_session.selection().expectEditOn(isTyping ? lineBefore + 1 : 0);
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        const QString before = textCursor().block().text().left(textCursor().positionInBlock());
        const auto indent = std::ranges::find_if_not(before, [](QChar letter) { return letter.isSpace(); });
        insertPlainText('\n' + before.left(indent - before.begin()));
        ensureCursorVisible();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
    if (document()->revision() != revision)
        return;
    m_session.selection().expectEditOn(0);
    if (textCursor().blockNumber() != lineBefore && m_verdicts.accessOn(textCursor().block()) != kNone)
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
        const bool hasAccess = m_verdicts.accessOn(block) != kNone;
        m_session.selection().hover(hasAccess ? std::optional(Mark{.lines = {block.blockNumber() + 1}}) : std::nullopt);
    } else if (event->type() == QEvent::Leave) {
        m_session.selection().hover({});
    }
    return QPlainTextEdit::viewportEvent(event);
}

bool Editor::eventFilter(QObject* watched, QEvent* event)
{
    if (watched != m_numbers && watched != m_pills)
        return QPlainTextEdit::eventFilter(watched, event);
    if (event->type() == QEvent::Paint) {
        paintMargin(*static_cast<QWidget*>(watched), static_cast<QPaintEvent*>(event)->rect());
    } else if (event->type() == QEvent::MouseButtonPress) {
        const int access =
            m_verdicts.accessOn(cursorForPosition({0, static_cast<QMouseEvent*>(event)->pos().y()}).block());
        if (access != kNone)
            m_session.selection().choose(m_verdicts.result()->key(access));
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
    if (m_paste && source->hasText())
        m_paste(source->text());
    else
        QPlainTextEdit::insertFromMimeData(source);
}

void Editor::showResult()
{
    const std::shared_ptr<const Result>& result = m_session.result();
    const QTextBlock before = m_verdicts.selectedLine();
    if (!result || m_session.isCurrent()) {
        m_verdicts.attach(result, *document());
        const bool isBeingEdited = hasFocus() && document()->isUndoAvailable();
        if (m_verdicts.selectedLine() != before && !isBeingEdited)
            revealLine(m_verdicts.selectedLine().blockNumber() + 1);
    }
    if (!m_session.awaitsFindings())
        setExtraSelections(underlinesOf(m_session));
    placeMargins();
    m_pills->update();
    if (m_verdicts.selectedLine() != before)
        repaintLines();
}

void Editor::showMark()
{
    const std::vector<int>& pinned = m_session.selection().pinned().lines;
    if (std::exchange(m_revealedLines, pinned) != pinned && !pinned.empty())
        revealLine(pinned.front());
    const std::vector<int>& marked = m_session.selection().mark().lines;
    if (std::exchange(m_markedLines, marked) != marked)
        repaintLines();
}

void Editor::repaintLines()
{
    for (QWidget* part : {m_numbers, viewport(), m_pills})
        part->update();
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
    const Overlay* overlay = m_session.overlay();
    const Result* result = m_verdicts.result();
    const int notes = overlay != nullptr && result != nullptr ? widestNote(*overlay, *result) : 0;
    const int verdicts = std::max(m_verdicts.pillWidth(), pillWidth({})) + notes + kPillMargin;
    if (viewportMargins() != QMargins(numbers, 0, verdicts, 0))
        setViewportMargins(numbers, 0, verdicts, 0);
    const QRect text = viewport()->geometry();
    m_numbers->setGeometry(text.left() - numbers, text.top(), numbers, text.height());
    m_pills->setGeometry(text.right() + 1, text.top(), verdicts, text.height());
}

void Editor::paintLines(QPainter& painter, const QRect& dirty, int width,
                        const std::function<void(const QTextBlock&, const QRect&)>& draw)
{
    QTextBlock block = firstVisibleBlock();
    double top = blockBoundingGeometry(block).translated(contentOffset()).top();
    for (; block.isValid() && top <= dirty.bottom(); block = block.next()) {
        const double height = blockBoundingRect(block).height(); // This lays the block out.
        if (top + height >= dirty.top()) {
            painter.fillRect(0, qRound(top), width, qRound(block.layout()->boundingRect().height()),
                             backgroundOf(block));
            draw(block, QRect(0, qRound(top), width, fontMetrics().lineSpacing()));
        }
        top += height;
    }
}

void Editor::paintMargin(QWidget& margin, const QRect& dirty)
{
    QPainter painter(&margin);
    paintLines(painter, dirty, margin.width(), [&](const QTextBlock& block, const QRect& line) {
        if (&margin == m_numbers)
            drawLine(painter, line.adjusted(0, 0, -3, 0), QString::number(block.blockNumber() + 1), font(),
                     theme().faded(theme().muted, 0.75), Qt::AlignRight);
        else if (const int access = m_verdicts.accessOn(block); access != kNone)
            paintVerdict(painter, line, access);
    });
}

void Editor::paintVerdict(QPainter& painter, const QRect& line, int access) const
{
    const int width = std::max(m_verdicts.pillWidth(), pillWidth({}));
    const QRect pill(line.right() - kPillMargin + 1 - width, line.top(), width, line.height() - 1);
    painter.setOpacity(m_session.error() ? 0.4 : 1);
    drawPill(painter, pill, m_verdicts.result()->badge(access));
    if (const Overlay* overlay = m_session.overlay())
        drawNote(painter, QRect(line.topLeft(), pill.bottomLeft() - QPoint(6, 0)),
                 overlay->noteOnAccess(*m_verdicts.result(), access));
    painter.setOpacity(1);
}

/// The innermost access around the caret, or else the costliest on its line.
void Editor::selectAccessAtCaret()
{
    const auto caret = offsetAt(m_session.document().text(), textCursor().position());
    int chosen = m_verdicts.accessOn(textCursor().block());
    std::size_t shortest = std::numeric_limits<std::size_t>::max();
    const Result& result = *m_session.result();
    for (int index = 0; index < std::ssize(result.analysis().accesses); ++index) {
        const Span& span = result.site(index).span;
        if (span.begin <= caret && caret <= span.end && span.end - span.begin < shortest) {
            chosen = index;
            shortest = span.end - span.begin;
        }
    }
    if (chosen != kNone && chosen != result.scene.accessIndex)
        m_session.selectAccess(chosen);
}

QString Editor::toolTipAt(QPoint position) const
{
    const int at = cursorForPosition(position).position();
    for (const QTextEdit::ExtraSelection& underline : extraSelections()) {
        if (underline.cursor.selectionStart() <= at && at <= underline.cursor.selectionEnd())
            return underline.format.toolTip();
    }
    return {};
}

QColor Editor::backgroundOf(const QTextBlock& block) const
{
    if (block == m_verdicts.selectedLine())
        return theme().selection;
    return std::ranges::contains(m_markedLines, block.blockNumber() + 1) ? theme().shadedCell : theme().page;
}

} // namespace warplens::ui
