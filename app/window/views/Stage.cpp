#include "app/window/views/Stage.h"

#include "app/window/views/Legend.h"

#include <QGuiApplication>

namespace warplens::ui {
namespace {

constexpr int kGap = 10;
constexpr std::chrono::milliseconds kCalm(900);
constexpr QSize kLowCell(15, 15);
constexpr QSize kReadableCell(kReadablePitch, kReadablePitch + 1);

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
        m_requestHeight = 0;
        arrange();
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
    arrange();
}

void Stage::showResult()
{
    const Result* result = m_session.shown().get();
    const bool hasAccess = result != nullptr && result->scene.hasAccess();
    m_request->setPicture(hasAccess ? requestPicture(result->scene) : nullptr);
    m_threads->setPicture(hasAccess ? m_makeThreads(result->scene) : nullptr);
    m_array->setPicture(hasAccess ? arrayPicture(result->scene) : nullptr);
    m_companion->setPicture(hasAccess && result->companion.hasAccess() ? segmentsPicture(result->companion) : nullptr);
    const std::string access = hasAccess ? result->scene.access().arrayName(result->scene.program()) : "";
    if (std::exchange(m_shownAccess, access) != access)
        m_requestHeight = 0;
    m_calm.start(kCalm);
    arrange();
}

void Stage::arrange()
{
    if (m_request->picture() == nullptr) {
        m_companion->hide();
        return;
    }
    m_requestHeight = std::max(m_requestHeight, naturalHeight(*m_request->picture(), width()));
    const Arrangement lower = stacks() ? stacked() : sideBySide();
    const int top = std::min(m_requestHeight, std::max(height() / 2, height() - kGap - lower.neededHeight));
    int room = height() - top - kGap;

    const int strip = m_companion->picture() != nullptr ? naturalHeight(*m_companion->picture(), width()) : 0;
    const int stripRoom = std::min({strip, room - lower.neededHeight - kGap, height() / 5});
    const bool showsStrip = strip > 0 && stripRoom >= std::min(strip, 90);
    if (showsStrip)
        room = std::min(lower.wantedHeight, room - stripRoom - kGap);

    const QRect area(0, top + kGap, width(), room);
    const QPoint corner = area.topLeft() + lower.arrayOffset;
    m_request->setGeometry(0, 0, width(), top);
    m_threads->setGeometry(corner.x() > 0 ? QRect(area.topLeft(), QPoint(corner.x() - kGap, area.bottom()))
                                          : QRect(area.topLeft(), QPoint(area.right(), corner.y() - kGap - 1)));
    m_array->setGeometry(QRect(corner, area.bottomRight()));
    m_companion->setGeometry(QRect(area.bottomLeft() + QPoint(0, kGap), rect().bottomRight()));
    m_companion->setVisible(showsStrip);
}

/// Wide pictures of a few rows read better one above the other.
bool Stage::stacks() const
{
    constexpr QSize kRoomyCell(19, 19);
    const auto fitSideBySide = [this](QSize cell) {
        return sizeAtPitch(*m_threads->picture(), cell).width() + sizeAtPitch(*m_array->picture(), cell).width() <=
               width();
    };
    const int room = height() - std::min(m_requestHeight, height() / 2) - 2 * kGap;
    // Small cells side by side are better than a stack that cuts the array off.
    const int whole = sizeAtPitch(*m_array->picture(), kRoomyCell).height();
    const int array = fitSideBySide(kReadableCell) ? whole : std::min(100, whole);
    return !fitSideBySide(kRoomyCell) && sizeAtPitch(*m_threads->picture(), kLowCell).height() + array <= room;
}

Stage::Arrangement Stage::stacked() const
{
    const int array = sizeAtPitch(*m_array->picture(), kLowCell).height();
    const int roomy = naturalHeight(*m_threads->picture(), width());
    const bool isRoomy =
        m_requestHeight + roomy + array + 2 * kGap <= height() || m_threads->picture()->frame().rows.count <= 2;
    const int threads = (isRoomy ? roomy : sizeAtPitch(*m_threads->picture(), kLowCell).height()) + kGap;
    return {{0, threads}, threads + array, threads + naturalHeight(*m_array->picture(), width())};
}

Stage::Arrangement Stage::sideBySide() const
{
    const int left = threadsWidth();
    const int wanted =
        std::max(naturalHeight(*m_threads->picture(), left), naturalHeight(*m_array->picture(), width() - left - kGap));
    const int needed = std::max(sizeAtPitch(*m_threads->picture(), kLowCell).height(),
                                sizeAtPitch(*m_array->picture(), kLowCell).height());
    return {{left + kGap, 0}, std::min(needed, wanted), wanted};
}

/// In proportion to the columns, but so that the threads keep their numbers if only one of the two can.
int Stage::threadsWidth() const
{
    constexpr int kNarrowest = 190;
    const int room = width() - kGap;
    const int threads = sizeAtPitch(*m_threads->picture(), kReadableCell).width();
    const int array = sizeAtPitch(*m_array->picture(), kReadableCell).width();
    if (std::abs(threads - array) < 40 && 2 * std::max(threads, array) <= room)
        return room / 2;
    const int fair = static_cast<int>(std::int64_t{room} * threads / (threads + array));
    const int wanted = threads + kNarrowest <= room ? std::max(fair, threads) : fair;
    return std::max(std::min(wanted, room - kNarrowest), std::min(kNarrowest + 60, room / 2));
}

} // namespace warplens::ui
