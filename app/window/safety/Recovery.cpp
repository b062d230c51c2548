#include "app/window/safety/Recovery.h"

#include "app/window/MainWindow.h"
#include "app/window/frame/FileCommands.h"
#include "app/window/widgets/NoticeList.h"

#include <QLocale>
#include <QStandardPaths>

namespace warplens::ui {
namespace {

/// The most typing that a crash can lose.
constexpr std::chrono::milliseconds kDraftDelay{500};
constexpr std::size_t kMostOffered = 3;

} // namespace

Recovery::Recovery(MainWindow& window, const QString& folder)
    : m_window(window),
      m_document(window.session().document()),
      m_folder(folder),
      m_notices(new NoticeList("Recovery notices")),
      m_own(folder)
{
    window.addUnderVerdict(m_notices);
    m_writer.setMaxThreadCount(1);
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, &Recovery::keepDraft);
    // Further typing does not put the draft off, or someone who never pauses would have none.
    connect(&m_document, &Document::textChanged, this, [this] {
        if (!m_delay.isActive())
            m_delay.start(kDraftDelay);
    });
    connect(m_document.textDocument(), &QTextDocument::modificationChanged, this,
            [this](bool isModified) { m_delay.start(isModified ? kDraftDelay : std::chrono::milliseconds(0)); });
    connect(&window, &MainWindow::closed, this, [this] {
        m_delay.stop();
        m_writer.start([this] { m_own.remove(); });
    });
    QTimer::singleShot(0, this, &Recovery::findAbandoned);
}

Recovery::~Recovery()
{
    if (m_delay.isActive())
        keepDraft();
    m_writer.waitForDone();
}

QString Recovery::usualFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

void Recovery::findAbandoned()
{
    for (std::unique_ptr<DraftFile>& file : DraftFile::abandonedIn(m_folder)) {
        if (std::optional<Draft> draft = file->read())
            m_found.push_back({std::move(file), std::move(*draft)});
    }
    showNotices();
}

void Recovery::showNotices()
{
    std::vector<Notice> notices;
    for (std::size_t index = 0; index < std::min(m_found.size(), kMostOffered); ++index) {
        const Draft& draft = m_found[index].draft;
        notices.push_back(
            {Notice::Tone::Warning,
             QString("WarpLens ended with unsaved work on “%1” (%2).")
                 .arg(draft.title, QLocale().toString(draft.time, "d MMM, HH:mm")),
             {{"Recover it", [this, index] { restore(index); }}, {"Discard it", [this, index] { discard(index); }}}});
    }
    if (!m_failure.isEmpty())
        notices.push_back(
            {Notice::Tone::Warning, QString("Unsaved work would not survive a crash: %1.").arg(m_failure)});
    m_notices->setNotices(std::move(notices));
}

void Recovery::restore(std::size_t index)
{
    if (!m_window.files().confirmDiscard())
        return;
    const Draft& found = m_found[index].draft;
    m_document.load(found.base, found.path, found.title);
    m_document.replaceText(found.text.toStdString());
    m_document.textDocument()->setModified(true);

    // The old draft goes only once this program's own holds the text.
    m_writer.waitForDone();
    if (m_own.write(draft()))
        m_found[index].file->remove();
    m_found.erase(m_found.begin() + static_cast<std::ptrdiff_t>(index));
    showNotices();
}

void Recovery::discard(std::size_t index)
{
    m_found[index].file->remove();
    m_found.erase(m_found.begin() + static_cast<std::ptrdiff_t>(index));
    showNotices();
}

void Recovery::keepDraft()
{
    if (!m_document.isModified()) {
        m_writer.start([this] { m_own.remove(); });
        return;
    }
    m_writer.clear();
    m_writer.start([this, draft = draft()] {
        const auto written = m_own.write(draft);
        QMetaObject::invokeMethod(this, [this, failure = written ? QString() : written.error()] {
            m_failure = failure;
            showNotices();
        });
    });
}

Draft Recovery::draft() const
{
    return {m_document.plainText(), m_document.title(), m_document.path(), m_document.savedFile()};
}

} // namespace warplens::ui
