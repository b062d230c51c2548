#pragma once

#include "app/window/model/Anticipation.h"
#include "app/window/model/Document.h"
#include "app/window/model/Job.h"
#include "app/window/model/Overlay.h"
#include "app/window/model/Selection.h"

#include <QTimer>

namespace warplens::ui {

/// Keeps a result in step with the document and the selection: first for one block, then for the whole launch.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(Loader loader, QObject* parent = nullptr);

    Document& document() { return m_document; }
    Selection& selection() { return m_selection; }
    Anticipation& anticipation() { return m_anticipation; }
    const Loader& loader() const { return m_loader; }

    /// The last good result; null until there is one.
    const std::shared_ptr<const Result>& result() const { return m_result; }
    /// What the verdict and the grids show: a preview, a peek at a newer text, or else the result.
    const std::shared_ptr<const Result>& shown() const { return m_preview ? m_preview : m_peek ? m_peek : m_result; }
    /// Those of the result and of what is shown; null if there is no access.
    const Scene* scene() const;
    const Scene* shownScene() const;
    /// Why the text has no result, which makes the last one stale.
    const std::optional<Diagnostic>& error() const { return m_error; }
    /// The last settings that could be read, even if the rest of the text has an error.
    const Settings& settings() const { return m_settings; }
    /// Whether the result is that of the text as it stands, so that its spans can be edited.
    bool isCurrent() const;
    /// Whether nothing more will arrive.
    bool isIdle() const;
    /// Whether the whole launch is still being analysed.
    bool isAnalysingLaunch() const;
    /// Whether the result's findings are about to be replaced, so that showing them would only flicker.
    bool awaitsFindings() const;

    void selectAccess(int access);
    /// Shows another text's result in the verdict and the grids, until `endPreview` or an edit.
    void preview(std::string text);
    void endPreview();
    bool isPreviewing() const { return m_preview != nullptr; }
    /// Loads the text again, as when a file that it names has changed.
    void reload();
    /// Starts on what `anticipation()` expects. Each new result does so too.
    void anticipate();
    /// Leaves the whole launch at its estimate.
    void stopAnalysingLaunch();

    const Overlay* overlay() const { return m_overlay; }
    /// Call it again whenever the overlay's figures change.
    void setOverlay(const Overlay* overlay);

signals:
    /// The result, the error or the settings.
    void resultChanged();
    /// Follows `resultChanged`, and also comes when a preview or a peek starts or ends.
    void shownChanged();
    void overlayChanged();
    void progressed(qint64 coveredBlocks, qint64 totalBlocks);

private:
    void followEdit();
    void acceptLook(const Expected<Result>& result, const Expected<Settings>& settings);
    void refocus();
    void acceptFirstLook(const Expected<Result>& result);
    void accept(const Expected<Result>& result);
    void analyseLaunch();
    void acceptAnalysis(Expected<std::shared_ptr<const Analysis>> analysis);
    Look nextLook() const;
    Dim3 shownBlock() const;

    Loader m_loader;
    Document m_document;
    Selection m_selection;
    Anticipation m_anticipation;
    const Overlay* m_overlay = nullptr;

    std::shared_ptr<const Result> m_result;
    std::shared_ptr<const Result> m_preview;
    std::shared_ptr<const Result> m_peek;
    std::shared_ptr<const Analysis> m_analysis; ///< The fullest so far for the result's kernel.
    std::optional<Diagnostic> m_error;
    Settings m_settings;
    bool m_isLoading = false;
    bool m_launchIsSlow = false; ///< Then a first look is marked as an estimate from the start.

    QTimer m_catchUp; ///< It runs while a drag's newest text waits for the look at an earlier one.
    QTimer m_launchDelay;
    QTimer m_patience;
    Job m_lookJob{nullptr, Job::Urgency::Urgent};
    Job m_launchJob;
    Job m_previewJob{nullptr, Job::Urgency::Urgent};
};

} // namespace warplens::ui
