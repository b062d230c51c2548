#include "app/window/lessons/LessonWindow.h"

#include "app/window/MainWindow.h"
#include "app/window/frame/FileCommands.h"
#include "app/window/gallery/Gallery.h"
#include "app/window/lessons/LessonPage.h"
#include "app/window/model/Text.h"
#include "app/window/widgets/Controls.h"

#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>

namespace warplens::ui {
namespace {

std::optional<LessonFile> readOrExplain(const QString& path, QWidget* parent)
{
    std::expected<LessonFile, QString> file = readLessonFile(path);
    if (file)
        return std::move(*file);
    QMessageBox box(QMessageBox::Warning, "WarpLens", file.error(), QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.exec();
    return std::nullopt;
}

} // namespace

LessonWindow::LessonWindow(LessonFile file, MainWindow& mainWindow) : QMainWindow(&mainWindow), m_mainWindow(mainWindow)
{
    setName(this, "Lesson");
    setAttribute(Qt::WA_DeleteOnClose);
    resize(mainWindow.size());
    if (mainWindow.isMaximized() || !screen()->availableGeometry().contains(mainWindow.frameGeometry()))
        setWindowState(Qt::WindowMaximized);
    makeMenus();
    start(std::move(file));
}

void LessonWindow::open(const QString& path, int step)
{
    if (std::optional<LessonFile> file = readOrExplain(path, this))
        start(std::move(*file), step);
}

void LessonWindow::start(LessonFile file, int step)
{
    m_run = new LessonRun(std::move(file));
    m_run->goTo(std::min(step, m_run->stepCount() - 1));
    if (m_page != nullptr)
        m_page->hide();
    m_page = new LessonPage(*m_run, makeFooter());
    // Children are deleted in order, and the panels refer to the session to the end.
    m_run->setParent(m_page);
    setCentralWidget(m_page);
    setWindowTitle(qt(m_run->file().lesson.title).replace("[*]", "[*][*]") + " – WarpLens lesson");
    connect(m_run, &LessonRun::changed, this, &LessonWindow::showButtons);
    showButtons();
}

void LessonWindow::makeMenus()
{
    QMenu* menu = menuBar()->addMenu("&Lesson");
    menu->addAction("&Next Step", QKeySequence("Alt+Right"), this, &LessonWindow::goOn);
    menu->addAction("&Previous Step", QKeySequence("Alt+Left"), this, [this] { m_run->goTo(m_run->stepNumber() - 1); });
    menu->addSeparator();
    menu->addAction("&Undo", QKeySequence::Undo, this, [this] { m_run->session().document().textDocument()->undo(); });
    menu->addAction("Re&do", QKeySequence::Redo, this, [this] { m_run->session().document().textDocument()->redo(); });
    menu->addAction("&Reset the Code", this, [this] { m_run->resetCode(); });
    menu->addAction("Open the Code in the &Main Window", this, &LessonWindow::copyToMainWindow);
    menu->addSeparator();
    menu->addAction("Pr&esent", QKeySequence("F5"), this, [this] { m_page->present(); });
    menu->addAction("Read the &File Again", QKeySequence("Ctrl+R"), this,
                    [this] { open(m_run->file().path, m_run->stepNumber()); });
    menu->addAction("&All Lessons…", QKeySequence("Ctrl+L"), this,
                    [this] { showGallery(m_mainWindow, Gallery::Shelf::Lessons); });
    menu->addAction("&Close", QKeySequence("Ctrl+W"), this, &QWidget::close);
    menuBar()->addAction("All Lessons", this, [this] { showGallery(m_mainWindow, Gallery::Shelf::Lessons); });
    menuBar()->addAction("Present", this, [this] { m_page->present(); });
}

QWidget* LessonWindow::makeFooter()
{
    m_back = pushButton("Back", [this] { m_run->goTo(m_run->stepNumber() - 1); });
    m_reset = linkButton("Reset code", [this] { m_run->resetCode(); });
    m_next = pushButton("Next", [this] { goOn(); });
    auto* footer = new QWidget;
    footer->setLayout(row({m_back, nullptr, m_reset, nullptr, m_next}));
    footer->setContentsMargins(18, 8, 16, 14);
    return footer;
}

void LessonWindow::showButtons()
{
    const bool isLast = m_run->stepNumber() + 1 == m_run->stepCount();
    m_back->setEnabled(m_run->stepNumber() > 0);
    m_reset->setVisible(m_run->session().document().text() != m_run->step().code);
    m_next->setDefault(m_run->work().isDone);
    m_next->setText(isLast                 ? (nextLesson().isEmpty() ? "Finish" : "Next lesson")
                    : m_run->work().isDone ? "Next"
                                           : "Skip");
}

void LessonWindow::goOn()
{
    if (m_run->stepNumber() + 1 < m_run->stepCount())
        m_run->goTo(m_run->stepNumber() + 1);
    else if (const QString next = nextLesson(); !next.isEmpty())
        open(next);
    else
        close();
}

QString LessonWindow::nextLesson() const
{
    const QStringList course = builtInLessons();
    return m_run->file().isBuiltIn() ? course.value(course.indexOf(m_run->file().path) + 1) : QString();
}

void LessonWindow::copyToMainWindow()
{
    if (m_mainWindow.files().openText(qt(m_run->session().document().text()), qt(m_run->step().title)))
        close();
}

LessonWindow* openLesson(MainWindow& window, const QString& path)
{
    std::optional<LessonFile> file = readOrExplain(path, &window);
    if (!file)
        return nullptr;
    for (LessonWindow* other : window.findChildren<LessonWindow*>())
        other->close();
    auto* lesson = new LessonWindow(std::move(*file), window);
    // A lesson named on the command line must come up over the main window, which is shown later.
    QTimer::singleShot(0, lesson, [lesson] {
        lesson->show();
        lesson->activateWindow();
    });
    return lesson;
}

void addLessons(MainWindow& window)
{
    window.files().addOpener(kLessonSuffix,
                             [&window](const QString& path) { return openLesson(window, path) != nullptr; });
}

} // namespace warplens::ui
