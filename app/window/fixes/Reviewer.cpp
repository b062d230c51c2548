#include "app/window/fixes/Reviewer.h"

#include "app/window/fixes/SideWork.h"

namespace warplens::ui {

Reviewer::Reviewer(Session& session, QObject* parent) : QObject(parent), m_session(session)
{
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, &Reviewer::start);
    connect(&session, &Session::resultChanged, this, &Reviewer::follow);
    connect(&session.document(), &Document::textChanged, this, [this] {
        m_delay.stop();
        m_job.cancel();
        m_wanted = nullptr;
        emit currencyChanged();
    });
}

bool Reviewer::isCurrent() const
{
    return m_outcome && m_outcome->kernel == m_wanted;
}

void Reviewer::apply(const Kernel& original, const fixes::Revision& revision)
{
    Document& document = m_session.document();
    if (original.source.text != document.text())
        return;
    emit aboutToApply();
    // Last first, so that the offsets of the others hold. They are copied, as an edit can end the revision's life.
    const std::vector<TextEdit> edits(revision.edits.rbegin(), revision.edits.rend());
    document.beginGesture();
    for (const TextEdit& edit : edits)
        document.apply(edit);
    document.endGesture();
}

void Reviewer::follow()
{
    if (m_session.result() == nullptr) {
        m_outcome = nullptr;
        emit outcomeChanged();
    } else if (m_session.isCurrent() && m_session.result()->scene.kernel != m_wanted) {
        m_wanted = m_session.result()->scene.kernel;
        m_delay.start(kSideWorkDelay);
    }
}

void Reviewer::start()
{
    m_job.run(
        [kernel = m_wanted, loader = m_session.loader()](const std::stop_token& stop) {
            return catchRefusal([&] {
                Analysis analysis = orRefuse(analyze(*kernel, quickOptions(stop)));
                fixes::Review review = orRefuse(fixes::review({*kernel, analysis, loader, quickOptions(stop)}));
                return std::make_shared<const Outcome>(Outcome{kernel, std::move(analysis), std::move(review)});
            });
        },
        [this](const Expected<std::shared_ptr<const Outcome>>& outcome) {
            m_outcome = outcome.value_or(nullptr);
            emit outcomeChanged();
        });
}

} // namespace warplens::ui
