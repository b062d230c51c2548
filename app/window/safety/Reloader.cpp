#include "app/window/safety/Reloader.h"

#include "app/window/MainWindow.h"
#include "app/window/widgets/NoticeList.h"

#include <QEvent>
#include <QFileInfo>

namespace warplens::ui {
namespace {

/// Editors save in steps, such as emptying the file and then filling it.
constexpr std::chrono::milliseconds kSettleTime{150};

} // namespace

Reloader::Reloader(MainWindow& window)
    : QObject(&window), m_document(window.session().document()), m_notices(new NoticeList("File notices"))
{
    window.addUnderVerdict(m_notices);
    // Network drives report no changes, so the file is also checked when the user comes back to the window.
    window.installEventFilter(this);
    m_delay.setSingleShot(true);
    m_delay.setInterval(kSettleTime);
    connect(&m_delay, &QTimer::timeout, this, &Reloader::check);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_delay, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_delay, qOverload<>(&QTimer::start));
    for (const auto signal : {&Document::fileChanged, &Document::saved}) {
        connect(&m_document, signal, this, [this] {
            m_notices->setNotices({});
            m_delay.start();
        });
    }
}

bool Reloader::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::WindowActivate)
        m_delay.start();
    return false;
}

/// A file that is replaced drops out of the watcher, and only its folder can tell when a missing one is back.
void Reloader::watch()
{
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.isEmpty())
        m_watcher.removePaths(old);
    if (const QFileInfo file(m_document.path()); !m_document.path().isEmpty())
        m_watcher.addPath(file.exists() ? file.filePath() : file.path());
}

void Reloader::check()
{
    watch();
    if (m_document.path().isEmpty())
        return;
    const auto file = readTextFile(m_document.path());
    m_notices->setNotices({});
    if (!file) {
        // What the editor holds may now be the only copy.
        m_document.textDocument()->setModified(true);
        const QString cause =
            QFileInfo::exists(m_document.path()) ? file.error() : m_document.title() + " is no longer on disk.";
        m_notices->setNotices({{Notice::Tone::Warning, cause + " Its text is still here, unsaved."}});
    } else if (file->text == m_document.plainText()) {
        m_document.acceptFile(*file, false);
    } else if (file->text != m_document.savedFile().text) {
        m_document.plainText() == m_document.savedFile().text ? m_document.acceptFile(*file, true) : offerBoth(*file);
    }
}

void Reloader::offerBoth(const TextFile& file)
{
    const auto choice = [this, file](bool takesText) {
        return [this, file, takesText] {
            m_document.acceptFile(file, takesText);
            m_notices->setNotices({});
        };
    };
    m_notices->setNotices({{Notice::Tone::Warning,
                            m_document.title() + " has changed on disk, and you have unsaved edits.",
                            {{"Load the file (Undo brings yours back)", choice(true)}, {"Keep mine", choice(false)}}}});
}

} // namespace warplens::ui
