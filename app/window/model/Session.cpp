#include "app/window/model/Session.h"

namespace warplens::ui {
namespace {

using namespace std::chrono_literals;

/// The whole launch takes every core, so it lets the first look be painted before it starts.
constexpr auto kLaunchDelay = 25ms;
/// How long one block may stand for the launch before it is marked as an estimate.
constexpr auto kPatience = 300ms;
/// How long a drag waits for the look at an earlier value.
constexpr auto kLongestLag = 100ms;
constexpr std::int64_t kSampledBlocks = 64;

const Scene* sceneOf(const std::shared_ptr<const Result>& result)
{
    return result && result->scene.hasAccess() ? &result->scene : nullptr;
}

} // namespace

Session::Session(Loader loader, QObject* parent) : QObject(parent), m_loader(std::move(loader))
{
    for (QTimer* timer : {&m_catchUp, &m_launchDelay, &m_patience})
        timer->setSingleShot(true);
    connect(&m_catchUp, &QTimer::timeout, this, &Session::reload);
    connect(&m_launchDelay, &QTimer::timeout, this, &Session::analyseLaunch);
    connect(&m_patience, &QTimer::timeout, this, [this] {
        m_launchIsSlow = true;
        if (!m_isLoading)
            refocus();
    });
    connect(&m_document, &Document::replaced, this, [this] {
        m_selection.reset();
        m_result.reset();
        m_peek.reset();
        m_analysis.reset();
        m_error.reset();
        m_settings = {};
        m_launchIsSlow = false;
        emit resultChanged();
    });
    connect(&m_document, &Document::textChanged, this, &Session::followEdit);
    connect(&m_selection, &Selection::focusChanged, this, [this] { m_isLoading ? reload() : refocus(); });
    connect(this, &Session::resultChanged, this, &Session::shownChanged);
    for (const Job* job : {&m_lookJob, &m_launchJob}) {
        connect(job, &Job::failed, this, [this](const QString& cause) {
            acceptFirstLook(failure({}, "the analysis could not finish: " + cause.toStdString()));
        });
    }
}

const Scene* Session::scene() const
{
    return sceneOf(m_result);
}

const Scene* Session::shownScene() const
{
    return sceneOf(shown());
}

bool Session::isCurrent() const
{
    return m_result && !m_isLoading && m_result->kernel().source.text == m_document.text();
}

bool Session::isIdle() const
{
    return !m_lookJob.isBusy() && !m_previewJob.isBusy() && !isAnalysingLaunch();
}

bool Session::isAnalysingLaunch() const
{
    return m_launchJob.isBusy() || m_launchDelay.isActive();
}

bool Session::awaitsFindings() const
{
    return m_result && !m_error && (m_result->isFirstLook || (m_result->scene.isGlimpse() && isAnalysingLaunch()));
}

void Session::selectAccess(int access)
{
    m_selection.choose(m_result->key(access));
}

void Session::preview(std::string text)
{
    Source source = m_document.source();
    source.text = std::move(text);
    Focus focus = m_selection.focus();
    if (scene() != nullptr)
        focus.moment = scene()->inspection->at;
    m_previewJob.run(
        [source, focus, loader = m_loader](const std::stop_token& stop) {
            return firstLookAt(source, nullptr, loader, {.focus = focus}, stop);
        },
        [this](const Expected<Result>& result) {
            m_preview = result ? std::make_shared<const Result>(*result) : nullptr;
            emit shownChanged();
        });
}

void Session::endPreview()
{
    m_previewJob.cancel();
    if (std::exchange(m_preview, nullptr))
        emit shownChanged();
}

void Session::reload()
{
    m_isLoading = true;
    m_catchUp.stop();
    m_launchDelay.stop();
    m_launchJob.cancel();
    m_previewJob.cancel();
    m_selection.noteEdit();
    const Source source = m_document.source();
    const Look look = nextLook();
    m_lookJob.start([this, source, loader = m_loader, look, ready = m_anticipation.take(source, look),
                     earlier = m_result ? m_result->scene.kernel : nullptr](const Job::Context& context) {
        if (const auto peek = earlier && !ready ? peekAt(source, *earlier, look, context.stop) : nullptr) {
            context.post([this, peek] {
                m_peek = peek;
                emit shownChanged();
            });
        }
        if (context.stop.stop_requested())
            return;
        Expected<Result> result = ready ? *ready : firstLookAt(source, earlier.get(), loader, look, context.stop);
        Expected<Settings> settings = result ? result->kernel().settings : readSettings(source);
        context.post(
            [this, result = std::move(result), settings = std::move(settings)] { acceptLook(result, settings); });
    });
}

void Session::anticipate()
{
    if (!m_error && isCurrent())
        m_anticipation.start(m_result->scene.kernel, nextLook(), m_loader);
}

void Session::stopAnalysingLaunch()
{
    m_launchDelay.stop();
    m_launchJob.cancel();
    m_patience.stop();
    m_launchIsSlow = true;
    if (!m_isLoading)
        refocus();
}

void Session::setOverlay(const Overlay* overlay)
{
    m_overlay = overlay;
    emit overlayChanged();
}

/// A drag brings values faster than a large text is analysed. If each stopped the look before it, none would be shown.
void Session::followEdit()
{
    if (!m_isLoading || !m_document.isInGesture())
        reload();
    else if (!m_catchUp.isActive())
        m_catchUp.start(kLongestLag);
}

void Session::acceptLook(const Expected<Result>& result, const Expected<Settings>& settings)
{
    const bool isBehind = m_catchUp.isActive();
    const int editedLine = m_selection.focus().line;
    if (!isBehind || (result && m_document.isInGesture())) {
        m_settings = settings.value_or(m_settings);
        acceptFirstLook(result);
    }
    if (isBehind) {
        m_selection.expectEditOn(editedLine);
        reload();
    }
}

void Session::refocus()
{
    if (!m_result)
        return;
    const bool isFirstLook = !m_launchIsSlow && !m_analysis->isComplete() && isAnalysingLaunch();
    m_lookJob.run(
        [earlier = m_result, analysis = m_analysis, focus = m_selection.focus(),
         isFirstLook](const std::stop_token& stop) {
            return makeResult(earlier->scene.kernel, analysis, focus, isFirstLook, earlier.get(), stop);
        },
        [this](const Expected<Result>& result) { accept(result); });
}

void Session::acceptFirstLook(const Expected<Result>& result)
{
    m_isLoading = false;
    m_error.reset();
    if (result)
        m_analysis = result->scene.analysis;
    if (result && !m_analysis->isComplete()) {
        m_launchDelay.start(kLaunchDelay);
        // It runs on through a drag, or one block would stand for the launch for as long as the drag lasts.
        if (!m_patience.isActive())
            m_patience.start(kPatience);
    } else {
        m_patience.stop();
    }
    accept(result);
}

void Session::accept(const Expected<Result>& result)
{
    m_preview.reset();
    m_peek.reset();
    if (result) {
        m_result = std::make_shared<const Result>(*result);
        m_selection.settle(m_result->scene);
    } else {
        m_error = result.error();
    }
    emit resultChanged();
    anticipate();
}

void Session::analyseLaunch()
{
    m_launchJob.start([this, kernel = m_result->scene.kernel, isLong = m_analysis->isCutShort(),
                       block = shownBlock()](const Job::Context& context) {
        const auto deliver = [&](const AnalysisOptions& options) {
            const auto analysis = analyze(*kernel, options).transform([](Analysis&& done) {
                return std::make_shared<const Analysis>(std::move(done));
            });
            context.post([this, analysis] { acceptAnalysis(analysis); });
            return analysis && !(*analysis)->isComplete();
        };
        const auto progress = [&](std::int64_t covered, std::int64_t total) {
            context.post([this, covered, total] { emit progressed(covered, total); });
        };
        if (isLong && !deliver({.onlyBlock = block, .stop = context.stop}))
            return;
        if (deliver({.sample = kSampledBlocks, .stop = context.stop}))
            deliver({.stop = context.stop, .progress = progress});
    });
}

void Session::acceptAnalysis(Expected<std::shared_ptr<const Analysis>> analysis)
{
    if (!analysis) {
        m_error = analysis.error();
        stopAnalysingLaunch();
        return;
    }
    m_analysis = std::move(*analysis);
    if (m_analysis->isComplete()) {
        m_launchIsSlow = !m_patience.isActive();
        m_patience.stop();
    }
    if (m_analysis->isComplete() || m_launchIsSlow || !m_result->isFirstLook)
        refocus();
}

Look Session::nextLook() const
{
    // A text's first access is chosen by its findings, so only later looks may leave them out.
    return {.focus = m_selection.focus(),
            .block = shownBlock(),
            .expectsWholeLaunch = !m_launchIsSlow,
            .mayGlimpse = scene() != nullptr};
}

Dim3 Session::shownBlock() const
{
    return scene() != nullptr ? scene()->inspection->at.block : Dim3{0, 0, 0};
}

} // namespace warplens::ui
