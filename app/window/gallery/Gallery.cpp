#include "app/window/gallery/Gallery.h"

#include "app/window/MainWindow.h"
#include "app/window/frame/FileCommands.h"
#include "app/window/gallery/CardDelegate.h"
#include "app/window/gallery/GalleryModel.h"
#include "app/window/lessons/LessonWindow.h"
#include "app/window/model/Text.h"
#include "app/window/widgets/Controls.h"
#include "core/base/Wording.h"

#include <QApplication>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QScreen>
#include <QScrollBar>

namespace warplens::ui {

Gallery::Gallery(MainWindow& window, Shelf shelf)
    : QDialog(&window),
      m_window(window),
      m_model(new GalleryModel(this)),
      m_examples(pushButton("Examples", [this] { showShelf(Shelf::Examples); })),
      m_lessons(pushButton("Lessons", [this] { showShelf(Shelf::Lessons); })),
      m_search(new QLineEdit),
      m_cards(new QListView),
      m_count(mutedLabel())
{
    setName(this, "Gallery");
    setWindowTitle("Examples and Lessons");
    setAttribute(Qt::WA_DeleteOnClose);
    setName(m_search, "Search");
    m_search->setPlaceholderText("Search: transpose, float4, AMD…");
    m_search->setClearButtonEnabled(true);
    m_search->installEventFilter(this);
    m_count->setObjectName("Matches");
    QPushButton* ownLesson = linkButton("Open a lesson file…", [this] { chooseLessonFile(); });
    for (QPushButton* button : {m_examples, m_lessons, ownLesson}) {
        button->setAutoDefault(false);
        button->setCheckable(button != ownLesson);
    }
    makeCards();

    QHBoxLayout* heading = row({m_examples, m_lessons, m_search});
    QHBoxLayout* footer = row({m_count, nullptr, ownLesson});
    for (QHBoxLayout* line : {heading, footer})
        line->setContentsMargins(5, 0, 15, 0);
    QVBoxLayout* page = column({m_cards}, 8);
    page->insertLayout(0, heading);
    page->addLayout(footer);
    page->setContentsMargins(14, 14, 4, 8);
    setLayout(page);
    resize(QSize(4 * kCardSize.width() + 34, 3 * kCardSize.height() + 100)
               .boundedTo(screen()->availableSize() - QSize(20, 50)));

    connect(m_search, &QLineEdit::textChanged, m_model, &GalleryModel::search);
    connect(m_model, &GalleryModel::modelReset, this, &Gallery::showMatches);
    showShelf(shelf);
}

/// Typing goes to the search and walking to the cards, whichever has the focus.
bool Gallery::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) {
        openExhibit(m_cards->currentIndex());
        return true;
    }
    const bool walks = key->key() == Qt::Key_Down || (key->key() == Qt::Key_Right && m_search->text().isEmpty());
    const bool types = key->key() == Qt::Key_Backspace || (!key->text().isEmpty() && key->text().front().isPrint());
    QWidget* other = watched == m_search ? static_cast<QWidget*>(m_cards) : m_search;
    if (watched == m_search ? !walks : !types)
        return false;
    other->setFocus();
    return QApplication::sendEvent(other, event);
}

void Gallery::makeCards()
{
    setName(m_cards, "Cards");
    m_cards->setModel(m_model);
    m_cards->setItemDelegate(new CardDelegate(m_cards));
    m_cards->setViewMode(QListView::IconMode);
    m_cards->setMovement(QListView::Static);
    m_cards->setResizeMode(QListView::Adjust);
    m_cards->setUniformItemSizes(true);
    m_cards->setSelectionRectVisible(false);
    m_cards->setVerticalScrollMode(QListView::ScrollPerPixel);
    m_cards->verticalScrollBar()->setSingleStep(24);
    m_cards->setFrameShape(QFrame::NoFrame);
    m_cards->viewport()->setAttribute(Qt::WA_Hover);
    m_cards->installEventFilter(this);
    connect(m_cards, &QListView::clicked, this, &Gallery::openExhibit);
}

void Gallery::showShelf(Shelf shelf)
{
    m_examples->setChecked(shelf == Shelf::Examples);
    m_lessons->setChecked(shelf == Shelf::Lessons);
    m_model->setExhibits(shelf == Shelf::Examples ? exampleExhibits() : lessonExhibits());
    m_search->setFocus();
}

void Gallery::showMatches()
{
    const int matches = m_model->rowCount();
    m_count->setText(matches == 0 ? "Nothing matches. Try fewer words."
                                  : qt(counted(matches, m_examples->isChecked() ? "example" : "lesson")));
    int first = 0;
    while (first + 1 < matches && m_model->at(first).isFinished)
        ++first;
    m_cards->setCurrentIndex(m_model->index(first));
}

void Gallery::openExhibit(const QModelIndex& index)
{
    if (!index.isValid())
        return;
    const Exhibit& exhibit = m_model->at(index.row());
    if (exhibit.lessonPath.isEmpty() ? !m_window.files().openText(exhibit.code, exhibit.title)
                                     : openLesson(m_window, exhibit.lessonPath) == nullptr)
        return;
    // A lesson's window would hide the example.
    if (auto* lesson = m_window.findChild<LessonWindow*>(); lesson != nullptr && exhibit.lessonPath.isEmpty())
        lesson->close();
    accept();
}

void Gallery::chooseLessonFile()
{
    const QString path = QFileDialog::getOpenFileName(this, "Open a Lesson", {},
                                                      QString("Lessons (*.%1);;All files (*)").arg(kLessonSuffix));
    if (!path.isEmpty() && openLesson(m_window, path) != nullptr)
        accept();
}

void showGallery(MainWindow& window, Gallery::Shelf shelf)
{
    auto* gallery = new Gallery(window, shelf);
    gallery->setModal(true);
    gallery->show();
}

void addGallery(MainWindow& window)
{
    QMenu& examples = window.menu(MainWindow::Menu::Examples);
    QAction* firstTopic = examples.actions().value(0);
    const auto add = [&](const QString& text, const QString& keys, Gallery::Shelf shelf) {
        QAction* action =
            examples.addAction(text, QKeySequence(keys), &window, [&window, shelf] { showGallery(window, shelf); });
        examples.insertAction(firstTopic, action);
        return action;
    };
    add("&Gallery…", "Ctrl+Shift+O", Gallery::Shelf::Examples);
    window.menu(MainWindow::Menu::Help).addAction(add("&Lessons…", "Ctrl+L", Gallery::Shelf::Lessons));
    examples.insertSeparator(firstTopic);
}

} // namespace warplens::ui
