#include "app/window/views/Stage.h"

#include "app/window/views/Legend.h"

#include <QGuiApplication>

namespace warplens::ui {
namespace {

constexpr std::chrono::milliseconds kCalm(900);

} // namespace

Stage::Stage(Session& session, QWidget* parent)
    : QWidget(parent),
      m_session(session),
      m_request(new GridView(session, "Request", this)),
      m_threads(new GridView(session, "Threads", this)),
      m_array(new GridView(session, "Array", this)),
      m_companion(new GridView(session, "Segments on the same line", this))
{
    m_request->addHeadingWidget(new Legend);
    connect(&m_calm, &QTimer::timeout, this, [this] {
        if (QGuiApplication::mouseButtons() != Qt::NoButton || m_session.isPreviewing() || underMouse())
            return;
        m_calm.stop();
        m_requestHeights = {};
        placeViews();
    });
    connect(&session, &Session::shownChanged, this, &Stage::showResult);
    connect(&session.selection(), &Selection::markChanged, this, [this] {
        if (const auto served = m_session.selection().served();
            served && m_request->picture() != nullptr && m_request->picture()->scene().isOnChip())
            m_request->scrollTo({0, std::max(0, *served - 1), 1, 1});
    });
    showResult();
}

void Stage::setThreadsPicture(PictureMaker make)
{
    if (std::exchange(m_makeThreads, make) != make)
        showResult();
}

void Stage::resizeEvent(QResizeEvent*)
{
    placeViews();
}

void Stage::showResult()
{
    const Result* result = m_session.shown().get();
    const bool hasAccess = result != nullptr && result->scene.hasAccess();
    m_request->setPicture(hasAccess ? requestPicture(result->scene) : nullptr);
    m_threads->setPicture(hasAccess ? m_makeThreads(result->scene) : nullptr);
    m_array->setPicture(hasAccess ? arrayPicture(result->scene) : nullptr);
    m_companion->setPicture(hasAccess && result->companion.hasAccess() ? segmentsPicture(result->companion) : nullptr);
    const std::string array = hasAccess ? result->scene.access().arrayName(result->scene.program()) : "";
    if (std::exchange(m_shownArray, array) != array)
        m_requestHeights = {};
    m_calm.start(kCalm);
    placeViews();
}

void Stage::placeViews()
{
    if (m_request->picture() == nullptr) {
        m_companion->hide();
        return;
    }
    m_requestHeights.include(*m_request->picture(), width());
    const Arrangement places =
        arrange({*m_request->picture(), *m_threads->picture(), *m_array->picture(), m_companion->picture()}, size(),
                m_requestHeights);
    m_request->setGeometry(places.request);
    m_threads->setGeometry(places.threads);
    m_array->setGeometry(places.array);
    m_companion->setGeometry(places.companion);
    m_companion->setVisible(!places.companion.isNull());
}

} // namespace warplens::ui
