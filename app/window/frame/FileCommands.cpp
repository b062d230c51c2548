#include "app/window/frame/FileCommands.h"

#include "app/window/model/Text.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace warplens::ui {
namespace {

constexpr int kMostRecentFiles = 10;
constexpr const char* kRecentKey = "recentFiles";
constexpr const char* kFilter = "Sketches and kernels (*.warp *.cu *.cuh *.ptx);;All files (*)";

QStringList recentFiles()
{
    return QSettings().value(kRecentKey).toStringList();
}

void remember(const QString& path)
{
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue(kRecentKey, paths.mid(0, kMostRecentFiles));
}

int ask(QWidget* window, const QString& text, QMessageBox::StandardButtons buttons)
{
    QMessageBox box(QMessageBox::Warning, "WarpLens", text, buttons, window);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

} // namespace

FileCommands::FileCommands(Document& document, QWidget* window)
    : QObject(window), m_document(document), m_window(window)
{
}

void FileCommands::startNew()
{
    openText({}, "Untitled");
}

void FileCommands::chooseAndOpen()
{
    if (const QString path = QFileDialog::getOpenFileName(m_window, "Open", startFolder(), kFilter); !path.isEmpty())
        open(path);
}

bool FileCommands::open(const QString& path)
{
    if (const auto opener = m_openers.value(QFileInfo(path).suffix().toLower()))
        return opener(path);
    return confirmDiscard() && report(m_document.open(path));
}

bool FileCommands::openText(const QString& text, const QString& title)
{
    if (!confirmDiscard())
        return false;
    m_document.reset(text, title);
    return true;
}

bool FileCommands::save()
{
    return m_document.path().isEmpty() ? saveAs() : confirmOverwrite() && saveTo(m_document.path());
}

bool FileCommands::saveAs()
{
    QFileDialog dialog(m_window, "Save As", startFolder(), kFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("warp");
    dialog.selectFile(m_document.path().isEmpty() ? "sketch.warp" : m_document.path());
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().front());
}

bool FileCommands::confirmDiscard()
{
    if (!m_document.isModified())
        return true;
    const int answer = ask(m_window, QString("Save the changes to “%1”?").arg(m_document.title()),
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileCommands::addOpener(const QString& suffix, std::function<bool(const QString&)> opener)
{
    m_openers[suffix] = std::move(opener);
}

QMenu* FileCommands::makeRecentMenu()
{
    auto* menu = new QMenu("Open &Recent", m_window);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const QString& path : recentFiles())
            menu->addAction(plainCaption(QDir::toNativeSeparators(path)), this, [this, path] { open(path); });
        if (menu->isEmpty())
            menu->addAction("None yet")->setEnabled(false);
    });
    return menu;
}

QMenu* FileCommands::makeExamplesMenu()
{
    auto* menu = new QMenu("&Examples", m_window);
    QHash<QString, QMenu*> topics;
    for (const Example& example : allExamples()) {
        QMenu*& topic = topics[example.topic];
        if (topic == nullptr)
            topic = menu->addMenu(plainCaption(example.topic));
        topic->addAction(plainCaption(example.title), this,
                         [this, &example] { openText(example.text, example.title); });
    }
    return menu;
}

void FileCommands::complain(const QString& sentence)
{
    ask(m_window, sentence, QMessageBox::Ok);
}

/// Saving would lose what another program has written to the file meanwhile.
bool FileCommands::confirmOverwrite()
{
    const auto file = readTextFile(m_document.path());
    if (file ? file->text == m_document.savedFile().text || file->text == m_document.plainText()
             : !QFileInfo(m_document.path()).isFile())
        return true;
    return ask(m_window, QString("“%1” has changed on disk. Save your text over it?").arg(m_document.title()),
               QMessageBox::Save | QMessageBox::Cancel) == QMessageBox::Save;
}

bool FileCommands::saveTo(const QString& path)
{
    return report(m_document.save(path));
}

bool FileCommands::report(const std::expected<void, QString>& outcome)
{
    if (outcome)
        remember(m_document.path());
    else
        complain(outcome.error());
    return outcome.has_value();
}

QString FileCommands::startFolder() const
{
    const QString neighbour = m_document.path().isEmpty() ? recentFiles().value(0) : m_document.path();
    return neighbour.isEmpty() ? QDir::currentPath() : QFileInfo(neighbour).path();
}

} // namespace warplens::ui
