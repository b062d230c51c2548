#include "app/window/frame/Menus.h"

#include "app/window/MainWindow.h"
#include "app/window/editor/Editor.h"
#include "app/window/frame/FileCommands.h"
#include "app/window/panels/AccessesPanel.h"
#include "app/window/panels/LaunchBar.h"
#include "app/window/panels/Stepper.h"

#include <QApplication>
#include <QMenu>
#include <QMessageBox>

namespace warplens::ui {
namespace {

using Menu = MainWindow::Menu;

void fillFileMenu(QMenu& menu, MainWindow& window)
{
    FileCommands* files = &window.files();
    menu.addAction("&New", QKeySequence::New, files, &FileCommands::startNew);
    menu.addAction("&Open…", QKeySequence::Open, files, &FileCommands::chooseAndOpen);
    menu.addMenu(files->makeRecentMenu());
    menu.addMenu(&window.menu(Menu::Examples));
    menu.addSeparator();
    menu.addAction("&Save", QKeySequence::Save, files, &FileCommands::save);
    menu.addAction("Save &As…", QKeySequence("Ctrl+Shift+S"), files, &FileCommands::saveAs);
}

void fillEditMenu(QMenu& menu, MainWindow& window)
{
    Editor* editor = &window.editor();
    QAction* undo = menu.addAction("&Undo", QKeySequence::Undo, editor, &Editor::undo);
    QAction* redo = menu.addAction("&Redo", editor, &Editor::redo);
    redo->setShortcuts(QKeySequence::Redo);
    undo->setEnabled(false);
    redo->setEnabled(false);
    QObject::connect(editor->document(), &QTextDocument::undoAvailable, undo, &QAction::setEnabled);
    QObject::connect(editor->document(), &QTextDocument::redoAvailable, redo, &QAction::setEnabled);
    menu.addSeparator();
    menu.addAction("Cu&t", QKeySequence::Cut, editor, &Editor::cut);
    menu.addAction("&Copy", QKeySequence::Copy, editor, &Editor::copy);
    menu.addAction("&Paste", QKeySequence::Paste, editor, &Editor::paste);
    menu.addAction("Select A&ll", QKeySequence::SelectAll, editor, &Editor::selectAll);
    menu.addSeparator();
    menu.addAction("Edit the &Formula", QKeySequence("F2"), &window.accesses(), &AccessesPanel::editFormula);
    menu.addAction("Choose the &GPU…", QKeySequence("Ctrl+G"), &window.toolBar(), &LaunchBar::chooseGpu);
}

void fillViewMenu(QMenu& menu, MainWindow& window)
{
    menu.addAction("&Sort Accesses by Cost or Line", &window.accesses(), &AccessesPanel::toggleSorting);
    menu.addAction("&Reset the Layout", &window, &MainWindow::resetLayout);
}

void fillGoMenu(QMenu& menu, MainWindow& window)
{
    AccessesPanel* accesses = &window.accesses();
    Stepper* stepper = &window.stepper();
    menu.addAction("Next &Access", QKeySequence("Alt+Down"), accesses, [accesses] { accesses->selectNeighbour(1); });
    menu.addAction("Previous A&ccess", QKeySequence("Alt+Up"), accesses, [accesses] { accesses->selectNeighbour(-1); });
    menu.addAction("&Next Request", QKeySequence("Alt+Right"), stepper, [stepper] { stepper->step(true); });
    menu.addAction("Previous &Request", QKeySequence("Alt+Left"), stepper, [stepper] { stepper->step(false); });
    menu.addAction("Ne&xt Warp", QKeySequence("Alt+PgDown"), stepper, [stepper] { stepper->stepWarp(1); });
    menu.addAction("Pre&vious Warp", QKeySequence("Alt+PgUp"), stepper, [stepper] { stepper->stepWarp(-1); });
    menu.addAction("&Worst Request", QKeySequence("F4"), stepper, &Stepper::goToWorst);
    menu.addAction("&Error", QKeySequence("F8"), &window, [&window] {
        if (const auto& error = window.session().error(); error && error->span.isValid())
            window.editor().goTo(error->span);
    });
    menu.addSeparator();
    menu.addAction("&Play the Request", QKeySequence("Ctrl+Return"), stepper, &Stepper::togglePlay);
    menu.addAction("&Stop Analysing the Launch", &window.session(), &Session::stopAnalysingLaunch);
}

} // namespace

void fillMenus(MainWindow& window)
{
    fillFileMenu(window.menu(Menu::File), window);
    fillEditMenu(window.menu(Menu::Edit), window);
    fillViewMenu(window.menu(Menu::View), window);
    fillGoMenu(window.menu(Menu::Go), window);
    window.menu(Menu::Help).addAction("&About WarpLens", &window, [&window] {
        QMessageBox::about(&window, "About WarpLens",
                           "WarpLens " + QApplication::applicationVersion() +
                               " shows how a GPU's threads reach memory.");
    });
}

} // namespace warplens::ui
