#include "app/window/completion/Completer.h"

#include "app/window/MainWindow.h"
#include "app/window/editor/Editor.h"
#include "app/window/model/Text.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

#include <QListWidget>
#include <QMenu>
#include <QStyledItemDelegate>

namespace warplens::ui {
namespace {

/// The list waits for a pause, so it costs fluent typing nothing.
constexpr std::chrono::milliseconds kPause{120};
/// Characters on each side of the caret that are searched for names.
constexpr int kReach = 20000;
constexpr int kFewestLetters = 2;
constexpr int kRowHeight = 22;
constexpr int kMostRows = 8;
constexpr int kPadding = 8;
constexpr int kDetailRole = Qt::UserRole;

class WordDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {0, kRowHeight}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        painter->fillRect(option.rect,
                          option.state.testFlag(QStyle::State_Selected) ? theme().selection : theme().control);
        const QRect rect = option.rect.adjusted(kPadding, 0, -kPadding, 0);
        const int taken = drawLine(*painter, rect, index.data().toString(), codeFont(), theme().text);
        drawLine(*painter, rect.adjusted(taken, 0, 0, 0), index.data(kDetailRole).toString(), codeFont(),
                 theme().muted);
    }
};

QString textBetween(QTextDocument* document, int from, int to)
{
    QTextCursor cursor(document);
    cursor.setPosition(std::max(from, 0));
    cursor.setPosition(std::min(to, document->characterCount() - 1), QTextCursor::KeepAnchor);
    return cursor.selectedText().replace(QChar::ParagraphSeparator, '\n');
}

} // namespace

Completer::Completer(QPlainTextEdit& editor) : QObject(&editor), m_editor(editor)
{
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, &Completer::refresh);
    connect(&editor, &QPlainTextEdit::updateRequest, this, [this](const QRect&, int scrolled) {
        if (scrolled != 0 && isOpen())
            close();
    });
    editor.installEventFilter(this);
    editor.viewport()->installEventFilter(this);
}

void Completer::ask()
{
    m_editor.setFocus();
    m_isWanted = true;
    refresh();
}

bool Completer::eventFilter(QObject*, QEvent* event)
{
    switch (event->type()) {
    case QEvent::KeyPress: return takesKey(*static_cast<QKeyEvent*>(event));
    case QEvent::ShortcutOverride:
        // A shortcut such as Undo changes the text with no key press here.
        if (const auto* key = static_cast<QKeyEvent*>(event); key->modifiers().testFlag(Qt::ControlModifier))
            close();
        else if (key->key() == Qt::Key_Escape && isOpen())
            event->accept();
        return false;
    case QEvent::FocusOut:
    case QEvent::MouseButtonPress: close(); return false;
    default: return false;
    }
}

bool Completer::takesKey(const QKeyEvent& event)
{
    const int key = event.key();
    const bool isPlain = (event.modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
    if (isOpen() && isPlain && (key == Qt::Key_Tab || key == Qt::Key_Return || key == Qt::Key_Enter)) {
        if (m_delay.isActive())
            refresh();
        if (isOpen() && (key == Qt::Key_Tab || m_isWanted)) {
            accept();
            return true;
        }
    }
    if (isOpen() && isPlain && (key == Qt::Key_Down || key == Qt::Key_Up)) {
        m_isWanted = true;
        m_list->setCurrentRow((m_list->currentRow() + m_list->count() + (key == Qt::Key_Down ? 1 : -1)) %
                              m_list->count());
        return true;
    }
    const bool dismisses = isOpen() && key == Qt::Key_Escape;
    const QChar letter = event.text().isEmpty() ? QChar() : event.text().back();
    if (isWordLetter(letter) || (isOpen() && key == Qt::Key_Backspace)) {
        m_delay.start(isOpen() ? std::chrono::milliseconds(0) : kPause);
    } else if (key != Qt::Key_Shift) {
        close();
        if (letter == ' ' || letter == '.')
            m_delay.start(kPause);
    }
    return dismisses;
}

Suggestions Completer::suggestions() const
{
    const int caret = m_editor.textCursor().position();
    return suggestionsAt(textBetween(m_editor.document(), caret - kReach, caret),
                         textBetween(m_editor.document(), caret, caret + kReach));
}

void Completer::refresh()
{
    m_delay.stop();
    m_shown = suggestions();
    const bool isInsideWord = isWordLetter(m_editor.document()->characterAt(m_editor.textCursor().position()));
    const bool isWelcome =
        !m_shown.isWhole && !isInsideWord && (m_shown.isClosedChoice || m_shown.typed.size() >= kFewestLetters);
    if (m_shown.words.empty() || !(m_isWanted || isWelcome))
        close();
    else
        showList();
}

void Completer::showList()
{
    if (m_list == nullptr) {
        m_list = new QListWidget(m_editor.window());
        setName(m_list, "Completions");
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setUniformItemSizes(true);
        m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_list->setItemDelegate(new WordDelegate(m_list));
        // Otherwise a click would pass the focus on to the window's other controls.
        m_list->setFocusProxy(&m_editor);
        connect(m_list, &QListWidget::itemClicked, this, &Completer::accept);
    }
    m_list->clear();
    qsizetype longest = 0;
    for (const Suggestion& one : m_shown.words) {
        const QString detail = one.detail.isEmpty() || one.detail.startsWith('(') ? one.detail : "  " + one.detail;
        auto* item = new QListWidgetItem(one.word, m_list);
        item->setData(kDetailRole, detail);
        item->setToolTip(plainToolTip(one.help));
        longest = std::max(longest, one.word.size() + detail.size());
    }
    m_list->setCurrentRow(0);

    const double letterWidth = QFontMetricsF(codeFont()).horizontalAdvance('x');
    const QSize size(qRound(letterWidth * std::clamp<int>(longest, 12, 60)) + 4 * kPadding,
                     kRowHeight * std::min(m_list->count(), kMostRows) + 2 * m_list->frameWidth());
    const QRect caret = m_editor.cursorRect().translated(m_editor.viewport()->mapTo(m_editor.window(), QPoint()));
    const bool fitsBelow = caret.bottom() + size.height() < m_editor.window()->height();
    const int left = caret.left() - qRound(letterWidth * m_shown.typed.size()) - kPadding - m_list->frameWidth();
    m_list->setGeometry({{std::max(left, 0), fitsBelow ? caret.bottom() + 2 : caret.top() - size.height()}, size});
    m_list->show();
    m_list->raise();
}

void Completer::accept()
{
    QTextCursor cursor = m_editor.textCursor();
    cursor.setPosition(cursor.position() - static_cast<int>(suggestions().typed.size()), QTextCursor::KeepAnchor);
    cursor.insertText(m_list->currentItem()->text());
    close();
}

void Completer::close()
{
    m_delay.stop();
    m_isWanted = false;
    if (isOpen())
        m_list->hide();
}

bool Completer::isOpen() const
{
    return m_list != nullptr && m_list->isVisible();
}

void addCompletion(MainWindow& window)
{
    window.menu(MainWindow::Menu::Edit)
        .addAction("Complete the &Word", QKeySequence("Ctrl+Space"), new Completer(window.editor()), &Completer::ask);
}

} // namespace warplens::ui
