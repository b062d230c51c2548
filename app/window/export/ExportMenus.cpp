#include "app/window/export/ExportMenus.h"

#include "app/window/MainWindow.h"
#include "app/window/export/Exports.h"
#include "app/window/fixes/WritersPicture.h"
#include "app/window/frame/FileCommands.h"
#include "app/window/model/Text.h"
#include "app/window/views/GridView.h"
#include "app/window/views/Stage.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QFileDialog>
#include <QMenu>
#include <QMimeData>
#include <QStatusBar>

namespace warplens::ui {
namespace {

void announce(MainWindow& window, const QString& message)
{
    constexpr int kMilliseconds = 4000;
    window.statusBar()->showMessage(message, kMilliseconds);
}

/// Makes a file's bytes, on any thread.
using Encoder = std::function<QByteArray()>;

Encoder ready(const QByteArray& bytes)
{
    return [bytes] { return bytes; };
}

struct FileKind {
    QString name;
    QString ending;
    std::function<Encoder()> draw; ///< The part of the work that needs the GUI thread.

    QString filter() const { return QString("%1 (*.%2)").arg(name, ending); }
};

/// Compressing a large picture takes most of a second. Each file has a job of its own, so none cancels another.
void writeInBackground(MainWindow& window, const QFileInfo& file, const Encoder& encode)
{
    auto* job = new Job(&window);
    const auto report = [&window, name = file.fileName()](const std::expected<void, QString>& written) {
        if (written)
            announce(window, "Exported " + name);
        else // Later, as the job could be deleted while the box waits for its answer.
            QTimer::singleShot(0, &window, [&window, name, cause = written.error()] {
                window.files().complain(QString("Cannot write %1: %2.").arg(name, cause));
            });
    };
    QObject::connect(job, &Job::failed, &window, [report](const QString& cause) { report(std::unexpected(cause)); });
    QObject::connect(job, &Job::finished, job, &QObject::deleteLater);
    job->run([path = file.filePath(), encode](const std::stop_token&) { return writeFile(path, encode()); }, report);
}

/// An ending that the user types wins over the chosen filter.
void saveAs(MainWindow& window, const QString& viewName, const std::vector<FileKind>& formats)
{
    const QString source = QFileInfo(window.session().document().path()).completeBaseName();
    QFileDialog dialog(&window, "Export", window.files().startFolder());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    std::ranges::transform(formats, std::back_inserter(filters), &FileKind::filter);
    dialog.setNameFilters(filters);
    const auto filtered = [&] {
        return formats.begin() + std::max<qsizetype>(0, filters.indexOf(dialog.selectedNameFilter()));
    };
    dialog.setDefaultSuffix(formats.front().ending);
    QObject::connect(&dialog, &QFileDialog::filterSelected, [&] { dialog.setDefaultSuffix(filtered()->ending); });
    dialog.selectFile((source.isEmpty() ? "" : source + "-") + viewName + "." + formats.front().ending);
    if (dialog.exec() != QDialog::Accepted)
        return;

    const QFileInfo file(dialog.selectedFiles().front());
    const auto typed = std::ranges::find(formats, file.suffix().toLower(), &FileKind::ending);
    writeInBackground(window, file, (typed != formats.end() ? typed : filtered())->draw());
}

/// Drawn before the dialog opens, since the text can change while it is open.
void savePicture(MainWindow& window, const Export& view)
{
    const Figure figure = frozen(view.picture(window, {}));
    const auto drawPng = [&] { return [image = imageOf(figure)] { return pngOf(image); }; };
    const auto drawSvg = [&] { return ready(svgOf(figure)); };
    saveAs(window, view.name, {{"PNG image", "png", drawPng}, {"SVG drawing", "svg", drawSvg}});
}

void saveText(MainWindow& window, const QString& viewName, FileKind format, const std::string& text)
{
    format.draw = [&] { return ready(QByteArray::fromStdString(text)); };
    saveAs(window, viewName, {format});
}

void copyPicture(MainWindow& window, const Export& view)
{
    const Figure figure = view.picture(window, {});
    auto* data = new QMimeData;
    data->setImageData(imageOf(figure));
    if (!figure.needsClipping)
        data->setData("image/svg+xml", svgOf(figure));
    QApplication::clipboard()->setMimeData(data);
    announce(window, "Copied the picture");
}

void copyText(MainWindow& window, const std::string& text, const QString& what)
{
    QApplication::clipboard()->setText(qt(text));
    announce(window, "Copied " + what);
}

struct Command {
    const char* menuTitle;
    const char* entry;
    bool isForTables;
    void (*run)(MainWindow&, const Export&);

    bool appliesTo(const Export& view) const { return !isForTables || view.table; }
};

constexpr std::array<Command, 4> kCommands{
    {{"&Copy Picture", "&Copy Picture", false, copyPicture},
     {"Save &Picture", "Save &Picture…", false, savePicture},
     {"C&opy Table", "C&opy Table", true,
      [](MainWindow& window, const Export& view) { copyText(window, view.table(window), "the table as CSV"); }},
     {"Save &Table", "Save &Table…", true, [](MainWindow& window, const Export& view) {
          saveText(window, view.name, {"CSV table", "csv"}, view.table(window));
      }}}};

/// It is enabled as its menu opens, and checks again when it is chosen, as a shortcut opens no menu.
QAction* addEntry(QMenu& menu, MainWindow& window, const QString& text, const std::function<bool()>& isPossible,
                  const std::function<void()>& run)
{
    QAction* action = menu.addAction(text, &window, [=, &window] {
        isPossible() ? run() : announce(window, "There is no current result to export");
    });
    QObject::connect(&menu, &QMenu::aboutToShow, action, [=] { action->setEnabled(isPossible()); });
    QObject::connect(&menu, &QMenu::aboutToHide, action, [=] { action->setEnabled(true); }, Qt::QueuedConnection);
    return action;
}

QAction* addEntry(QMenu& menu, MainWindow& window, const QString& text, const Command& command, const Export& view)
{
    return addEntry(menu, window, text, [&] { return isAvailable(view, window); }, [&] { command.run(window, view); });
}

void fillExportMenu(QMenu& menu, MainWindow& window)
{
    for (const Command& command : kCommands) {
        QMenu* views = menu.addMenu(command.menuTitle);
        for (const Export& view : allExports()) {
            if (command.appliesTo(view))
                addEntry(*views, window, view.title + (QString(command.entry).endsWith("…") ? "…" : ""), command, view);
        }
        if (!command.isForTables)
            views->actions().front()->setShortcut(QKeySequence(command.run == copyPicture ? "Ctrl+Shift+C" : "Ctrl+E"));
    }
    menu.addSeparator();
    const auto hasResult = [&window] { return hasFreshResult(window); };
    addEntry(menu, window, "Copy &Summary as Markdown", hasResult, [&window] {
        copyText(window, summaryOf(window), "the summary as Markdown");
    })->setShortcut(QKeySequence("Ctrl+Shift+D"));
    addEntry(menu, window, "Save Summary as &Markdown…", hasResult,
             [&window] { saveText(window, "summary", {"Markdown", "md"}, summaryOf(window)); });
}

/// A context menu that no widget has a use for rises to its top-level window, where this takes it.
class ContextMenus : public QObject {
public:
    explicit ContextMenus(MainWindow& window) : QObject(&window), m_window(window) { window.installEventFilter(this); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::ChildPolished && watched == &m_window) {
            if (auto* dialog = qobject_cast<QDialog*>(static_cast<QChildEvent*>(event)->child()))
                dialog->installEventFilter(this);
        }
        if (event->type() != QEvent::ContextMenu)
            return false;
        const QPoint position = static_cast<QContextMenuEvent*>(event)->globalPos();
        auto* top = static_cast<QWidget*>(watched);
        const Export* view = viewAround(top->childAt(top->mapFromGlobal(position)));
        if (view != nullptr)
            offer(*view, position);
        return view != nullptr;
    }

private:
    const Export* viewAround(QWidget* widget) const
    {
        for (; widget != nullptr && widget != &m_window; widget = widget->parentWidget()) {
            if (const auto* grid = qobject_cast<GridView*>(widget))
                return grid->picture() != nullptr ? viewOfGrid(*grid) : nullptr;
            for (const Export& view : allExports()) {
                if (view.widget && view.widget(m_window) == widget)
                    return &view;
            }
        }
        return nullptr;
    }

    const Export* viewOfGrid(const GridView& grid) const
    {
        Stage& stage = m_window.stage();
        const char* threads = stage.threadsPictureMaker() == writersPicture ? "writers" : "threads";
        return findExport(&grid == &stage.threadsView()     ? threads
                          : &grid == &stage.arrayView()     ? "array"
                          : &grid == &stage.companionView() ? "segments"
                                                            : "request");
    }

    void offer(const Export& view, QPoint position)
    {
        auto* menu = new QMenu(&m_window);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const Command& command : kCommands) {
            if (command.appliesTo(view))
                addEntry(*menu, m_window, command.entry, command, view);
        }
        menu->popup(position);
    }

    MainWindow& m_window;
};

} // namespace

void addExport(MainWindow& window)
{
    QMenu& file = window.menu(MainWindow::Menu::File);
    file.addSeparator();
    fillExportMenu(*file.addMenu("E&xport"), window);
    new ContextMenus(window);
}

} // namespace warplens::ui
