#include "app/window/help/HelpWindow.h"

#include "app/window/MainWindow.h"
#include "app/window/editor/Editor.h"
#include "app/window/help/Manual.h"
#include "app/window/help/Typesetting.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

#include <QDesktopServices>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QScreen>
#include <QScrollBar>
#include <QTextBrowser>

namespace warplens::ui {
namespace {

HelpWindow& shownHelp(MainWindow& window)
{
    auto* help = window.findChild<HelpWindow*>();
    help = help != nullptr ? help : new HelpWindow(&window);
    help->show();
    help->raise();
    help->activateWindow();
    return *help;
}

QString wordAtCaret(const Editor& editor)
{
    QTextCursor cursor = editor.textCursor();
    if (!cursor.hasSelection())
        cursor.select(QTextCursor::WordUnderCursor);
    return cursor.selectedText().trimmed();
}

} // namespace

HelpWindow::HelpWindow(QWidget* parent)
    : QDialog(parent), m_search(new QLineEdit), m_pages(new QListWidget), m_page(new QTextBrowser)
{
    setWindowTitle("WarpLens Manual");
    setName(m_search, "Search the manual");
    m_search->setPlaceholderText("Search");
    setName(m_pages, "Pages");
    m_pages->setFrameShape(QFrame::NoFrame);
    m_pages->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const ManualPage& page : manualPages()) {
        auto* item = new QListWidgetItem(page.title, m_pages);
        item->setSizeHint({0, 28});
    }
    setName(m_page, "Page");
    m_page->setFrameShape(QFrame::NoFrame);
    m_page->setOpenLinks(false);
    m_page->setPlaceholderText("No page has these words.");

    auto* contents = new QWidget;
    contents->setLayout(column({m_search, m_pages}, 10));
    contents->layout()->setContentsMargins(14, 22, 0, 14);
    contents->setFixedWidth(230);
    setLayout(row({contents, m_page}));
    resize(QSize(1080, 760).boundedTo(screen()->availableSize() * 0.9));

    connect(m_pages, &QListWidget::currentRowChanged, this, &HelpWindow::showPage);
    connect(m_search, &QLineEdit::textChanged, this, &HelpWindow::filterPages);
    connect(m_search, &QLineEdit::returnPressed, this, &HelpWindow::goToNextMatch);
    connect(m_page, &QTextBrowser::anchorClicked, this, &HelpWindow::goTo);
    m_pages->setCurrentRow(0);
}

void HelpWindow::goTo(const QUrl& link)
{
    if (link.scheme().startsWith("http")) {
        QDesktopServices::openUrl(link);
        return;
    }
    m_search->clear();
    const auto page = std::ranges::find(manualPages(), link.fileName(), &ManualPage::file);
    if (page != manualPages().end())
        m_pages->setCurrentRow(static_cast<int>(page - manualPages().begin()));
    link.hasFragment() ? m_page->scrollToAnchor(link.fragment()) : m_page->verticalScrollBar()->setValue(0);
}

void HelpWindow::search(const QString& words)
{
    m_search->setText(words);
    m_search->setFocus();
}

void HelpWindow::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) {
        const int place = m_page->verticalScrollBar()->value();
        showPage();
        m_page->verticalScrollBar()->setValue(place);
    }
    QDialog::changeEvent(event);
}

void HelpWindow::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Find)) {
        m_search->setFocus();
        m_search->selectAll();
    } else {
        QDialog::keyPressEvent(event);
    }
}

void HelpWindow::showPage()
{
    const int row = m_pages->currentRow();
    typeset(*m_page->document(), row < 0 ? QString() : manualPages()[row].markdown);
    markMatches();
}

void HelpWindow::filterPages()
{
    int firstMatch = -1;
    for (int row = m_pages->count() - 1; row >= 0; --row) {
        const bool matches =
            manualPages()[row].markdown.simplified().contains(m_search->text().simplified(), Qt::CaseInsensitive);
        m_pages->setRowHidden(row, !matches);
        firstMatch = matches ? row : firstMatch;
    }
    if (m_pages->currentRow() < 0 || m_pages->isRowHidden(m_pages->currentRow()))
        m_pages->setCurrentRow(firstMatch);
    else
        markMatches();
}

void HelpWindow::markMatches()
{
    const QString words = m_search->text().simplified();
    QList<QTextEdit::ExtraSelection> marks;
    QTextCharFormat look;
    look.setBackground(theme().faded(theme().accent, 0.25));
    for (QTextCursor found = m_page->document()->find(words); !found.isNull();
         found = m_page->document()->find(words, found))
        marks.append({found, look});
    m_page->setExtraSelections(marks);
    m_page->setTextCursor(marks.isEmpty() ? QTextCursor(m_page->document()) : marks.front().cursor);
}

/// After a page's last match comes the next page's first.
void HelpWindow::goToNextMatch()
{
    if (m_pages->currentRow() < 0 || m_page->find(m_search->text().simplified()))
        return;
    int row = (m_pages->currentRow() + 1) % m_pages->count();
    while (m_pages->isRowHidden(row))
        row = (row + 1) % m_pages->count();
    m_pages->setCurrentRow(row);
    markMatches();
}

void addHelp(MainWindow& window)
{
    QMenu& menu = window.menu(MainWindow::Menu::Help);
    QAction* about = menu.actions().value(0);
    const auto add = [&](const QString& text, const QString& keys, const std::function<void()>& run) {
        QAction* action = menu.addAction(text, QKeySequence(keys), &window, run);
        menu.insertAction(about, action);
    };
    const auto opener = [&window](const QString& link) {
        return [&window, link] { shownHelp(window).goTo(QUrl(link)); };
    };
    add("&Manual", "F1", [&window] { shownHelp(window); });
    add("The Sketch &Language", {}, opener("sketches.md"));
    add("&Terms", {}, opener("glossary.md"));
    add("Look Up the &Word at the Caret", "Shift+F1", [&window, opener] {
        opener("sketches.md")();
        shownHelp(window).search(wordAtCaret(window.editor()));
    });
    menu.insertSeparator(about);
}

} // namespace warplens::ui
