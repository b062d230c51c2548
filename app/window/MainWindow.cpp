#include "app/window/MainWindow.h"

#include "app/window/editor/Editor.h"
#include "app/window/frame/Features.h"
#include "app/window/frame/FileCommands.h"
#include "app/window/frame/Menus.h"
#include "app/window/panels/AccessesPanel.h"
#include "app/window/panels/AssumptionsPanel.h"
#include "app/window/panels/FindingsPanel.h"
#include "app/window/panels/LaunchBar.h"
#include "app/window/panels/ParametersPanel.h"
#include "app/window/panels/StatusLine.h"
#include "app/window/panels/Stepper.h"
#include "app/window/panels/VerdictPanel.h"
#include "app/window/views/Stage.h"
#include "app/window/widgets/PanelColumn.h"

#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

namespace warplens::ui {
namespace {

constexpr int kRightColumnWidth = 264;

QString droppedFile(const QDropEvent& event)
{
    return event.mimeData()->urls().value(0).toLocalFile();
}

QSplitter* splitter(Qt::Orientation orientation, const QString& name, QWidget* first, QWidget* second)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    return splitter;
}

} // namespace

MainWindow::MainWindow(Loader loader, QWidget* parent)
    : QMainWindow(parent),
      m_session(new Session(std::move(loader))),
      m_files(new FileCommands(m_session->document(), this))
{
    setAcceptDrops(true);
    makeMenus();
    m_toolBar = new LaunchBar(*m_session, m_menus[Menu::Examples]);
    addToolBar(m_toolBar);
    QWidget* textPane = makeTextPane();
    m_panes = splitter(Qt::Horizontal, "panes", textPane, makeResultPane());
    setCentralWidget(m_panes);
    setStatusBar(new StatusLine(*m_session));

    fillMenus(*this);
    addFeatures(*this);
    menu(Menu::File).addSeparator();
    menu(Menu::File).addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);

    Document& document = m_session->document();
    connect(document.textDocument(), &QTextDocument::modificationChanged, this, &QWidget::setWindowModified);
    connect(&document, &Document::fileChanged, this, [this, &document] {
        setWindowTitle(QString(document.title()).replace("[*]", "[*][*]") + "[*] – WarpLens");
    });
    setWindowTitle("[*]WarpLens");
    document.reset({}, "Untitled");
    restoreLayout();
    m_editor->setFocus();
    // Children are deleted in order, and the panels refer to the session to the end.
    m_session->setParent(this);
}

void MainWindow::addUnderVerdict(QWidget* widget)
{
    m_heading->insertWidget(m_heading->indexOf(m_stepper), widget);
}

void MainWindow::addUnderStage(QWidget* widget)
{
    m_grids->addWidget(widget);
}

void MainWindow::resetLayout()
{
    m_panes->setSizes({3500, 6500});
    m_textPane->setSizes({4600, 5400});
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files->confirmDiscard());
    if (!event->isAccepted())
        return;
    emit closed();
    QSettings settings;
    settings.setValue("layout/geometry", saveGeometry());
    for (const QSplitter* part : {m_panes, m_textPane})
        settings.setValue("layout/" + part->objectName(), part->saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!droppedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // A question asked now would hold up the program that the file was dragged from.
    QTimer::singleShot(0, this, [this, path = droppedFile(*event)] { m_files->open(path); });
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::makeMenus()
{
    for (const auto& [which, title] : {std::pair(Menu::File, "&File"),
                                       {Menu::Edit, "&Edit"},
                                       {Menu::View, "&View"},
                                       {Menu::Go, "&Go"},
                                       {Menu::Tools, "&Tools"},
                                       {Menu::Help, "&Help"}})
        m_menus[which] = menuBar()->addMenu(title);
    m_menus[Menu::Examples] = m_files->makeExamplesMenu();
}

QWidget* MainWindow::makeTextPane()
{
    m_editor = new Editor(*m_session);
    m_accesses = new AccessesPanel(*m_session);
    m_leftColumn = new PanelColumn;
    m_leftColumn->add(new ParametersPanel(*m_session));
    m_leftColumn->add(m_accesses);
    m_leftColumn->add(new AssumptionsPanel(*m_session));
    m_leftColumn->add(new FindingsPanel(*m_session));
    m_textPane = splitter(Qt::Vertical, "textPane", m_editor, m_leftColumn);
    m_textPane->setMinimumWidth(340);
    m_textPane->setHandleWidth(0); // The first section draws the rule; the handle can still be dragged.
    return m_textPane;
}

QWidget* MainWindow::makeResultPane()
{
    m_stepper = new Stepper(*m_session);
    m_heading = column({new VerdictPanel(*m_session), m_stepper}, 5);
    m_heading->setContentsMargins(18, 12, 16, 0);
    m_stage = new Stage(*m_session);
    m_rightColumn = new PanelColumn;
    m_rightColumn->setFixedWidth(kRightColumnWidth);
    m_rightColumn->hide();

    m_grids = column({});
    m_grids->addWidget(m_stage, 1);
    m_grids->setContentsMargins(18, 0, 12, 6);
    QHBoxLayout* lower = row({m_rightColumn}, 0);
    lower->insertLayout(0, m_grids, 1);
    QVBoxLayout* page = column({}, 10);
    page->addLayout(m_heading);
    page->addLayout(lower, 1);
    auto* pane = new QWidget;
    pane->setLayout(page);
    return pane;
}

void MainWindow::restoreLayout()
{
    const QSettings settings;
    if (!restoreGeometry(settings.value("layout/geometry").toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize()));
    resetLayout();
    for (QSplitter* part : {m_panes, m_textPane})
        part->restoreState(settings.value("layout/" + part->objectName()).toByteArray());
}

} // namespace warplens::ui
